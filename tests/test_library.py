import gc
import pickle
import pkgutil
import random
import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from support import naive
from support.helpers import grid_of, random_rows, run

import rogue_path
from rogue_path import Grid, RoguePathError, Rules
from rogue_path.grid import Box
from rogue_path.pathfinding.pool import KEPT_SETTINGS, idle_workers
from rogue_path.pathfinding.searcher import Searcher
from rogue_path.rules import NAMED, Ties

CELLS = np.array([[0, 0, 1, 0], [0, 2, 0, 0], [1, 0, 0, 0]])


def test_every_module_imports_by_its_dotted_name():
    names = [module.name for module in pkgutil.walk_packages(rogue_path.__path__, "rogue_path.")]
    assert len(names) > 100
    for name in names:
        found = {}
        exec(f"import {name} as module", found)
        assert found["module"].__name__ == name


def test_results_and_rules_hold_plain_strings():
    grid = grid_of("S.G")
    words = rogue_path.search(grid).verdict, rogue_path.survey(grid).metric, Rules(ties=Ties.HEAP).ties
    assert [type(word) for word in words] == [str] * 3 and words == ("reachable", "reach", "heap")


def test_a_grid_is_freed_with_its_tables_as_soon_as_it_is_dropped():
    grid = grid_of("S.G")
    rogue_path.search(grid), rogue_path.reach(grid)
    gc.disable()
    try:
        watch = weakref.ref(grid)
        del grid
        assert watch() is None
    finally:
        gc.enable()


@pytest.mark.parametrize(("width", "height"), [(8192, 1), (1, 8192), (8192, 2048)])
def test_the_largest_maps_are_taken_and_one_cell_more_is_not(width, height):
    assert Grid(width, height, bytes(width * height)).floor_count == width * height
    wider, higher = (width + 1, height) if height == 1 else (width, height + 1)
    with pytest.raises(RoguePathError, match="past the limit"):
        Grid(wider, higher, b"")


@pytest.mark.parametrize(("cells", "words"), [(bytes(3), "needs 2 bytes"), ([0, 0], "needs 2"), (b"\0\3", "must be 0")])
def test_a_grid_checks_its_cells(cells, words):
    with pytest.raises(RoguePathError, match=words):
        Grid(2, 1, cells)


def test_a_crop_keeps_the_markers_inside_it_and_their_coordinates():
    grid = Grid(4, 1, bytes(4), (10, 5), start=(10, 5), goal=(11, 5), player=(13, 5), monsters=((12, 5), (13, 5)))
    assert grid.crop(Box(1, 0, 3, 1)) == Grid(2, 1, bytes(2), (11, 5), goal=(11, 5), monsters=((12, 5),))


def test_the_least_and_the_greatest_rules_are_taken():
    rules = Rules(straight_cost=" 1 ", diagonal_cost=10**9, max_nodes=1, max_distance="None", cut_corners="TRUE")
    assert (rules.straight_cost, rules.max_nodes, rules.max_distance, rules.cut_corners) == (1, 1, None, True)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "holds no rules"),
        ("base = 'mine'", "base must be"),
        ("max_nodes 3", "not TOML"),
        ("speed = 1", "not a rule"),
    ],
)
def test_a_bad_rule_file_is_refused_with_its_name(tmp_path, text, words):
    (tmp_path / "mine.toml").write_text(text)
    with pytest.raises(RoguePathError, match=rf"mine\.toml: .*{words}"):
        rogue_path.load_rules(tmp_path / "mine.toml")


