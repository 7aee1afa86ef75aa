"""`chase --explain`, and what the drawings of a chase and an escape show."""

import random
import re

import pytest
from support import naive
from support.helpers import ROOT, grid_of, random_rows, records, rounds, run

import rogue_path
from rogue_path import Chase, Rules, parse
from rogue_path.monsters.kinds import KINDS
from rogue_path.views.display import Display
from rogue_path.views.locale import Language
from rogue_path.views.render.lines import text_lines
from rogue_path.views.reports.chase import ChaseReport
from rogue_path.views.reports.escape import EscapeReport
from rogue_path.views.scene import marks, monster_marks

ROOM = "######\n#M..@#\n#....#\n######\n"
BUILT_IN = ("greedy", "rain", "storm", "lightning", "snow", "mob")


def report_of(grid, moves="", turns=6, **setup):
    return ChaseReport("map", grid, Rules(), rogue_path.chase(grid, moves, turns, **setup))


def text_of(report, language=Language.ENGLISH):
    return "\n".join(text_lines(report, Display(language=language)))


def every_kind(**setup):
    monsters = list(zip(BUILT_IN, [(1, 3), (8, 5), (8, 3), (15, 3), (15, 7), (13, 9)], strict=True))
    return report_of(rogue_path.load(ROOT / "maps/pen.txt"), monsters=monsters, **setup)


def test_greedy_scores_right_2_and_down_4():
    plain, explained = (records("chase", "-", "--turns", 1, *more, stdin=ROOM)[1] for more in ([], ["--explain"]))
    assert list(plain["monsters"][0]) == ["kind", "at", "state", "hp"]
    assert explained["monsters"][0]["target"] == [4, 1]
    assert explained["monsters"][0]["considered"] == [{"at": [2, 1], "score": 2}, {"at": [1, 2], "score": 4}]


def check_choice(choice, now_at, came_from):
    steps = {each.at: each.score for each in choice.considered}
    if choice.method in ("manhattan", "steer", "flee"):
        power = 1 if choice.method == "manhattan" else 2
        (x, y), pick = choice.target, max if choice.method == "flee" else min
        assert steps == {at: abs(at[0] - x) ** power + abs(at[1] - y) ** power for at in steps}
        assert choice.best == pick(steps, key=steps.get, default=None)
    if choice.method in ("steer", "flee"):
        assert choice.banned == came_from and came_from not in steps and len(steps) >= 3
    if choice.method == "route" and steps:
        route = min(choice.considered, key=lambda each: (each.blocked, each.occupied))
        assert (choice.best, choice.target) == (route.at, route.to)
        assert route.score >= naive.distance([choice.origin, route.at])
    if choice.random_from is not None:
        assert now_at in (choice.random_from or [choice.origin]) and now_at != choice.best
    elif choice.method in ("route", "kept_route"):
        assert now_at in (choice.best, choice.origin)
    elif choice.method:
        assert now_at == (choice.best or choice.origin)


def test_an_explanation_is_the_choice_that_was_made_and_changes_nothing():
    rng, methods = random.Random(0), set()
    for seed in rounds(240):
        rows = random_rows(rng, 12, 4)
        if len(naive.floor_cells(rows)) < 5:
            continue
        player, *places = rng.sample(naive.floor_cells(rows), 5)
        setup = {"player": player, "monsters": [(rng.choice(BUILT_IN), at) for at in places], "seed": seed}
        plain, hunt = Chase(grid_of(rows), **setup), Chase(grid_of(rows), explain=True, **setup)
        while hunt.turn.number < 15 and not hunt.over:
            move, before = rng.choice("LRUD.AAA"), [(each.at, each.came_from) for each in hunt.world.monsters]
            turn = hunt.step(move)
            assert turn._replace(choices=()) == plain.step(move)
            for choice, monster, (at, came_from) in zip(turn.choices, turn.monsters, before, strict=True):
                assert choice.origin == at
                check_choice(choice, monster.at, came_from)
                methods.add(choice.method)
    assert len(rounds(240)) < 240 or methods == {"manhattan", "steer", "flee", "random", "route", "kept_route", None}


def test_a_mob_lists_its_routes_and_then_keeps_one():
    first, second = rogue_path.chase(parse("M....@"), turns=1, kind="mob", explain=True)
    assert first.choices[0].considered[0] == ((1, 0), 4, (4, 0), False, 0)
    assert (second.choices[0].method, second.choices[0].target) == ("kept_route", (4, 0))
    assert "It takes the route to (4,0).\n" in text_of(report_of(parse("M....@"), turns=0, kind="mob", explain=True))
    assert "Its search finds no route." in text_of(report_of(parse("M.~..@"), kind="mob", explain=True))


