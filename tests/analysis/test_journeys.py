"""Routes across a server, against a search over every cell of small seeded worlds."""

import random
from heapq import heappop, heappush
from itertools import count, pairwise, product
from typing import NamedTuple

import pytest
from support.audited import LIST
from support.helpers import records, rounds, run
from support.servers import map_cache, mcache, write_files

import rogue_path

OPEN = ["." * 40] * 8


def world(folder, maps, script, emulator="rathena", files=None):
    """`maps` are rows from north to south, and `script` has | for each tab."""
    drawn = {name: "/".join(rows) for name, rows in maps.items()}
    if emulator == "rathena":
        layout = {"db/map_cache.dat": map_cache(drawn), LIST: "npc: npc/a.txt\n"}
    else:
        layout = {f"maps/re/{name}.mcache": mcache(rows) for name, rows in drawn.items()}
        layout[LIST] = 'npc_global_list: ("npc/a.txt")\n'
    return write_files(folder, layout | {"npc/a.txt": script.replace("|", "\t") + "\n"} | (files or {}))


class Way(NamedTuple):
    name: str
    map: str
    at: tuple
    spans: tuple | None
    """None for an NPC."""
    to: tuple
    is_on: bool

    def line(self):
        (x, y), (to_map, (to_x, to_y)) = self.at, self.to
        if self.spans:
            return f"{self.map},{x},{y},0|warp|{self.name}|{self.spans[0]},{self.spans[1]},{to_map},{to_x},{to_y}"
        return f'{self.map},{x},{y},4|script|{self.name}|100,{{ warp "{to_map}",{to_x},{to_y}; end; }}'


def random_world(rng):
    maps, floor = {}, {}
    for name in ("a", "b", "c", "1@d"):
        width, height, clutter = rng.choice((8, 12, 36)), rng.randint(5, 8), rng.choice((0, 0.1, 0.25))
        wall = rng.randrange(2 * width)  # It splits half of the maps into islands.
        maps[name] = [
            "".join("#" if x == wall or rng.random() < clutter else "." for x in range(width)) for _ in range(height)
        ]
        cells = product(range(width - 1), range(height - 1))
        floor[name] = [(x, y) for x, y in cells if maps[name][height - 1 - y][x] == "." and (x, y) != (0, 0)]
    ways = []
    for number in range(rng.randint(6, 14)):
        map, to_map = rng.choices(list(maps), k=2)
        spans = None if rng.random() < 0.25 else (rng.randint(0, 1), rng.randint(0, 1))
        to = rng.choice(floor[to_map]) if rng.random() < 0.9 else (rng.randint(1, 5), rng.randint(1, 3))
        ways.append(Way(f"w{number}", map, rng.choice(floor[map]), spans, (to_map, to), rng.random() < 0.85))
    for name, rows in maps.items():
        floor[name] += [(0, 0)] * (rows[-1][0] == ".")
    return maps, {name: set(cells) for name, cells in floor.items()}, ways


def naive_effort(floor, ways, start, goal, emulator, usable=None):
    """The least (NPCs, steps) to a goal, which is a map and a point or None. Only `usable` ways may be taken."""
    taken = {(way.map, way.at) for way in ways if way.is_on or emulator == "hercules"}
    waiting, seen, order = [(0, 0, 0, *start, True)], set(), count(1)
    while waiting:
        npcs, steps, _, map, (x, y), has_landed = heappop(waiting)
        if (map, x, y, has_landed) in seen:
            continue
        seen.add((map, x, y, has_landed))
        here = [way for way in ways if way.map == map and way.is_on]
        covering = (
            way for way in here if way.spans and all(abs(way.at[i] - (x, y)[i]) <= way.spans[i] for i in (0, 1))
        )
        if warp := (x, y) in floor[map] and next(covering, None):
            if usable is None or warp.name in usable:
                heappush(waiting, (npcs, steps, next(order), *warp.to, True))
            continue
        if has_landed or (map, (x, y)) not in taken:
            if goal in ((map, None), (map, (x, y))):
                return npcs, steps
            for npc in here:
                in_sight = max(abs(npc.at[0] - x), abs(npc.at[1] - y)) <= 14
                if not npc.spans and in_sight and (usable is None or npc.name in usable):
                    heappush(waiting, (npcs + 1, steps, next(order), *npc.to, True))
        for across, up in set(product((-1, 0, 1), repeat=2)) - {(0, 0)}:
            if {(x + across, y + up), (x + across, y), (x, y + up)} - {(x, y)} <= floor[map]:
                heappush(waiting, (npcs, steps + 1, next(order), map, (x + across, y + up), False))
    return None