def test_a_rule_file_may_hold_one_mebibyte_and_no_more(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text("max_nodes = 9 #".ljust(1 << 20, "x"))
    assert rogue_path.load_rules(path).max_nodes == 9
    path.write_text("max_nodes = 9 #".ljust((1 << 20) + 1, "x"))
    with pytest.raises(RoguePathError, match="1 MiB"):
        rogue_path.load_rules(path)


def test_every_public_name_can_be_imported():
    assert sorted(rogue_path._HOMES) == sorted(rogue_path.__all__)
    assert all(callable(getattr(rogue_path, name)) for name in rogue_path.__all__)


@pytest.mark.parametrize(
    "array",
    [
        CELLS.tolist(),
        CELLS.astype(">u2"),
        CELLS.astype(np.float16),
        np.asfortranarray(CELLS),
        CELLS[::-1, ::-1].copy()[::-1, ::-1],
        np.repeat(CELLS, 3, axis=1)[:, ::3],
    ],
)
def test_any_layout_and_dtype_gives_the_same_grid(array):
    assert Grid.from_array(array) == grid_of("..#./.~../#...")


@pytest.mark.parametrize(
    "array",
    [[], [0, 1], [[[0]]], [[0, 1], [0]], [[256]], [[-1]], [[0.5]], [[np.nan]], [["0"]], [[None]], [[1j]],
     np.zeros((0, 3)), np.zeros((1, 8193)), np.ma.masked_equal(CELLS, 2), None],
)  # fmt: skip
def test_an_array_that_is_no_map_gets_a_clear_error(array):
    with pytest.raises(RoguePathError):
        Grid.from_array(array)


def test_masks_are_indexed_by_y_and_x_whichever_way_y_grows():
    for y_up in (False, True):
        grid = Grid.from_array(np.array([[True, True, False], [False, False, True]]), y_up=y_up)
        assert rogue_path.reach(grid, np.array([1, 0])).mask.tolist() == [[True, True, False], [False, False, False]]
        assert grid.to_array().tolist() == [[0, 0, 1], [1, 1, 0]]


def test_a_grid_does_not_follow_its_array_and_survives_pickling():
    array = np.zeros((2, 3), np.uint8)
    grid = Grid.from_array(array)
    array[:] = 1
    assert rogue_path.search(grid, (0, 0), (2, 1)).distance == 3
    assert rogue_path.reach(pickle.loads(pickle.dumps(grid)), (0, 0)).count == 6


@pytest.mark.parametrize(
    ("key", "value"),
    [("max_nodes", 0), ("max_nodes", True), ("max_nodes", 1.5), ("max_distance", "-1"), ("straight_cost", 10**9 + 1),
     ("diagonal_cost", "none"), ("order", "N N E S"), ("order", "N E"), ("ties", "best"), ("cut_corners", 1),
     ("max_nodes", "9" * 5000), ("speed", 1)],
)  # fmt: skip
def test_a_bad_rule_is_refused_by_name(key, value):
    with pytest.raises(RoguePathError, match=key):
        Rules().changed(**{key: value})


def test_the_costs_of_shortest_order_routes_as_one_and_root_two_do():
    # A convergent of √2: no fraction with a smaller denominator lies between it and √2.
    straight, diagonal = NAMED["shortest"].straight_cost, NAMED["shortest"].diagonal_cost
    assert abs(diagonal**2 - 2 * straight**2) == 1 and straight > 2 * 2**24


@pytest.mark.kernel
def test_threads_can_share_a_grid():
    rng = random.Random(0)
    rows = random_rows(rng, 20, 20)
    jobs = [(*rng.choices(naive.floor_cells(rows), k=2), rng.choice(list(NAMED))) for _ in range(150)]

    def answer(grid, start, goal, rules):
        return rogue_path.search(grid, start, goal, rules).path, rogue_path.reach(grid, start, rules).cells

    shared = grid_of(rows)
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(lambda job: answer(shared, *job), jobs)) == [answer(grid_of(rows), *job) for job in jobs]


@pytest.mark.parametrize(("others", "is_kept"), [(KEPT_SETTINGS - 1, True), (KEPT_SETTINGS, False)])
def test_a_grid_keeps_searchers_for_only_so_many_rule_sets(others, is_kept):
    grid = rogue_path.parse("S.G")
    for nodes in range(others + 1):
        rogue_path.search(grid, rules=rogue_path.Rules(max_nodes=60 + nodes))
    assert bool(grid.derived(idle_workers)[Searcher].get((rogue_path.Rules(),))) == is_kept