def test_a_kind_of_your_own_is_explained_and_its_target_drawn(monkeypatch):
    class Diver(rogue_path.Kind):
        def target(self, world, monster):
            return (4, 2)

        def move(self, world, monster, target):
            world.move(monster, world.choose(monster, world.free_steps(monster.at), lambda step: -step[1]))

    class Dreamer(rogue_path.Kind):
        def target(self, world, monster):
            return (-9, 99)

    monkeypatch.setitem(KINDS, "diver", Diver)
    monkeypatch.setitem(KINDS, "dreamer", Dreamer)
    report = report_of(parse(ROOM), turns=1, kind="diver", explain=True)
    assert "target (4,2)\n  Its own score, least wins: right -1, down -2\n  It steps: down." in text_of(report)
    assert report.still(Language.ENGLISH).board.shows(monster_marks.TARGET)
    assert "target (-9,99)" in text_of(report_of(parse(ROOM), turns=1, kind="dreamer", explain=True))


def test_kinds_differ_in_colour_and_without_it():
    kinds = [*monster_marks.BY_KIND.values(), monster_marks.OTHER_KINDS]
    assert set(monster_marks.BY_KIND) == set(BUILT_IN)
    for field in ("ascii", "glyph", "fill", "style"):
        assert len({getattr(mark, field) for kind in kinds for mark in kind}) == 2 * len(kinds)
    assert len({kind.trail.shape for kind in kinds}) == len(kinds)


@pytest.mark.parametrize("turns", [0, 4])
def test_the_key_of_a_chase_is_what_its_board_shows(turns):
    scene = every_kind(turns=turns).still(Language.ENGLISH)
    shown = {mark for mark in scene.board.marks if scene.board.shows(mark)}
    assert {mark for mark, _ in scene.key} == shown >= {monster_marks.CRYSTAL, monster_marks.LAKE, marks.GOAL}


def test_text_explains_a_mark_once_when_it_first_shows():
    first, second, third = text_of(report_of(parse(ROOM), turns=2)).split("Turn ")[1:]
    assert ["trail of greedy" in turn for turn in (first, second, third)] == [False, True, False]
    assert "player's trail" not in first + second + third


def test_both_ends_of_a_teleport_are_drawn():
    report = report_of(rogue_path.load(ROOT / "maps/cliff.txt"), "A", 3, kind="mob")
    board, (event,) = report.still(Language.ENGLISH).board, [e for e in report.turns[1].events if "to" in e]
    drawn = [board.marks[board.codes[board.place(board.grid.cell(event[end]))]] for end in ("from", "to")]
    assert drawn == [monster_marks.TELEPORTED_FROM, monster_marks.TELEPORTED_TO]


def test_japanese_has_no_english_words():
    text = text_of(every_kind(turns=20, explain=True), Language.JAPANESE)
    assert set(re.findall("[a-z]{2,}", text)) == {"hp"}


def test_the_sample_escape_is_a_run_and_its_animation_follows_it():
    found = rogue_path.escape(rogue_path.load(ROOT / "maps/pincer.txt"))
    assert len({each.player for each in found.line}) == found.turns == 12
    report = EscapeReport("map", found)
    frames = report.animation(Language.ENGLISH)
    for scene, positions in zip(frames, [found.start, *found.line], strict=True):
        board = scene.board
        mark = board.marks[board.codes[board.place(found.grid.cell(positions.player))]]
        assert mark == (marks.SPOT if positions is found.line[-1] else marks.PLAYER)
    still = report.still(Language.ENGLISH)
    assert not still.notes and list(still.board.numbers.values()) == [str(turn) for turn in range(1, 13)]


def test_the_notes_name_a_monster_as_the_map_shows_it():
    def last_frame(count):
        grid, monsters = grid_of(["." * 12] * 4), [("greedy", (x, 0)) for x in range(count)]
        turns = rogue_path.chase(grid, turns=1, player=(0, 2), monsters=monsters, explain=True)
        *_, frame = ChaseReport("", grid, rogue_path.load_rules("one-click"), turns).animation(Language.ENGLISH)
        return frame.notes

    few, many = last_frame(10), last_frame(11)
    assert few[0] == many[0] == "The player is alive after 1 turn, with hp 10."
    assert few[2].startswith("0 greedy at (0,1), from (0,0), target (0,2). Manhattan distance")
    assert many[2].startswith("M greedy at (0,1), from (0,0)") and "|" not in "".join(few + many)


def test_the_summary_tells_of_reaching_the_goal():
    words = "chase", "-", "--moves", "LL", "--turns", "3"
    assert "The player reached the goal on turn 2." in run(*words, stdin="G.@.......M").out
    assert "goal" not in run(*words, stdin="..G.......M").out
