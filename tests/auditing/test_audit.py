"""Each kind of finding, planted beside a near miss."""

import random
from collections import Counter

import pytest
from support import naive
from support.audited import MAPS, findings, found, server
from support.helpers import INTERPRETED, corpus, grid_of, random_rows, rounds
from support.servers import map_cache, mcache

import rogue_path
from rogue_path.analysis.nearest import nearest_floor

EMULATORS = ("rathena", "hercules")

# A line's expected kinds follow its ==>.
PLANTED = r"""
town,0,0,0|warp|a|0,0,town,3,2 ==> arrival_blocked
town,0,1,0|warp|b|0,0,town,2,2
town,0,2|warp|anywhere|0,0,cave,0,0
town,0,3,0|warp|gap|0,0,cave.gat,4,1 ==> arrival_blocked
town,0,4,0|warp|edge|0,0,town,11,1 ==> arrival_blocked
town,0,5,0|warp|inside|  0,0,town,10,8 // a comment
town,0,6,0|warp|off|0,0,town,-1,50 ==> arrival_blocked
town,0,7,0|duplicate(a)|a2|0,0 ==> arrival_blocked
town,5,4,0|warp|Shown::c|2,2,cave,1,1 ==> trigger_blocked
town,5,4,0|duplicate(c)|d|3,0
town,5,4,0|duplicate(d)|e|0,2 ==> trigger_blocked
town,12,1,0|warp|beyond|2,0,cave,1,1 ==> trigger_blocked
//town,5,4,0|warp|f|0,0,town,5,4
/* town,5,4,0|warp|g|0,0,town,5,4
town,5,4,0|warp|h|0,0,town,5,4 */
town,5,4,2,2|monster|Slime|1001,1,0,0 ==> spawn_blocked
town,5,4,4,0|monster|Slime|1001,1,0,0
town,0,0,0,0|monster|Slime|1001,1,0,0
town,40,4,50,50|monster|Slime|1001,1,0,0 ==> spawn_blocked
town,1,1,0,0|monster|Ghost|1005,1,0,0 ==> unknown_monster
tawn,1,1,0,0|monster|Slime|1001,1,0,0 ==> unknown_map
tawn,1,1,0|warp|i|0,0,tawn,1,1 ==> unknown_map
tawn|mapflag|nomemo ==> unknown_map
town|mapflag|nomemo
town,9,0,0|warp|into_ring|0,0,town,9,2
town,9,3,0|warp|ring1|0,1,cave,10,1 ==> warp_loop
cave,10,2,0|warp|ring2|1,1,town,9,4 ==> warp_loop
town,9,6,0|warp|beside_itself|1,1,town,9,8
town,1,8,0|warp|onto_itself|0,0,town,1,8 ==> warp_loop
1@inst,1,1,0|warp|instance|1,1,1@inst,1,1
town,7,4,0|warp|onto_its_wall|1,0,town,7,4 ==> arrival_blocked
cave,1,1,0,0|boss_monster|Ogre|1002,1,0,0 ==> boss_spots
cave,10,1,0,0|boss_monster|Shut in|1002,1,0,0
cave,1,1,0,0|boss_monster|Plant|1003,1,0,0 ==> boss_spots
cave,1,1,0,0|boss_monster|Archer|1004,1,0,0
cave,1,1,0,0|monster|Ogre|1002,1,0,0
town,1,1,0|warp|short|1,1,town,2 ==> unreadable
town,1,1,0,0|monster|Slime|1001,0,0,0 ==> unreadable
town,1,1,0||warp|two_tabs|1,1,town,2,2 ==> unreadable
town,1,1,0|duplicate(nobody)|j|1,1 ==> unreadable
town,1,1,4|script|Guide|100,{
|mes "} warp \"town\",5,4; // {"; // warp "town",5,4; }
|warp "town",5,4; ==> arrival_blocked
|warp("town", 5, 4); ==> arrival_blocked
|warp "town",5,4+4; warp "town",Zeny,4; warp "to"+"wn",2,4;
|warp "town",2,4; warp "town",0,0; warp "SavePoint",0,0; warp "Random",0,0;
|warp "tawn",1,1; ==> unknown_map
|if (RENEWAL) warp "town",1,1; else warp "town",5,4;
|if (!checkre(0)) { if (1) { mes ";}"; } warp "town",5,4; }
|else warp "town",5,4; ==> arrival_blocked
|if (RENEWAL) warp "town",5,4; ==> arrival_blocked
|if (!RENEWAL) end; warp "town",5,4; ==> arrival_blocked
}
town,2,1,4|duplicate(Guide)|Guide2|100
function|script|F|{ return; }
-|script|Brace{|-1,{ end; }
town,0,8,0|warp|noted|0,0,town,1,1 // was a script {
-|shop|S|-1,501:50
town,1,1,0 warp spaces 1,1,town,2,2 ==> unreadable
"""