@pytest.mark.parametrize(
    ("rows", "rules", "why"),
    [
        ("S...G", Rules(max_nodes=4), 'it needs 5 nodes and distance 4; rules="astar" lifts the limits'),
        ("S" + "." * 24 + "G", None, 'it needs 26 nodes and distance 25; rules="astar" lifts the limits'),
        ("S...#G", Rules(max_nodes=2), "no route exists, whatever the limits"),
        ("S#G", None, "no route exists, whatever the limits"),
        ("S#G/...", Rules(algorithm="direct"), 'the direct way is blocked; rules="astar" goes round'),
    ],
)
def test_a_refused_search_says_why_and_names_astar_only_where_that_helps(rows, rules, why):
    assert repr(rogue_path.search(grid_of(rows), rules=rules)).endswith(f", why={why!r})")
    assert bool(rogue_path.search(grid_of(rows), rules="astar")) == ("astar" in why)


def test_a_search_that_walks_needs_no_reason_and_one_to_a_wall_has_it():
    grid = grid_of("S.G#")
    assert (
        repr(rogue_path.search(grid))
        == "SearchResult(start=(0, 0), goal=(2, 0), verdict='reachable', nodes=3, distance=2)"
    )
    assert repr(rogue_path.search(grid, goal=(3, 0))).endswith("why='the goal is not floor')")


@pytest.mark.parametrize(("goal", "steps", "walks"), [((2, 0), 2, True), ((0, 0), 0, True), ((4, 0), 3, False)])
def test_a_trace_has_the_length_of_its_steps_and_the_truth_of_its_result(goal, steps, walks):
    traced = rogue_path.trace(grid_of("S..#."), goal=goal)
    assert (len(traced), sum(1 for _ in traced), bool(traced)) == (steps, steps, walks)
    assert repr(traced) == f"Trace(steps={steps}, result={traced.result!r})"


def test_a_step_with_no_move_waits():
    waiting, told = (rogue_path.Chase(rogue_path.parse("@....M")) for _ in range(2))
    assert waiting.step() == told.step(".") == waiting.turn and waiting.turn.player == (0, 0)
    assert [waiting.step(""), waiting.step(None)] == [told.step("."), told.step(".")]


def start_error(grid, start):
    with pytest.raises(RoguePathError) as raised:
        rogue_path.search(grid, start, start)
    return str(raised.value)


def test_an_array_that_may_be_inside_out_gets_a_remedy_that_works():
    assert start_error(Grid.from_array([[1, 1, 0]]), (0, 0)).endswith("use Grid.from_costs")
    assert Grid.from_costs([[1, 1, 0]]) == grid_of("..#")


def test_costs_and_gaps_are_never_inside_out_and_a_map_without_floor_has_no_nearest():
    assert start_error(Grid.from_costs([[0, 2]]), (0, 0)).endswith(
        "on a wall; choose a floor cell. The nearest is (1,0)"
    )
    assert start_error(Grid.from_array([[2]]), (0, 0)).endswith("on a gap; choose a floor cell")


def test_a_start_off_the_floor_is_told_the_nearest_floor():
    rng = random.Random(0)
    for _ in range(60):
        rows = ["".join(rng.choices(".#~", (1, 8, 1), k=7)) for _ in range(8)] + ["...####"]
        floor = naive.floor_cells(rows)
        x, y = rng.choice([(x, y) for x in range(7) for y in range(9) if (x, y) not in floor])
        nearest = min(floor, key=lambda at: ((at[0] - x) ** 2 + (at[1] - y) ** 2, at[1], at[0]))
        assert "The nearest is ({},{})".format(*nearest) in start_error(grid_of(rows), (x, y))
    assert run("reach", "-", "--start=2,0", stdin="S.##").err.endswith("The nearest is (1,0)\n")
