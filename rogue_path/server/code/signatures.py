"""The commands that name a map, an NPC, an event, a function or a monster: what each does, and which argument is which.

In a signature, `-` is an argument that does not matter, and those after a `?` may be left out. Words after a `|` may
stand in place of a name. `from` is a map whose players are taken, `other` any further map, and `copy` one that the
command makes. `x2 y2` is the far corner of a box, and `rx ry` the reach of one round `x y`. `made` is the name of an
NPC that the command makes. Where a `monster` is to be looked for, the map is only a label.
"""

from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from rogue_path.server.layout import Emulator


class Effect(Enum):
    SENDS = auto()
    """The command moves players to its place."""
    SAVES = auto()
    """Players come back to its place when they die or log in."""
    SPAWNS = auto()
    SETS_CELLS = auto()
    MARKS = auto()
    """The command shows its place on the player's screen."""
    NAMES = auto()
    """The command only needs its map to exist."""
    REFERS = auto()
    """The command names no map."""


class Signature(NamedTuple):
    effect: Effect
    arguments: tuple[str, ...]
    """The names of the arguments that matter."""
    positions: tuple[int, ...]
    """Where each of them stands among all the arguments."""
    least: int
    """How many arguments a command that places something needs, or 0 for any other command."""
    not_maps: frozenset[str]


_SAVED = "map|Random|SavePoint"
_SHARED = {
    Effect.SENDS: {
        "warp": f"{_SAVED}|Save x y",
        "warpwaitingpc": f"{_SAVED} x y",
        "areawarp": "from from_x from_y from_x2 from_y2 map|Random x y ? x2 y2",
        "mapwarp": "from map x y",
        "warppartner instance_warpall": "map x y",
        "bg_warp": "- map x y",
        "waitingroom2bg_single": "- ? map x y npc",
        "warpportal": "portal_x portal_y map x y",
        "unitwarp": "unit map|this x y",
    },
    # `bg_team_setxy` is given a team, whose map is known only in play.
    Effect.SAVES: {
        "bg_team_setxy": "map x y",
        "waitingroom2bg": "map|- x y ? event event2",
        "setmapflagnosave": "other map x y",
    },
    Effect.SPAWNS: {
        "monster": "map|this x y - mob - ? event",
        "areamonster": "map|this x y x2 y2 - mob - ? event",
        "guardian": "map x y - mob ? event",
        "clone": "map x y event -",
        "bg_monster": "- map x y - mob ? event",
        "summon": "? - mob - event",
    },
    Effect.SETS_CELLS: {"setcell": "map x y x2 y2 type flag", "setwall": "map x y size direction shootable wall"},
    Effect.MARKS: {"viewpoint": "? action x y", "navigateto": "? map x y - - monster"},
    Effect.NAMES: {
        "areaannounce areamobuseskill areapercentheal bg_updatescore checkcell cleanarea cleanmap getareadropitem "
        "getareausers getcastledata getcastlename getmapflag getmapguildusers getmapusers guardianinfo gvgoff gvgon "
        "instance_mapname killmonsterall mapannounce pvpoff pvpon removemapflag setcastledata setmapflag": "map",
        "killmonster": "map event",
        "maprespawnguildid": "from",
        "mobcount": "map|this event",
        "bg_getareausers playbgmall": "- map",
        "soundeffectall": "- - map",
        "makeitem": "- - map|this",
    },
    Effect.REFERS: {
        "enablenpc disablenpc hideonnpc hideoffnpc cloakonnpc cloakoffnpc unloadnpc setnpcdisplay callshop "
        "npcshopitem npcshopadditem npcshopdelitem npcshopattach awake instance_npcname initnpctimer startnpctimer "
        "stopnpctimer detachnpctimer delwaitingroom waitingroomkick enablewaitingroomevent "
        "disablewaitingroomevent": "npc",
        "getvariableofnpc getnpctimer setnpctimer getwaitingroomstate npctalk": "- npc",
        "specialeffect npcwalkto": "- - npc",
        "donpcevent doevent": "event",
        "addtimer bindatcmd": "- event",
        "waitingroom": "- - event",
        "cmdothernpc": "npc order",
        "callfunc": "function",
        "movenpc": "npc to_x to_y",
        "delwall": "wall",
        "sleep2 attachnpctimer atcommand charcommand useatcmd instance_create instance_attach instance_init": "",
    },
}
_OWN = {
    Emulator.RATHENA: {
        Effect.SENDS: {
            "warpchar": f"{_SAVED}|Save x y",
            "warpparty": f"{_SAVED}|SavePointAll|Leader|RandomAll x y - ? from rx ry",
            "warpguild": f"{_SAVED}|SavePointAll x y -",
            "bg_join": "- ? map x y",
            "instance_enter": "instance ? x y",
        },
        Effect.SAVES: {"savepoint save": "map x y ? rx ry", "bg_create": "map|- x y ? event event2"},
        Effect.MARKS: {"viewpointmap": "map action x y"},
        Effect.NAMES: {
            "bg_reserve bg_unbook gvgoff3 gvgon3 instance_list jobcanentermap": "map",
            "addrid": "- - map",
            "getfreecell": "map|this",
            "duplicate": "npc map - - made",
            "getareaunits getmapunits naviregisterwarp": "- map",
            "makeitem2 makeitem3 makeitem4": "- - map|this",
            "searchstores": "- - map|this|all",
            "recovery": "- map - other",
        },
        Effect.REFERS: {
            "cloakonnpcself cloakoffnpcself isnpccloaked npcshopupdate duplicate_dynamic kickwaitingroomall "
            "npcstop": "npc",
            "getnpcid chatmes npcspeed": "- npc",
            "removespecialeffect progressbar_npc": "- - npc",
        },
    },
    Emulator.HERCULES: {
        Effect.SENDS: {
            "warpchar": f"{_SAVED} x y -",
            "warpparty": f"{_SAVED}|SavePointAll|Leader x y - ? from other",
            "warpguild": f"{_SAVED}|SavePointAll x y - ? from other",
        },
        Effect.SAVES: {"savepoint instance_set_respawn": "map x y", "bg_create_team": "map|- x y"},
        Effect.MARKS: {"mesnavigation": "? - map x y - monster"},
        Effect.NAMES: {
            "has_instance has_instance2 instance_detachmap recovery": "map",
            "instance_attachmap": "map - - copy",
            "playbgmall2": "- - map",
            "getunits soundeffectall2": "- - - map",
            "makeitem2": "- - - - - - - - - map|this",
        },
        Effect.REFERS: {
            "openshop calldynamicnpc callfunctionofnpc getnpcdir setnpcdir getnpcid": "npc",
            "emotion": "- - npc",
        },
    },
}
PLACING = (Effect.SENDS, Effect.SAVES, Effect.SPAWNS, Effect.SETS_CELLS)


@cache
def signatures(emulator: Emulator) -> dict[bytes, Signature]:
    return {
        name.encode(): signature
        for table in (_SHARED, _OWN[emulator])
        for effect, commands in table.items()
        for names, written in commands.items()
        for signature in [parsed_signature(effect, written)]
        for name in names.split()
    }


def parsed_signature(effect: Effect, written: str) -> Signature:
    arguments = [argument.split("|") for argument in written.replace("?", "").split()]
    positions = {name: position for position, (name, *_) in enumerate(arguments) if name != "-"}
    least = len(written.partition("?")[0].split()) if effect in PLACING else 0
    not_maps = frozenset(word for _, *words in arguments for word in words)
    return Signature(effect, tuple(positions), tuple(positions.values()), least, not_maps | {""})