@pytest.mark.parametrize("emulator", EMULATORS)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_planted_faults_are_found_on_their_lines_and_near_misses_are_not(tmp_path, emulator, line_end):
    lines = [line.partition(" ==> ") for line in PLANTED.split("\n")]
    folder = server(tmp_path, emulator, line_end.join(text for text, _, _ in lines))
    assert found(folder) == [("npc/a.txt", number, kind) for number, (_, _, kind) in enumerate(lines, 1) if kind]


@pytest.mark.parametrize(
    ("emulator", "line", "words"),
    [
        ("rathena", "town,5,4,3,3|monster|S|slime,1", "anywhere on the map"),
        ("rathena", "town,5,4|monster|S|1001,1", "anywhere on the map"),
        ("hercules", "town,5,4,3,3|monster|S|1001,1,0,0", None),
        ("hercules", "town,5,4,0,0|monster|S|1001,1,0,0", "spawns it there"),
        ("hercules", "town,5,4,1,0|miniboss_monster|S|1001,1,0,0", "never spawns"),
        ("rathena", "room,0,1,0,0|monster|S|1001,1", None),
        ("rathena", "room,0,1,1,0|monster|S|1001,1", "anywhere on the map"),
        ("hercules", "room,0,1,0,0|monster|S|1001,1,0,0", "spawns it there"),
        ("rathena", "town|monster|S|1001,1", None),
        ("rathena", "town,1,1,0|warp|w|0,0,town,1,1", "after eleven landings"),
        ("hercules", "town,1,1,0|warp|w|0,0,town,1,1", "without end"),
        ("rathena", "town,1,1,0|warp2|w|0,0,town,12,1", "a random cell; the nearest floor is (10,1)"),
    ],
)
def test_each_emulator_has_its_own_areas_and_consequences(tmp_path, emulator, line, words):
    room = "###/#.#/###"
    maps = {"db/map_cache.dat": map_cache(MAPS | {"room": room})}
    folder = server(tmp_path, emulator, line, maps if emulator == "rathena" else {"maps/re/room.mcache": mcache(room)})
    assert [words in each.message for each in findings(folder)] == ([True] if words else [])


def test_of_overlapping_triggers_the_first_decides_whether_there_is_a_ring(tmp_path):
    way_out, ring = "town,1,1,0|warp|out|0,0,cave,1,1\n", "town,1,1,0|warp|ring|1,1,town,1,1\n"
    assert found(server(tmp_path, "rathena", way_out + ring)) == []
    assert found(server(tmp_path, "rathena", ring + way_out)) == [("npc/a.txt", 1, "warp_loop")]


@pytest.mark.parametrize("emulator", EMULATORS)
def test_a_boss_is_counted_over_the_regions_that_its_area_touches(tmp_path, emulator):
    script = "cave,1,1,0,0|boss_monster|O|1002,1,0,0\ncave,0,0,0,0|boss_monster|O|1002,1,0,0\n"
    folder = server(tmp_path, emulator, script + "cave,7,1,0,0|boss_monster|S|1001,1,0,0")
    result = rogue_path.audit(folder, attack_range=2)
    bosses = [each.boss for each in result.findings]
    assert [each.line for each in result.findings] == [2, 1, 3]
    # Across a gap of two, a range of 2, which reaches 3, joins only the two banks, of five rows each.
    assert [(boss.cells, boss.monster.outcome) for boss in bosses] == [
        (10, "teleports"),
        (5, "teleports"),
        (5, "defenceless"),
    ]
    assert [(each.at[0], each.boss.attacker[0]) for each in result.findings[1:]] == [(3, 6), (6, 3)]
    assert result.grid_of(result.findings[0]).width == 13
    assert found(folder, attack_range=1) == []


