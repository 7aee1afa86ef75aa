"""Clicks and routes among a server's warps and NPCs."""

import json
import random
from dataclasses import replace
from itertools import pairwise

import pytest
from support import naive
from support.helpers import grid_of, random_rows, random_rules, rounds

from rogue_path import Rules, clicks, route, search
from rogue_path.analysis.queries import answer_queries
from rogue_path.fixtures import Fixtures, Occupant, Trigger
from rogue_path.formats.tables.query import Query
from rogue_path.views.render.lines import json_pieces
from rogue_path.views.reports.check import Answer, CheckReport
from rogue_path.views.reports.queries import QueriesReport

OPEN = ["." * 9] * 7
DOOR = Trigger("door", (4, 3), (0, 1), "cellar", (7, 8))
BOB = Occupant("Bob", (4, 3))


def standing(rows, triggers=(), occupants=(), is_rathena=False, **settings):
    """A grid with fixtures. Unlike a server's, its y grows downward, which the rules for stepping aside ignore."""
    fixtures = Fixtures(tuple(triggers), tuple(occupants), "town", "", "re", is_rathena, **settings)
    return replace(grid_of(rows), fixtures=fixtures)


def test_a_walk_across_a_trigger_is_taken_and_ends_where_the_warp_leads():
    grid = standing(OPEN, [DOOR])
    crossing = search(grid, (1, 3), (7, 3))
    assert (crossing.verdict, crossing.ends) == ("reachable", ("cellar", (7, 8), "warp", "door", None))
    assert search(grid, (1, 1), (7, 1)).ends is None
    assert search(grid, (1, 2), (7, 2)).ends.name == "door"
    assert search(grid, (4, 3), (7, 3)).ends is None, "the cell that a walk starts on fires nothing"
    assert search(grid, (1, 3), (7, 3), Rules(max_distance=5)).ends is None, "a refused click fires nothing"


def test_a_warp_that_lands_in_a_trigger_of_its_own_map_fires_that_too():
    def end(*triggers):
        return search(standing(OPEN, triggers, is_rathena=True), (1, 3), (7, 3)).ends[:4]

    hatch, chute = DOOR._replace(to_map="town", to=(0, 0)), Trigger("chute", (0, 0), (0, 0), "cellar", (2, 2))
    assert end(hatch) == ("town", (0, 0), "warp", "door")
    assert end(hatch, chute) == ("cellar", (2, 2), "warp", "door")
    assert end(hatch._replace(to_map="attic"), chute) == ("attic", (0, 0), "warp", "door")
    assert end(hatch, chute._replace(to_map="town", to=(4, 3)))[1] == (0, 0), (
        "the eleventh warp of the ring is the door"
    )


def test_of_overlapping_warps_the_first_loaded_fires_and_of_others_the_first_met():
    other = DOOR._replace(name="other")
    assert search(standing(OPEN, [DOOR, other]), (1, 3), (7, 3)).ends.name == "door"
    assert search(standing(OPEN, [DOOR, other._replace(at=(2, 3))]), (1, 3), (7, 3)).ends.name == "other"


@pytest.mark.parametrize(
    ("taken", "end"),
    [([], (5, 3)), ([(5, 3)], (4, 4)), ([(5, 3), (4, 4)], (3, 3)), ([(5, 3), (4, 4), (3, 3), (4, 2)], (5, 4))],
)
def test_on_hercules_a_player_steps_to_the_first_free_cell(taken, end):
    others = [Occupant("unseen", at, displaces=False) for at in taken]
    assert search(standing(OPEN, occupants=[BOB, *others]), (1, 3), (4, 3)).ends == (
        "town",
        end,
        "occupied",
        "Bob",
        None,
    )


@pytest.mark.parametrize(("start", "end"), [((1, 3), (5, 3)), ((7, 3), (3, 3)), ((4, 6), (4, 2)), ((7, 6), (5, 4))])
def test_hercules_can_be_set_to_step_on_ahead(start, end):
    assert search(standing(OPEN, occupants=[BOB], keeps_direction=True), start, (4, 3)).ends.at == end


def test_on_rathena_a_player_steps_one_of_two_ways():
    ends = search(standing(OPEN, occupants=[BOB], is_rathena=True), (1, 3), (4, 3)).ends
    assert (ends.at, ends.or_at) == ((5, 4), (3, 2))


def test_stepping_aside_can_fire_a_warp():
    grid = standing(OPEN, [DOOR._replace(at=(5, 3))], [BOB])
    assert search(grid, (1, 3), (4, 3)).ends.why == "warp"


@pytest.mark.parametrize(("is_rathena", "ignored"), [(False, 8), (True, 1)])
def test_a_click_on_an_npc_from_next_to_it_is_dropped(is_rathena, ignored):
    grid = standing(OPEN, occupants=[BOB], is_rathena=is_rathena)
    refused = [result for at in naive.floor_cells(OPEN) if not (result := search(grid, at, (4, 3)))]
    assert len(refused) == ignored and (5, 3) in [result.start for result in refused]
    assert all(result.verdict == "goal_blocked" and result.ends.at == result.start for result in refused)


def test_the_servers_settings_decide_whether_an_npc_is_in_the_way():
    def outcome(**settings):
        grid = standing(OPEN, occupants=[BOB], **settings)
        return bool(search(grid, (3, 3), (4, 3))), search(grid, (1, 3), (4, 3)).ends is None

    assert outcome() == (False, False)
    assert outcome(stack_limit=0) == outcome(stack_limit=2) == (True, True)
    assert outcome(steps_aside=False) == (False, True)


