"""The fewest clicks, against a breadth-first search over the naive reference."""

import random
from itertools import pairwise, permutations

import pytest
from support import naive
from support.helpers import INTERPRETED, grid_of, random_rows, random_rules, records, rounds, run, with_costs

from rogue_path import RoguePathError, Rules, clicks, route, search
from rogue_path.pathfinding import rings


@pytest.mark.kernel
@pytest.mark.parametrize("batch_cells", [1, 60_000])
def test_a_route_takes_the_fewest_clicks_and_each_is_accepted(batch_cells, monkeypatch):
    monkeypatch.setattr(rings, "WINDOW_CELLS_PER_BATCH", batch_cells)
    rng, lengths = random.Random(batch_cells), set()
    for number in rounds(70):
        rows = with_costs(rng, random_rows(rng, 8, 4))
        rules = (
            Rules(max_nodes=rng.randint(8, 20))
            if number % 2
            else random_rules(rng).changed(max_distance=rng.randint(1, 5))
        )
        grid, start = grid_of(rows), rng.choice(naive.floor_cells(rows))
        fewest = naive.clicks(rows, start, rules)
        expected = [[fewest.get((x, y), -1) for x in range(grid.width)] for y in range(grid.height)]
        assert clicks(grid, start, rules).tolist() == expected
        for within in (0, 0, 0, 1, 8):  # the last takes in the start
            x, y = goal = rng.randrange(grid.width), rng.randrange(grid.height)
            accepted = [at for at in naive.floor_cells(rows) if max(abs(at[0] - x), abs(at[1] - y)) <= within]
            least = min((fewest[at] for at in accepted if at in fewest), default=None)
            found = route(grid, start, goal, rules, within=within)
            assert found.clicks == least
            assert found.verdict == ("goal_blocked" if not accepted else "no_route" if least is None else "reachable")
            if found:
                legs = [naive.search(rows, *ends, rules) for ends in pairwise([start, *found.waypoints])]
                assert all(leg.verdict == "reachable" for leg in legs) and found.path[-1] in accepted
                assert found.path == [start, *(at for leg in legs for at in leg.path[1:])]
                assert found.steps == len(found.path) - 1
            lengths.add(least)
    assert {None, 0, 1, 2} <= lengths


@pytest.mark.kernel
def test_a_long_route_takes_as_few_clicks_as_rings_that_leave_no_cell_out():
    rng, excess = random.Random(5), set()
    for number in rounds(300):
        rows = with_costs(rng, random_rows(rng, 30, 12))
        rules = Rules(max_nodes=rng.randint(10, 30), max_distance=rng.randint(3, 9))
        if number % 2:
            rules = random_rules(rng, jumps=True).changed(max_distance=rules.max_distance)
        grid, (start, goal) = grid_of(rows), rng.choices(naive.floor_cells(rows), k=2)
        fewest, found = clicks(grid, start, rules)[goal[::-1]], route(grid, start, goal, rules)
        assert found.clicks == (None if fewest < 0 else fewest), (rows, start, goal, rules)
        if found:
            assert all(search(grid, *ends, rules) for ends in pairwise([start, *found.waypoints]))
            sweeper = rings.RingSweeper(grid, rules, [grid.cell(goal)])
            greedy = sweeper.greedy_route(grid.cell(start), sweeper.flood)
            excess.add(None if greedy is None else len(greedy) - found.clicks)
    assert INTERPRETED or {0, 1} <= excess


def test_of_the_accepted_cells_that_take_the_fewest_clicks_the_nearest_is_taken():
    found = route(grid_of(["." * 12]), (0, 0), (11, 0), Rules(max_distance=4), within=5)
    assert found.waypoints == [(4, 0), (8, 0)]


def test_within_is_checked():
    with pytest.raises(RoguePathError, match="within"):
        route(grid_of("S.G"), within=-1)


