"""Ties, edges and thresholds of the analyses, on maps that are neither square nor one row high."""

import os
import random

import pytest
from support import naive
from support.helpers import grid_of, random_rows, rounds

import rogue_path
from rogue_path import RoguePathError, Rules
from rogue_path.analysis.compare import algorithms
from rogue_path.analysis.workers import checked_jobs

FIELD = grid_of(["....."] * 3)


@pytest.mark.parametrize("point", [(-1, 0), (5, 0), (0, -1), (0, 3)])
def test_a_point_just_past_any_edge_is_refused_in_an_array(point):
    with pytest.raises(RoguePathError, match="off the map"):
        rogue_path.search_many(FIELD, [(0, 0), (4, 2)], [(4, 2), point])
    assert rogue_path.search_many(FIELD, [(0, 0), (4, 2)], [(4, 2), (0, 0)]).walks.all()


def test_a_goal_on_a_wall_is_an_answer_for_a_search_and_an_error_for_distances():
    grid = grid_of("..#")
    assert rogue_path.search_many(grid, [(0, 0)], [(2, 0)]).walks.tolist() == [False]
    with pytest.raises(RoguePathError, match="on a wall"):
        rogue_path.distances(grid, [(2, 0)])


@pytest.mark.parametrize(
    ("changes", "heuristic", "weight"),
    [
        ({"diagonal_cost": 7}, "manhattan", 100),
        ({"diagonal_cost": 6}, "manhattan", 100),
        ({"diagonal_cost": 5}, "octile", 100),
        ({"diagonal_cost": 3}, "octile", 100),
        ({"diagonal_cost": 2}, "chebyshev", 66),
        ({"order": "N E S W"}, "manhattan", 100),
    ],
)
def test_a_compared_astar_takes_the_closest_heuristic_that_never_overestimates(changes, heuristic, weight):
    rules = algorithms(Rules(**changes))["astar"]
    assert (rules.heuristic, rules.heuristic_weight) == (heuristic, weight)


def test_a_route_that_may_stop_short_ends_as_near_as_its_clicks_can():
    rng, rules = random.Random(3), Rules(max_distance=4)
    for _ in rounds(24):
        rows = random_rows(rng, 10, 6)
        start, (x, y) = rng.choices(naive.floor_cells(rows), k=2)
        fewest = naive.clicks(rows, start, rules)
        near = [at for at in fewest if max(abs(at[0] - x), abs(at[1] - y)) <= 3]
        best = min(near, key=lambda at: (fewest[at], (at[0] - x) ** 2 + (at[1] - y) ** 2, at[::-1]), default=None)
        path = rogue_path.route(grid_of(rows), start, (x, y), rules, within=3).path
        assert (path and path[-1]) == best


def test_the_worst_of_a_change_are_its_greatest_harms_on_what_is_still_floor():
    found = rogue_path.survey_change(grid_of("......#../#########"), grid_of("..#....../#########"), jobs=1)
    assert (found.worst, found.harm) == ([((0, 0), -4)], 4)
    assert (found.changed, found.total, found.min, found.max) == (6, 0, -6, 6)
    same = rogue_path.survey_change(FIELD, FIELD)
    assert (same.changed, same.total, same.min, same.max, same.harm, same.worst) == (0, 0, 0, 0, 0, [])


def test_a_survey_without_floor_counts_nothing():
    found = rogue_path.survey(grid_of("##"))
    assert (found.cells, found.total, found.min, found.max, found.worst) == (0, 0, None, None, [])


@pytest.mark.parametrize(("width", "apart"), [(16, 2), (24, 3), (96, 12), (200, 12)])
def test_the_worst_places_are_an_eighth_of_the_map_apart_and_at_most_twelve_cells(width, apart):
    found = rogue_path.survey(grid_of(["." * width]), rules="astar", jobs=1)
    assert [x for (x, _), _ in found.worst] == list(range(0, width, apart))[:10]


@pytest.mark.skipif(not hasattr(os, "sched_getaffinity"), reason="only Linux says which cores a process may use")
@pytest.mark.parametrize(("cores", "jobs"), [(3, 3), (300, 256)])
def test_there_is_a_job_for_each_core_that_this_process_may_use(monkeypatch, cores, jobs):
    monkeypatch.setattr(os, "sched_getaffinity", {0: set(range(cores))}.get)
    assert (checked_jobs(None), checked_jobs(1)) == (jobs, 1)