def random_standing(rng, rows):
    floor = naive.floor_cells(rows)
    triggers = [
        Trigger(f"w{n}", rng.choice(floor), (rng.choice((0, 0, 1, 2)), rng.choice((0, 0, 1))), "cellar", (n, 1))
        for n in range(rng.randint(1, 5))
    ]
    npcs = [Occupant(f"n{n}", rng.choice(floor)) for n in range(rng.randint(0, 5))]
    return standing(rows, triggers, npcs, is_rathena=rng.random() < 0.5)


def warp_at(grid, point):
    covers = (
        each for each in grid.fixtures.triggers if all(abs(point[i] - each.at[i]) <= each.spans[i] for i in (0, 1))
    )
    return next(covers, None)


def naive_clicks(rows, grid, start, rules, goal=None):
    """The fewest clicks to each cell. Only a click on the goal may lead into a trigger, and only into the goal's."""
    clickable = set(naive.floor_cells(rows)) - {npc.at for npc in grid.fixtures.occupants}
    fewest, waiting = {start: 0}, [start]
    for at in waiting:
        for to in clickable - set(fewest):
            click, meant = naive.search(rows, at, to, rules), warp_at(grid, to) if to == goal else None
            if click.verdict == "reachable" and all(warp_at(grid, cell) in (None, meant) for cell in click.path[1:]):
                fewest[to] = fewest[at] + 1
                waiting += [] if meant else [to]
    return fewest


@pytest.mark.kernel
def test_a_route_takes_the_fewest_clicks_that_fire_no_other_warp_and_hit_no_npc():
    rng, seen = random.Random(32), set()
    for number in rounds(90):
        rows = random_rows(rng, 14 if number % 3 == 0 else 8, 4)[:6]
        if not naive.floor_cells(rows):
            continue
        rules = (random_rules(rng) if number % 2 else Rules()).changed(max_distance=rng.randint(2, 5))
        grid, start = random_standing(rng, rows), rng.choice(naive.floor_cells(rows))
        fewest = naive_clicks(rows, grid, start, rules)
        expected = [[fewest.get((x, y), -1) for x in range(grid.width)] for y in range(grid.height)]
        assert clicks(grid, start, rules).tolist() == expected
        for within in (0, 0, 0, 1):
            x, y = goal = rng.choice(naive.floor_cells(rows))
            counts = naive_clicks(rows, grid, start, rules, goal) if warp_at(grid, goal) and not within else fewest
            near = [count for at, count in counts.items() if max(abs(at[0] - x), abs(at[1] - y)) <= within]
            found = route(grid, start, goal, rules, within=within)
            assert found.clicks == min(near, default=None), (rows, grid.fixtures, start, goal, rules)
            if found and found.waypoints:
                *others, last = (search(grid, *ends, rules) for ends in pairwise([start, *found.waypoints]))
                assert all(click and click.ends is None for click in others) and last and last.ends == found.ends
            plain = route(grid_of(rows), start, goal, rules, within=within)
            seen.add("warped" if found.ends else "longer" if found and found.clicks > plain.clicks else found.verdict)
    assert len(rounds(90)) < 90 or seen == {"warped", "longer", "reachable", "no_route", "goal_blocked"}


@pytest.mark.kernel
def test_without_limits_the_clicks_are_those_of_a_walk_to_every_cell():
    rng, most = random.Random(33), 0
    for number in rounds(60):
        rows = random_rows(rng, 11, 6)[:7]
        if not naive.floor_cells(rows):
            continue
        rules = random_rules(rng) if number % 2 else Rules(heuristic=rng.choice(("octile", "chebyshev")))
        rules = rules.changed(max_distance=None, max_distance_blocked=None, max_nodes=None, node_table=None)
        grid, start = random_standing(rng, rows), rng.choice(naive.floor_cells(rows))
        fewest = naive_clicks(rows, grid, start, rules)
        expected = [[fewest.get((x, y), -1) for x in range(grid.width)] for y in range(grid.height)]
        assert clicks(grid, start, rules).tolist() == expected, (rows, grid.fixtures, start, rules)
        most = max(most, *fewest.values())
    assert len(rounds(60)) < 60 or most > 2


def test_a_diagonal_step_passes_between_two_triggers():
    corners = [DOOR._replace(name=name, at=at, spans=(0, 0)) for name, at in (("a", (1, 0)), ("b", (0, 1)))]
    assert route(standing(["..", ".."], corners), (0, 0), (1, 1)).path == [(0, 0), (1, 1)]


def query_of(grid, start, goal):
    return Query(grid.point(start), grid.point(goal), walks=True, cells=(start, goal))


@pytest.mark.parametrize("with_path", [True, False])
def test_a_table_of_queries_ends_as_single_clicks_do(with_path):
    rng, rules = random.Random(7), Rules(max_distance=6)
    grid, cells = random_standing(rng, OPEN), range(9 * 7)
    grid = replace(grid, fixtures=grid.fixtures._replace(occupants=(BOB,), is_rathena=False))
    queries = [query_of(grid, start, goal) for start in cells for goal in cells[::2] if start != goal]
    queries += [query_of(grid, start, grid.cell(BOB.at)) for start in cells]
    batches = answer_queries(grid, rules, queries, keeps_routes=with_path, singly=False)
    singles = [search(grid, *grid.points(query.cells), rules) for query in queries]
    answers = [Answer(result, query, bool(result)) for result, query in zip(singles, queries, strict=True)]
    expected = "".join(json_pieces(CheckReport("m", answers, with_path).records())).splitlines()
    assert "".join(json_pieces(QueriesReport("m", batches, with_path, False).records())).splitlines() == expected
    assert {(json.loads(line)["ends"] or {}).get("why") for line in expected} == {None, "warp", "occupied"}