def replay(folder, found, ways):
    """Each click is taken, only a leg's last one fires a warp, and each leg begins where the last one's way leads."""
    by_name = {way.name: way for way in ways}
    for leg, following in zip(found.legs, [*found.legs[1:], None], strict=True):
        grid = rogue_path.load(f"{folder}:{leg.map}")
        if following:
            assert (following.map, following.start) == by_name[leg.by.name].to
        if not grid.is_floor(leg.start):
            continue
        ends = [rogue_path.search(grid, *pair, found.rules) for pair in pairwise([leg.start, *leg.waypoints])]
        assert all(ends)
        fired = [leg.by.name] if ends and leg.by and leg.by.type == "warp" else []
        assert [click.ends.name for click in ends if click.ends] == fired and not any(each.ends for each in ends[:-1])
        if direct := rogue_path.route(grid, leg.start, leg.end, found.rules):
            assert len(leg.waypoints) <= direct.clicks


@pytest.mark.parametrize("emulator", ["rathena", "hercules"])
def test_a_route_takes_the_fewest_npcs_and_then_the_shortest_walk(tmp_path, emulator):
    rng, seen, excess = random.Random(emulator), set(), []
    for number in rounds(24):
        maps, floor, ways = random_world(rng)
        off = " ".join(f'disablenpc "{way.name}";' for way in ways if not way.is_on)
        script = "\n".join([*(way.line() for way in ways), f"-|script|init|-1,{{ OnInit: {off} end; }}"])
        folder = world(tmp_path / str(number), maps, script, emulator)
        grid = rogue_path.load(f"{folder}:a")
        rules = rogue_path.search(grid, *[min(floor["a"])] * 2).rules.changed(max_distance=rng.choice((5, 17)))
        for _ in range(4):
            start, map = rng.choice(sorted(floor["a"])), rng.choice(list(maps))
            near = [way for way in ways if way.map == map]
            free = [
                at for at in sorted(floor[map]) if all(max(abs(at[i] - way.at[i]) for i in (0, 1)) > 1 for way in near)
            ]
            at = rng.choice(free) if free and rng.random() < 0.7 else None
            found = rogue_path.route(grid, start, f"{map}:{at[0]},{at[1]}" if at else map, rules)
            best = naive_effort(floor, ways, ("a", start), (map, at), emulator)
            assert bool(found) == (best is not None), (script, start, map, at)
            seen.add(best and min(best[0], 1))
            if found:
                used = [leg.by for leg in found.legs[:-1]]
                assert sum(by.type == "npc" for by in used) == best[0]
                assert naive_effort(floor, ways, ("a", start), (map, at), emulator, {by.name for by in used}) == best
                assert found.legs[-1].by is None and at in (None, found.legs[-1].end)
                replay(folder, found, ways)
                excess.append(found.steps - best[1])
    # The fewest clicks may have no shortest walk among them, but that is rare.
    assert min(excess) == 0 and excess.count(0) >= 0.9 * len(excess)
    assert len(rounds(24)) < 24 or seen == {None, 0, 1}


TWO_TOWNS = """town,30,3,0|warp|gate|1,1,field,2,3
field,35,3,4|script|Ferry|100,{ warp "isle",5,5; end; }
cave,1,1,0|warp|ladder|0,0,attic,3,3
town,1,6,0|warp|hatch|0,0,attic,4,4
-|script|init|-1,{ OnInit: disablenpc "hatch"; end; }"""


@pytest.fixture
def town(tmp_path):
    return f"{world(tmp_path, dict.fromkeys(('town', 'field', 'isle', 'cave', 'attic'), OPEN), TWO_TOWNS)}:town"


def test_a_table_has_the_ends_columns_in_every_row_if_any_map_is_a_servers(town, tmp_path_factory):
    folder = tmp_path_factory.mktemp("mixed")
    world(folder / "server", {"town": OPEN, "field": OPEN}, TWO_TOWNS.splitlines()[0])
    (folder / "a.txt").write_text("\n".join(OPEN), encoding="utf-8")
    words = "--start=25,3", "--goal=33,3", "--format=csv", "--no-path"
    header, plain, _, warped = run("check", folder, *words).out.splitlines()
    assert header.endswith("cost,ends_why,ends_name,ends_map,ends_x,ends_y")
    assert plain.endswith(",,,,,") and warped.endswith("warp,gate,field,2,3")
    assert "ends" not in run("check", folder / "a.txt", folder / "a.txt", *words).out