GLOBBED = """\
town,1,1,0|warp|into_cave|0,0,cave,4,1
cave,1,1,0|warp|out_of_cave|0,0,town,5,4
town,1,2,0|warp|elsewhere|0,0,keep,9,9
cave,2,1,0|warp|misspelt|0,0,twon,1,1
cave,3,1,4|script|Boat|100,{ warp "keep",9,9; }
town,2,1,4|script|Cart|100,{ warp "keep",9,9; warp "keep",.@x+Zeny,1; }
town,5,4,0|warp|walled_in|0,0,cave,2,2
cave,1,2,0|warp|short|1,1,town
no|such|line"""


def test_a_glob_keeps_the_lines_that_stand_on_its_maps_or_lead_to_them(tmp_path):
    folder = server(tmp_path, "rathena", GLOBBED)
    assert [line for _, line, _ in found(f"{folder}:c*")] == [1, 2, 4, 5, 7, 8]
    result = rogue_path.audit(f"{folder}:c*")
    assert (result.maps, result.warps, result.unchecked) == (1, 3, 0)
    assert [omission.line for omission in result.account.of("on_no_map")] == [9]
    with pytest.raises(rogue_path.RoguePathError, match="no map is named 'cav'"):
        rogue_path.audit(f"{folder}:cav")


def test_a_plain_map_has_the_regions_that_its_start_or_its_largest_does_not_reach():
    def regions(drawn, rules=None):
        cut_off = rogue_path.audit(grid_of(drawn), rules).findings
        return [(each.at, each.nearest, each.region.size, each.region.markers) for each in cut_off]

    assert regions("S#..G~.") == [((2, 0), (0, 0), 3, [("goal", (4, 0))]), ((6, 0), (0, 0), 1, [])]
    assert regions(".#...~.") == [((0, 0), (2, 0), 1, []), ((6, 0), (4, 0), 1, [])]
    assert regions("S#/#.") == [((1, 1), (0, 0), 1, [])]
    assert regions("S#/#.", rogue_path.Rules(cut_corners=True)) == regions("S./#G") == regions("##") == []


def test_the_nearest_floor_is_that_of_a_full_scan():
    rng = random.Random(14)
    for _ in rounds(200):
        rows = ["".join(cell if rng.random() < 0.03 else "#" for cell in row) for row in random_rows(rng, 40)]
        x, y = rng.randint(-30, 70), rng.randint(-30, 70)
        by_distance = sorted(((a - x) ** 2 + (b - y) ** 2, b, a) for a, b in naive.floor_cells(rows))
        assert nearest_floor(grid_of(rows), (x, y)) == (by_distance[0][:0:-1] if by_distance else None)


@pytest.mark.skipif(INTERPRETED, reason="it runs none of the kernel")
@pytest.mark.parametrize(
    ("emulator", "mode", "read", "blocked"),
    [
        ("rathena", "re", (1296, 2205, 2866), (0, 2, 5)),
        # The corpus counts 2101 warps, with the 24 in the three Brasilis files that `delnpc:` removes.
        ("rathena", "pre-re", (1296, 2101 - 24, 3203), (1, 2, 41)),
        ("hercules", "re", (1184, 2231, 2819), (0, 2, 37)),
        ("hercules", "pre-re", (1184, 2112, 3202), (6, 6, 40)),
    ],
)
def test_the_real_servers_have_their_known_figures(emulator, mode, read, blocked):
    result = rogue_path.audit(corpus(f"servers/{emulator}"), mode=mode, skip="boss_spots,trap,unknown_name")  # no NPCs
    assert (result.maps, result.warps, result.spawns) == read
    expected = Counter(dict(zip(("arrival_blocked", "trigger_blocked", "spawn_blocked"), blocked, strict=True)))
    assert Counter(each.kind for each in result.findings) == expected


def test_threads_change_no_finding_however_many_maps_have_a_boss(tmp_path):
    caves = {f"cave{number}": MAPS["cave"] for number in range(20)}
    script = "".join(f"{name},1,1,0,0|boss_monster|O|1002,1,0,0\n" for name in caves)
    folder = server(tmp_path, "rathena", script, {"db/map_cache.dat": map_cache(caves)})
    alone, threaded = (rogue_path.audit(folder, jobs=jobs).findings for jobs in (1, 3))
    assert alone == threaded and [each.map for each in alone] == list(caves)
