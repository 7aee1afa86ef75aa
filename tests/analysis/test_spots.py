"""Teleport spots against their definition in `naive`."""

import random
from dataclasses import replace

import pytest
from support import naive
from support.helpers import grid_of, random_rows, random_rules, rounds, with_costs

import rogue_path
from rogue_path import RoguePathError, Rules, chase, load_rules, spots, survey, survey_change

pytestmark = pytest.mark.kernel


@pytest.mark.parametrize("name", ["one-click", "rathena", "hercules", None])
def test_spots_match_their_definition_from_both_sides(name):
    rng, seen = random.Random(str(name)), 0
    for _ in rounds(120):
        rows, rules = (
            with_costs(rng, random_rows(rng, 18 if name else 10)),
            load_rules(name) if name else random_rules(rng),
        )
        grid, ranges = grid_of(rows), (rng.choice((2, 5, 9, 10**20)), rng.choice((1, 1, 3)))
        options = {"rules": rules, "attack_range": ranges[0], "monster_range": ranges[1]}
        monster = rng.randrange(grid.width), rng.randrange(grid.height)  # on the floor or off it
        expected = naive.spots(rows, monster, rules, *ranges)
        assert spots(grid, monster, **options).cells == expected, (rows, monster, rules, ranges)
        attacker = rng.choice(naive.floor_cells(rows))
        victims = [at for at in naive.floor_cells(rows) if attacker in spots(grid, at, **options).cells]
        assert spots(grid, attacker=attacker, **options).cells == victims
        seen += len(expected)
    assert seen


@pytest.mark.parametrize("approach", ["any", "facing"])
@pytest.mark.parametrize("attack_range", [29, 30, 61, 62, 70])
def test_a_range_of_several_words_a_row(approach, attack_range):
    rng, rules = random.Random(attack_range), Rules(approach=approach, max_nodes=None, max_distance=None)
    for _ in rounds(2):
        rows = ["".join(rng.choices(".~", (5, 1), k=150)) for _ in range(3)]
        found = spots(grid_of(rows), (75, 1), rules, attack_range=attack_range)
        assert found.cells == naive.spots(rows, (75, 1), rules, attack_range)


def test_a_monster_off_the_floor_has_the_same_spots_by_jump_points():
    rng = random.Random(1)
    for _ in rounds(80):
        rows = random_rows(rng, 12, 4)
        grid, rules = grid_of(rows), load_rules("shortest").changed(max_distance=rng.choice((6, None)))
        monster = rng.randrange(grid.width), rng.randrange(grid.height)
        assert spots(grid, monster, rules).cells == naive.spots(rows, monster, rules.changed(algorithm="astar"))


@pytest.mark.parametrize(
    ("changes", "inside", "outside"),
    [
        ({}, [(10, 0), (10, 1), (9, 4), (8, 6), (7, 7)], [(11, 0), (10, 2), (9, 5), (8, 7)]),
        ({"range_slack": 0}, [(9, 4), (7, 7)], [(8, 6), (10, 0)]),
        ({"range_slack": 1}, [(9, 6), (10, 4)], [(9, 7), (11, 0)]),
        ({"range_slack": 0.04}, [(10, 0)], [(10, 1)]),
        ({"area_size": 9}, [(9, 0), (9, 4), (0, 9)], [(10, 0), (0, 10)]),
        ({"area_size": 3, "range_shape": "square"}, [(3, 3)], [(4, 0), (0, 4)]),
        ({"range_shape": "square"}, [(9, 9)], [(10, 0)]),
    ],
)
def test_the_edge_of_the_attackers_range(changes, inside, outside):
    island = [".~" + "." * 11, "~~" + "." * 11] + ["." * 13] * 11
    found = spots(grid_of(island), (0, 0), Rules(**changes)).cells
    assert set(inside) <= set(found) and not set(outside) & set(found)


def test_a_monster_may_strike_back_from_just_beyond_the_attack_range():
    # It cannot step onto the attacker's island, but it can walk to the corner behind it.
    grid, square = grid_of("...../~~~~./.~.~./~~~../....."), Rules(range_shape="square")
    assert spots(grid, (2, 0), square, attack_range=2).cells == [(0, 2)]


def test_a_monster_and_an_attacker_are_not_both_taken():
    with pytest.raises(RoguePathError, match="monster or attacker, not both"):
        spots(grid_of(".~."), (0, 0), attacker=(2, 0))


@pytest.mark.parametrize("name", ["rathena", "hercules", None])
def test_spots_by_a_dead_edge_match_their_definition(name):
    rng, edge_mattered = random.Random(f"edge {name}"), 0
    for _ in rounds(100):
        rows, rules = random_rows(rng, 14, 3), load_rules(name) if name else random_rules(rng)
        rules = rules.changed(monster_open_edge=True, monster_max_distance_blocked=rng.choice((3, 14)))
        grid = replace(grid_of(rows), has_dead_edge=True)
        monster = rng.choice((rng.randrange(grid.width), grid.width - 1)), rng.choice((0, rng.randrange(grid.height)))
        expected = naive.spots(rows, monster, rules, has_dead_edge=True)
        assert spots(grid, monster, rules).cells == expected, (rows, monster, rules)
        edge_mattered += spots(grid, monster, rules.changed(monster_open_edge=False)).cells != expected
        for at in set(naive.floor_cells(naive.with_dead_edge(rows))[::5]) - {monster}:
            turn = chase(grid, "A", 1, player=at, monsters=[("mob", monster)], rules=rules.changed(rude_hits=1))[-1]
            assert any(event["type"] == "teleport" for event in turn.events) == (at in expected)
    assert edge_mattered


def test_an_edit_by_an_open_edge_changes_a_survey_as_two_whole_surveys_say():
    rows = ["#" * 150] + ["." * 70 + "~" + "." * 79] * 5  # the halves meet only over the edge
    before = replace(grid_of(rows), has_dead_edge=True)
    after = before.with_cells(wall=[(71, 1)], gap=[(72, 1, 72, 2)])
    old, new = (survey(grid, "spots", "rathena").counts.clip(0) for grid in (before, after))
    assert (survey_change(before, after, "spots", "rathena").change == new - old).all()


@pytest.mark.parametrize(("name", "xs"), [("rathena", [0, 4]), ("hercules", [4])])
def test_on_hercules_a_monster_in_a_wall_is_shot_only_from_the_east(name, xs):
    assert spots(grid_of(".~#~."), (2, 0), name).cells == [(x, 0) for x in xs]
    assert spots(grid_of("./~/#/~/."), (0, 2), name).count == (2 if name == "rathena" else 0)


def test_without_any_spot_the_outcome_is_what_the_monster_would_do():
    field = rogue_path.parse("M....")
    assert (rogue_path.spots(field).count, rogue_path.survey(field, "spots").total) == (0, 0)
    assert rogue_path.spots(field).outcome == rogue_path.survey(field, "spots").outcome == "teleports"