def test_check_and_trace_say_where_a_click_ends(town):
    words = town, "--start=25,3", "--goal=33,3"
    for command in ("check", "trace"):
        assert records(command, *words)[-1]["ends"] == {"map": "field", "at": [2, 3], "why": "warp", "name": "gate"}
        assert "the warp gate takes the player to field (2,3)" in run(command, *words).out
    assert records("check", *words, "--stored")[0]["ends"] is None


def test_the_command_prints_the_legs(town):
    done = run("route", town, "--start=2,3", "--goal=isle:9,5")
    assert done.status == 0 and done.out.splitlines()[:9] == [
        "town (2,3) to isle (9,5): 5 clicks, 50 steps",
        "1. town (2,3) to (29,3): 2 clicks, 27 steps",
        "   Click (19,3) (29,3)",
        "   Take the warp gate (npc/a.txt:1).",
        "2. field (2,3) to (21,3): 2 clicks, 19 steps",
        "   Click (19,3) (21,3)",
        "   Talk to Ferry at (35,3) (npc/a.txt:2), who may ask for a fee or a quest.",
        "3. isle (5,5) to (9,5): 1 click, 4 steps",
        "   Click (9,5)",
    ]
    assert "ワープgate" in run("route", town, "--start=2,3", "--goal=isle", "--lang=ja").out


def test_json_has_each_leg_and_what_ends_it(town):
    (found,) = records("route", town, "--start=2,3", "--goal=field")
    assert (found["verdict"], found["clicks"], found["steps"]) == ("reachable", 2, 27)
    gate = {"type": "warp", "name": "gate", "file": "npc/a.txt", "line": 1}
    assert found["legs"] == [
        {"map": "town", "start": [2, 3], "end": [29, 3], "steps": 27, "waypoints": [[19, 3], [29, 3]], "by": gate},
        {"map": "field", "start": [2, 3], "end": [2, 3], "steps": 0, "waypoints": [], "by": None},
    ]


def test_without_a_route_it_says_what_leads_to_the_goal(town):
    done = run("route", town, "--start=2,3", "--goal=attic")
    assert done.status == 1 and "ladder at cave (1,1) (npc/a.txt:3), to which there is no route either" in done.out
    assert "hatch at town (1,6) (npc/a.txt:4), which is off at the start" in done.out
    assert "No warp or command is known" in run("route", town, "--start=2,3", "--goal=cave").out
    (found,) = records("route", town, "--start=2,3", "--goal=attic:8,2")
    assert (found["legs"], [each["name"] for each in found["leads_there"]]) == (None, ["ladder", "hatch"])


def test_a_goal_on_an_npc_is_blocked_unless_a_cell_near_it_will_do(town):
    grid = rogue_path.load(town)
    assert rogue_path.route(grid, (2, 3), "field:35,3").verdict == "goal_blocked"
    assert rogue_path.route(grid, (2, 3), "field,35,3", within=2).legs[-1].end == (33, 3)


def test_a_goal_in_a_trigger_says_where_the_player_ends(town):
    words = "route", town, "--start=2,3", "--goal=town:30,3"
    assert records(*words)[0]["ends"] == {"map": "field", "at": [2, 3], "why": "warp", "name": "gate"}
    assert "Ends: " in run(*words).out
    assert rogue_path.route(rogue_path.load(town), (2, 3), "field").ends is None


def test_the_text_calls_an_npc_what_players_see(tmp_path):
    script = 'town,5,3,4|script|Kafra#north::kaf_1|100,{ warp "field",5,5; }'
    words = "route", f"{world(tmp_path, {'town': OPEN, 'field': OPEN}, script)}:town", "--start=2,3", "--goal=field"
    assert "Talk to Kafra at (5,3)" in run(*words).out
    assert records(*words)[0]["legs"][0]["by"]["name"] == "kaf_1"


def test_edits_hold_on_the_first_map(town):
    assert run("route", town, "--start=2,3", "--goal=field", "--wall=9,0,9,7").status == 1


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--goal=feild", "field"),
        ("--goal=field:99,3", "off the map"),
        ("--goal=field:3", "write it as geffen:119,59"),
        ("--goal=field --within=2", "field:X,Y"),
        ("--goal=field --stored", "leave out --stored"),
    ],
)
def test_a_goal_that_cannot_be_meant_is_an_error(town, words, message):
    done = run("route", town, "--start=2,3", *words.split())
    assert done.status == 2 and message in done.err


