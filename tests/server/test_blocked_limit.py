"""A limit of 0 behind obstacles, which Hercules has when `max_walk_path` is below 17."""

import random

import pytest
from support.helpers import grid_of, random_rows, random_rules, reach_by_searches, run

import rogue_path

POST = ["...", ".#.", "..."]


def test_reach_and_survey_agree_with_the_naive_searches():
    rng = random.Random(4)
    for _ in range(60):
        rows, rules = random_rows(rng, 10), random_rules(rng).changed(max_distance_blocked=0)
        floor = [(x, y) for y, row in enumerate(rows) for x, symbol in enumerate(row) if symbol == "."]
        counts = rogue_path.survey(grid_of(rows), rules=rules).counts
        for x, y in rng.sample(floor, min(len(floor), 2)):
            expected = set(reach_by_searches(rows, (x, y), rules))
            assert set(rogue_path.reach(grid_of(rows), (x, y), rules).cells) == expected
            assert counts[y, x] == len(expected)


def test_the_refusal_names_the_limit_and_a_fit_keeps_to_it():
    words = ["check", "-", "--start", "0,1", "--goal", "2,1", "--rules", "hercules", "--set", "max_distance_blocked=0"]
    assert "too_far: needs distance 4 (limit 0)" in run(*words, stdin="\n".join(POST).encode()).out
    rules = rogue_path.Rules(max_distance_blocked=0)
    assert rogue_path.fit(grid_of(POST), [((0, 1), (2, 1), True)], rules).unexplained
    with pytest.raises(rogue_path.RoguePathError, match="max_distance_blocked"):
        rules.changed(max_distance_blocked=-1)
