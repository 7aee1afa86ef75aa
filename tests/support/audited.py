"""Servers with planted faults, in both emulators' layouts."""

import rogue_path
from support.servers import map_cache, mcache, write_files

# The south row is y = 0. Wall fills x 3 to 7, y 2 to 6, so only (5,4) is three cells from all floor.
TOWN = "/".join(["." * 12] * 3 + ["...#####...."] * 5 + ["." * 12] * 2)
# Floor at x 0 to 3 and 6 to 7 with a gap between; and behind a wall, a closed room at x 9 to 11.
# A wall keeps monsters from the top edge, over which they would find a path.
CAVE = "/".join(["#" * 13] * 2 + ["....~~..#...."] * 5)
# Floor at x 0 to 3, and wall from there to the east.
KEEP = "/".join(["...." + "#" * 26] * 24)
MAPS = {"town": TOWN, "cave": CAVE, "keep": KEEP, "1@inst": "/".join(["." * 6] * 6)}

HEADER = "Header: {Type: MOB_DB, Version: 5}\n"
RATHENA_MOBS = (
    HEADER
    + """\
Body:
  - {Id: 1001, AegisName: SLIME, Name: Slime, Ai: 02}
  - {Id: 1002, AegisName: OGRE, Name: Ogre, AttackRange: 2, Ai: 08}
  - {Id: 1003, AegisName: PLANT, Name: Plant}
  - {Id: 1004, AegisName: ARCHER, Name: Archer, AttackRange: 10, Ai: 21}
Footer:
  Imports:
  - Path: db/import/mob_db.yml
"""
)
RATHENA_SKILLS = """\
1001,Slime@AL_TELEPORT,idle,26,1,500,0,0,yes,self,always,0,,,,,,,
1001,Slime@AL_HEAL,idle,28,1,500,0,0,yes,self,rudeattacked,,,,,,,,
//1001,Slime@AL_TELEPORT,idle,26,1,10000,0,0,yes,self,rudeattacked,,,,,,,,
1002,Ogre@AL_TELEPORT,idle,26,1,10000,0,0,yes,self,rudeattacked,,,,,,,,
"""
HERCULES_MOBS = """mob_db: (
{ Id: 1001 SpriteName: "SLIME" Name: "Slime" Mode: { CanMove: true CanAttack: true } },
{ Id: 1002 SpriteName: "OGRE" Name: "Ogre" AttackRange: 2 Mode: { CanMove: true CanAttack: true } },
{ Id: 1003 SpriteName: "PLANT" Name: "Plant" Mode: { CanMove: false } },
{ Id: 1004 SpriteName: "ARCHER" Name: "Archer" AttackRange: 10 Mode: 0x81 },
)"""
HERCULES_SKILLS = """mob_skill_db: ({
SLIME: { AL_TELEPORT: { CastCondition: "MSC_ALWAYS" } AL_HEAL: { CastCondition: "MSC_RUDEATTACKED" } }
OGRE: { AL_TELEPORT: { CastCondition: "MSC_ALWAYS" } AL_TELEPORT: { CastCondition: "MSC_RUDEATTACKED" } }
})"""
LIST = "npc/re/scripts_main.conf"


def server(folder, emulator, script="", files=None):
    """`script` is npc/a.txt, with | for each tab."""
    if emulator == "rathena":
        layout = {
            "db/map_cache.dat": map_cache(MAPS),
            "db/mob_db.yml": RATHENA_MOBS,
            "db/re/mob_skill_db.txt": RATHENA_SKILLS,
            LIST: "npc: npc/a.txt\n",
        }
    else:
        layout = {f"maps/re/{name}.mcache": mcache(drawn) for name, drawn in MAPS.items()} | {
            "db/re/mob_db.conf": HERCULES_MOBS,
            "db/re/mob_skill_db.conf": HERCULES_SKILLS,
            LIST: 'npc_global_list: ("npc/a.txt")\n',
        }
    return write_files(folder, layout | {"npc/a.txt": script.replace("|", "\t")} | (files or {}))


def findings(folder, **options):
    """By file and line. Unless it says `only`, without the kinds that warps between tiny maps set off in passing."""
    in_passing = (
        {} if "only" in options else {"skip": "trap,overlap,arrival_in_trigger,warp_goes_nowhere,duplicate_name"}
    )
    return sorted(
        rogue_path.audit(folder, **in_passing, **options).findings, key=lambda each: (each.file, each.line or 0)
    )


def found(folder, **options):
    return [(each.file, each.line, each.kind) for each in findings(folder, **options)]