def test_a_map_that_is_no_servers_has_no_other_maps():
    done = run("route", "maps/sample.txt", "--goal=geffen:1,1")
    assert done.status == 2 and "no server's map" in done.err


@pytest.mark.parametrize("extension", ["png", "svg", "html"])
@pytest.mark.parametrize("goal", ["isle", "attic:3,3"])
def test_a_route_is_drawn_and_so_is_the_lack_of_one(town, tmp_path_factory, extension, goal):
    picture = tmp_path_factory.mktemp("out") / f"way.{extension}"
    run("route", town, "--start=2,3", f"--goal={goal}", "-o", picture)
    assert extension != "svg" or (b"Ferry" if goal == "isle" else b"ladder") in picture.read_bytes()
    assert picture.stat().st_size


def legs_to(folder, script, goal, maps=None):
    grid = rogue_path.load(f"{world(folder, maps or {'town': OPEN, 'field': OPEN}, script)}:town")
    return rogue_path.route(grid, (2, 3), goal).legs


def test_a_walk_keeps_out_of_a_touch_area_that_sends_players_away_if_it_can(tmp_path):
    pit = 'town,9,3,0|script|Pit|-1,1,{},{{ OnTouch: if (Cursed) warp "field",5,5; end; }}'
    (round_it,) = legs_to(tmp_path / "narrow", pit.format(1), "town:16,3")
    assert not round_it.touches and not any(abs(x - 9) <= 1 and abs(y - 3) <= 1 for x, y in round_it.path)
    (across,) = legs_to(tmp_path / "wide", pit.format(9), "town:16,3")
    assert across.touches == ["Pit"]
    into, _ = legs_to(tmp_path / "meant", pit.format(1), "field")
    assert (into.end, into.by.type, into.is_touched) == ((8, 3), "npc", True)


PITS = {
    'town,9,3,0|script|Pit|-1,1,{},{{ OnTouch: if (Cursed) warp "field",5,5; end; }}': True,
    'town,9,3,0|script|Pit|45,1,{},{{ warp "field",5,5; end; }}': True,
    "town,9,3,0|script|Pit|-1,1,{},{{ OnTouch_: warp Home$,X,Y; end; }}": True,
    '-|script|P|-1,{{ OnTouch: callfunc "F"; }}\ntown,9,3,0|duplicate(P)|Pit|-1,1,{}\n'
    'function|script|F|{{ warp "field",5,5; end; }}': True,
    'town,9,3,0|script|Pit|-1,1,{},{{ OnTouch: mes "Hello."; close; }}': False,
    'town,9,2,0|script|Pit|100,1,{},{{ warp "field",5,5; end; OnTouch: end; }}': False,
    'town,9,3,0|script|Pit|-1,1,{},{{ OnTouch: if (Cursed) warp "field",5,5; end; OnInit: disablenpc "Pit"; }}': False,
}


@pytest.mark.parametrize("emulator", ["rathena", "hercules"])
@pytest.mark.parametrize(("pit", "sends_away"), PITS.items(), ids=range(len(PITS)))
def test_a_route_on_one_map_keeps_out_of_the_same_touch_areas(tmp_path, emulator, pit, sends_away):
    for span in (1, 9):
        name = f"{world(tmp_path / str(span), {'town': OPEN, 'field': OPEN}, pit.format(span), emulator)}:town"
        grid = rogue_path.load(name)
        for found in (rogue_path.route(grid, (2, 3), (16, 3)), *rogue_path.route(grid, (2, 3), "town:16,3").legs):
            assert ((9, 3) not in found.path) == (sends_away and span == 1) or span == 9
            assert found.touches == ["Pit"] * (sends_away and span == 9)
    (record,) = records("route", name, "--start=2,3", "--goal=16,3")
    assert record.get("touches") == (["Pit"] if sends_away else None)
    assert ("touch area of Pit" in run("route", name, "--start=2,3", "--goal=16,3").out) == sends_away


def test_a_touch_area_that_must_be_entered_does_not_open_the_others(tmp_path):
    pits = [f'town,{x},3,0|script|P{x}|-1,1,1,{{ OnTouch: if (Cursed) warp "field",5,5; end; }}' for x in (2, 9, 16)]
    (leg,) = legs_to(tmp_path, "\n".join(pits), "town:16,4")
    assert leg.touches == ["P16"]