def test_the_command_prints_the_clicks_and_exits_as_check_does():
    (found,) = records("route", "maps/market.txt")
    assert list(found) == ["map", "start", "goal", "verdict", "clicks", "waypoints", "steps", "path"]
    assert (found["clicks"], found["waypoints"][-1], found["steps"]) == (2, [12, 7], len(found["path"]) - 1)
    done = run("route", "maps/market.txt")
    assert done.status == 0 and "Click 2: (12,7)" in done.out
    assert run("route", "maps/no-route.txt").status == 1
    assert [run("route", "-", "--goal=2,0", f"--within={n}", stdin="S.#").status for n in (0, 1)] == [1, 0]


def test_reach_lists_the_clicks_and_the_distance_of_each_cell():
    words = "reach", "-", "--set=max_distance=2"
    (counted,), (costed,) = (records(*words, mode, stdin="S...#.") for mode in ("--clicks", "--distance"))
    assert counted["cells"] == costed["cells"] == [[0, 0], [1, 0], [2, 0], [3, 0]]
    assert (counted["clicks"], costed["distances"]) == ([0, 1, 1, 2], [0, 3, 6, 9])
    assert "S112#." in run(*words, "--clicks", "--style=ascii", stdin="S...#.").out


def test_a_route_that_may_stop_short_says_so():
    words = "route", "maps/no-route.txt", "--within", "3"
    assert records(*words)[0]["within"] == 3 and "or within 3 of it: 1 click" in run(*words).out
    assert "within" not in records("route", "maps/sample.txt")[0]


@pytest.mark.parametrize(("middle", "slack"), [(".............", 1), ("...#######...", 1.1)])
def test_of_the_routes_with_the_fewest_clicks_a_short_one_is_taken(middle, slack):
    rows = ["." * 13] * 6 + [middle] + ["." * 13] * 6
    grid, rules = grid_of(rows), Rules(max_distance=4)
    for start, goal in permutations([(0, 0), (12, 1), (6, 2), (1, 11), (7, 12), (12, 6)], 2):
        shortest = naive.search(rows, start, goal, Rules(algorithm="dijkstra").without_limits())
        assert cost_of(route(grid, start, goal, rules).path) <= slack * cost_of(shortest.path)


def cost_of(path):
    return sum(5 if x != to_x and y != to_y else 3 for (x, y), (to_x, to_y) in pairwise(path))


def test_a_route_that_stops_short_is_short_too():
    """Its last cell is chosen among all that the fewest clicks reach, and its clicks are then found backwards."""
    rows, rules, unlimited = ["." * 15] * 15, Rules(max_distance=4), Rules(algorithm="dijkstra").without_limits()
    walked = shortest = 0
    for start, goal in permutations([(0, 0), (14, 1), (7, 2), (1, 13), (8, 14), (14, 7)], 2):
        path = route(grid_of(rows), start, goal, rules, within=3).path
        walked += cost_of(path)
        shortest += cost_of(naive.search(rows, start, path[-1], unlimited).path)
    assert walked == shortest


def test_in_sight_ends_where_the_goal_can_be_shot():
    rows = "S...#~~\n....#~G\n....#~~\n....#~~\n......~\n"
    near, shooting = (records("route", "-", "--within=3", *more, stdin=rows)[0] for more in ((), ("--in-sight",)))
    assert (near["waypoints"], "in_sight" in near) == ([[3, 1]], False)
    assert (shooting["waypoints"], shooting["in_sight"]) == ([[5, 4]], True)
    assert route(grid_of("S..#."), goal=(4, 0), within=3, in_sight=True).verdict == "no_route"
    assert "line of fire" in run("route", "-", "--goal=4,0", "--within=3", "--in-sight", stdin="S..##").out
    alone = run("route", "-", "--in-sight", stdin="S.G")
    assert alone.status == 2 and "--within N" in alone.err


def test_a_player_in_an_ice_wall_walks_out_of_it():
    grid = grid_of(["." * 7] * 5).with_cells(ice_wall=[(3, 2, "E")])
    rules = Rules(max_distance=2)
    assert route(grid, (3, 2), (6, 2), rules).waypoints == [(5, 2), (6, 2)]
    assert clicks(grid, (3, 2), rules)[2].tolist() == [2, 1, 1, 0, 1, 1, 2]