@pytest.mark.parametrize(
    ("code", "is_touched"),
    [
        ('warp "field",5,5; end; OnTouch: end;', False),
        ('OnTouch: if (Cursed) warp "field",5,5;', True),
        ('warp "field",5,5;', True),
    ],
)
def test_an_unseen_npc_is_walked_into_only_if_a_touch_sends_the_player(tmp_path, code, is_touched):
    first, _ = legs_to(tmp_path, f"town,30,3,0|script|Slab|111,2,2,{{ {code} }}", "field")
    assert first.is_touched == is_touched


@pytest.mark.parametrize("emulator", ["rathena", "hercules"])
def test_an_npc_is_sought_where_the_start_has_moved_it(tmp_path, emulator):
    script = 'town,5,5,4|script|Guide|100,{ warp "field",5,5; end; OnInit: movenpc "Guide",35,3; end; }'
    grid = rogue_path.load(f"{world(tmp_path, {'town': OPEN, 'field': OPEN}, script, emulator)}:town")
    first, _ = rogue_path.route(grid, (2, 3), "field").legs
    assert (first.by.at, first.end) == ((35, 3), (21, 3))


def test_a_random_landing_is_the_last_resort_and_is_marked(tmp_path):
    anywhere = "town,4,3,0|warp|near|0,0,field,0,0\n"
    assert legs_to(tmp_path / "only", anywhere, "field:30,3")[-1].lands_at_random
    first, last = legs_to(tmp_path / "both", anywhere + "town,38,3,0|warp|far|0,0,field,1,1", "field:30,3")
    assert (first.by.name, last.lands_at_random) == ("far", False)


@pytest.mark.parametrize(
    "npc",
    [
        '100,{ if (getgmlevel() < 99) end; warp "field",5,5; }',
        '100,{ end; OnTimer900: warp "field",5,5; }',
        '100,{ warp "field",5,5; end; OnInit: hideonnpc "N"; }',
        '100,{ savepoint "field",5,5; }',
        '-1,{ warp "field",5,5; }',
    ],
)
def test_an_npc_that_a_player_cannot_simply_ask_is_no_way(tmp_path, npc):
    assert legs_to(tmp_path, f"town,5,5,4|script|N|{npc}", "field") is None


def test_where_steps_lead_and_clicks_do_not_another_way_is_taken(tmp_path):
    corridor = ["#" * 40, *["." * 40] * 1, "#" * 40, "#" * 40, "#" * 40]
    queue = "".join(f"town,{x},3,4|script|Q{x}|100,{{ end; }}\n" for x in range(4, 22))
    ways = 'town,24,3,0|warp|gate|0,0,field,1,1\ntown,0,3,4|script|Ferry|100,{ warp "field",5,5; }'
    first, _ = legs_to(tmp_path, queue + ways, "field", {"town": corridor, "field": OPEN})
    assert first.by.name == "Ferry"


def test_a_shell_completes_the_goals_map(town):
    from click.shell_completion import ShellComplete

    from rogue_path.cli.main import cli

    folder, _, name = town.rpartition(":")
    for words in ([town], [folder, ":", name]):
        offered = ShellComplete(cli, {}, "rogue-path", "").get_completions(["route", *words, "--goal"], "f")
        assert [item.value for item in offered] == ["field"]


@pytest.mark.parametrize("emulator", ["rathena", "hercules"])
@pytest.mark.parametrize(
    ("code", "ends"),
    [
        ('OnTouch: warp "field",5,3; end;', ("field", (5, 3))),
        ('end;\r\nOnTouch_: // the gate\r\n warp("field.gat", 0, 0);', ("field", None)),
        ('OnTouch: if (Cursed) warp "field",5,3;', None),
        ('OnTouch: warp "field",5,3 + Luck;', None),
        ('OnTouch: warp "nowhere",5,3;', None),
        ('/* OnTouch: warp "field",5,3; */ end;', None),
        ('OnTouch: warp "field",5,3; end; OnInit: disablenpc "Gate";', None),
    ],
)
def test_a_script_that_warps_at_any_touch_is_a_trigger(tmp_path, emulator, code, ends):
    script = f"town,10,3,0|script|Gate|45,1,9,{{ {code} }}"
    grid = rogue_path.load(f"{world(tmp_path, {'town': OPEN, 'field': OPEN}, script, emulator)}:town")
    click = rogue_path.search(grid, (2, 3), (14, 3))
    assert (click.ends and click.ends[:2]) == ends
    assert (
        bool(rogue_path.route(grid, (2, 3), (14, 3))) == bool(rogue_path.route(grid, (2, 3), "town:14,3")) == (not ends)
    )
    if ends:
        assert rogue_path.route(grid, (2, 3), "field").legs[0].by[:2] == ("npc", "Gate")
