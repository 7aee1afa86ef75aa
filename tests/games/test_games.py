import random
from dataclasses import replace
from functools import cache

import pytest
from support import naive
from support.helpers import INTERPRETED, corpus, grid_of, random_rows, rounds

import rogue_path
from rogue_path import RoguePathError, connect_four, escape, parse
from rogue_path.games._compiled.alphabeta import AlphaBeta
from rogue_path.games.solver import Solver, deepest

pytestmark = pytest.mark.kernel


class RandomGame:
    """Layers of states with random moves between them, so that many lines meet in the same state."""

    def __init__(self, rng):
        states = [(layer, number) for layer in range(8) for number in range(5)]
        self.moves = {state: [(state[0] + 1, n) for n in rng.sample(range(5), rng.randint(1, 4))] for state in states}
        self.scores = {state: rng.randint(-9, 9) for state in states}
        self.ends = {state for state in states if state[0] == 7 or (state[0] and rng.random() < 0.1)}
        self.sides = {state: rng.random() < 0.5 for state in states}
        self.children, self.maximises, self.estimate = self.moves.get, self.sides.get, self.scores.get

    def bounds(self, state):
        return (self.scores[state],) * 2 if state in self.ends else (-9, 9)

    def minimax(self, state, depth):
        if state in self.ends or not depth:
            return self.scores[state], 1
        values, nodes = zip(*(self.minimax(child, depth - 1) for child in self.moves[state]), strict=True)
        return (max if self.sides[state] else min)(values), 1 + sum(nodes)


def test_alpha_beta_equals_minimax_on_random_games_with_fewer_nodes():
    rng, ours, plain = random.Random(0), 0, 0
    for _ in rounds(3000):
        game, depth = RandomGame(rng), rng.randint(3, 7)
        search, (value, nodes) = Solver(game), game.minimax((0, 0), depth)
        assert search.value((0, 0), depth) == value
        ours, plain = ours + search.nodes, plain + nodes
    assert ours < plain / 2


def escape_by_minimax(rows, player, monsters, goal, turns):
    """The score, 100 less the turn for an escape and the negative for a catch; and the nodes of the whole tree."""

    def options(at, others):
        steps = [(at[0] + dx, at[1] + dy) for dx, dy in ((0, 0), (1, 0), (-1, 0), (0, 1), (0, -1))]
        return [step for step in steps if naive.is_floor(rows, *step) and step not in others]

    @cache
    def play(turn, mover, player, monsters):
        if player in monsters or player == goal:
            return (turn - 100 if player in monsters else 100 - turn), 1
        if mover == len(monsters):
            if turn == turns:
                return 0, 1
            results, pick = [play(turn + 1, 0, step, monsters) for step in options(player, monsters)], max
        else:
            before, after = monsters[:mover], monsters[mover + 1 :]
            steps = options(monsters[mover], before + after)
            results, pick = [play(turn, mover + 1, player, (*before, step, *after)) for step in steps], min
        return pick(value for value, _ in results), 1 + sum(nodes for _, nodes in results)

    return play(0, len(monsters), player, tuple(monsters))


def test_escape_equals_minimax_and_its_line_is_legal():
    rng, outcomes, ours, plain = random.Random(1), set(), 0, 0
    for _ in rounds(400):
        rows = random_rows(rng, 6, 2)
        if len(naive.floor_cells(rows)) < 4:
            continue
        player, goal, *monsters = rng.sample(naive.floor_cells(rows), rng.randint(3, 4))
        goal, turns = rng.choice((goal, None)), rng.randint(1, 6)
        value, nodes = escape_by_minimax(rows, player, monsters, goal, turns)
        found = rogue_path.escape(grid_of(rows), turns, player=player, monsters=monsters, goal=goal)
        outcome = "survives" if value == 0 else "escapes" if value > 0 else "caught"
        assert (found.outcome, found.turns) == (outcome, 100 - abs(value) if value else turns)
        for track in zip(*([each.player, *each.monsters] for each in (found.start, *found.line)), strict=True):
            assert all(naive.distance(track[turn : turn + 2]) <= 1 for turn in range(found.turns))
            assert all(naive.is_floor(rows, *at) for at in track)
        last = found.line[-1]
        assert (last.player in last.monsters, last.player == goal) == (outcome == "caught", outcome == "escapes")
        outcomes.add(outcome)
        ours, plain = ours + found.nodes, plain + nodes
    assert len(outcomes) == 3 and ours < plain / 10


@pytest.mark.parametrize(("name", "count"), [("Test_L3_R1", 1000), ("Test_L2_R1", 100)])
def test_connect_four_scores_the_published_positions(name, count):
    for line in corpus(f"connect4/{name}").read_text().splitlines()[: 30 if INTERPRETED else count]:
        assert connect_four(line).score == int(line.split()[1])


def test_the_best_column_is_the_most_central_that_keeps_the_score():
    for line in corpus("connect4/Test_L3_R1").read_text().splitlines()[:150]:
        found, scores = connect_four(line), {}
        for column in "4352617":
            try:
                scores[int(column)] = -connect_four(found.moves + column).score
            except RoguePathError as error:
                if "ends" in str(error):  # a win, or the last cell, which scores as the position does
                    scores[int(column)] = found.score if len(found.moves) == 41 else 22 - (len(found.moves) + 2) // 2
        assert found.best == max(scores, key=scores.get)


def test_connect_four_known_values_and_estimates():
    assert (connect_four("121212").score, connect_four("121212").best) == (18, 1)
    assert (connect_four("4455 and a note").score, connect_four("4455").best) == (18, 3)
    opening = connect_four("", 1)
    assert (opening.score, opening.best, opening.depth) == (0.07, 4, 1)  # the centre lies on seven lines


@pytest.mark.parametrize(
    ("moves", "words"),
    [
        ("1212121", "ends"),
        ("1111111", "full"),
        ("48", "1 to 7"),
        ("x", "4453"),
        ("4,4,5", "together"),
        ("4 4 5 3", "together"),
        ("4-4-5", "together"),
    ],
)
def test_a_finished_or_illegal_game_is_an_error(moves, words):
    with pytest.raises(RoguePathError, match=words):
        connect_four(moves)


@pytest.mark.parametrize(("line", "moves"), [("4 1", "4"), ("4453 2 1", "4453"), ("44,-1", "44")])
def test_a_score_after_the_moves_is_ignored(line, moves):
    assert connect_four(line, depth=2).moves == moves


@pytest.mark.skipif(INTERPRETED, reason="needs the compiled kernel's speed")
def test_an_interrupted_search_gives_its_deepest_answer():
    def interrupt_past(most):
        def progress(depth, nodes):
            if depth > most:
                raise KeyboardInterrupt

        return progress

    found = connect_four("", progress=interrupt_past(12))
    assert (found.interrupted, found.depth) == (True, 12)
    grid = grid_of(["." * 30] * 30)
    found = rogue_path.escape(grid, 99, player=(15, 15), monsters=[(12, 12), (18, 18)], progress=interrupt_past(6))
    assert found.interrupted and found.outcome == "survives" and found.turns == 5


class Corridor:
    """One move from each state, without end."""

    def __init__(self, most=9):
        self.bounds = lambda state: (-most, most)
        self.children = lambda state: [state + 1]
        self.maximises = lambda state: True
        self.estimate = lambda state: 3


def test_the_solver_refuses_what_the_compiled_search_cannot_hold():
    assert Solver(Corridor()).value(0, 0) == Solver(Corridor(0x7FFFFFE)).value(0, 1) == 3
    assert Solver(Corridor()).best_child(0, [1], 1, 3) == 1
    for game, depth, unit in (
        (Corridor(), -1, 1),
        (Corridor(), 801, 1),
        (Corridor(), 1, 0),
        (Corridor(0x7FFFFFF), 1, 1),
    ):
        with pytest.raises(RoguePathError, match="must be"):
            Solver(game).value(0, depth, unit)
    with pytest.raises(RoguePathError, match="depth must be"):
        Solver(Corridor()).best_child(0, [1], 0, 3)


def test_nodes_are_told_every_8192_and_count_on_from_earlier_searches():
    told = []
    solver = Solver(Corridor(), told.append, earlier_nodes=5)
    for start in range(0, 10**6, 1000):
        solver.value(start, 20)
    assert told == list(range(5 + 8192, solver.nodes + 1, 8192)) and len(told) > 1


def test_ctrl_c_before_any_answer_is_not_swallowed():
    def cut_short(answers):
        yield from answers
        raise KeyboardInterrupt

    assert (deepest([1, 2]), deepest(cut_short([1, 2]))) == ((2, False), (2, True))
    with pytest.raises(KeyboardInterrupt):
        deepest(cut_short([]))


def test_turns_times_movers_may_be_800_and_no_more():
    grid = parse("@..")
    for monsters, most in (([(1, 0)], 400), ([(1, 0), (2, 0)], 266)):
        assert escape(grid, most, monsters=monsters).outcome == "caught"
        with pytest.raises(RoguePathError, match="at most 800; give fewer"):
            escape(grid, most + 1, monsters=monsters)


@pytest.mark.parametrize(
    ("name", "good", "bad", "words"),
    [
        ("turns", 1, 0, "turns must be at least 1"),
        ("player", (1, 0), (2, 0), "on one cell"),
        ("player", (1, 0), (3, 0), "on a wall"),
        ("monsters", [(1, 0), (2, 0)], [(1, 0), (1, 0)], "on one cell"),
        ("monsters", [(1, 0)], [(3, 0)], "on a wall"),
        ("goal", (1, 0), (3, 0), "on a wall"),
    ],
)
def test_an_escape_is_refused_just_past_what_it_takes(name, good, bad, words):
    assert escape(parse("@.M#"), **{name: good}).turns >= 1
    with pytest.raises(RoguePathError, match=words):
        escape(parse("@.M#"), **{name: bad})


@pytest.mark.parametrize("gap", [12, 25, 26, 27, 28])
def test_a_far_monster_catches_on_the_turn_that_it_arrives_and_not_before(gap):
    corridor = parse("@" + "." * (gap - 1) + "M")
    found = [escape(corridor, turns) for turns in (gap - 1, gap, gap + 1)]
    assert [(each.outcome, each.turns) for each in found] == [("survives", gap - 1), ("caught", gap), ("caught", gap)]


def test_the_maps_goal_is_a_way_out_only_if_the_map_has_a_player():
    assert [escape(parse(drawn)).outcome for drawn in ("G@..M", ".G..M")] == ["escapes", "caught"]
    found = escape(parse("@#M"))
    assert (found.turns, repr(found.outcome)) == (12, "'survives'")


DRAWN_GAME = "111111222222333333544444455555666666777777"


@pytest.mark.parametrize(
    ("good", "bad", "words"),
    [
        ("111111", "1111111", "move 7 is in column 1, which is full"),
        ("7", "8", "1 to 7"),
        ("1", "0", "1 to 7"),
        ("121212", "1212121", "ends with move 7"),
        (DRAWN_GAME[:41], DRAWN_GAME, "ends with move 42"),
    ],
)
def test_a_game_is_refused_one_move_past_the_legal(good, bad, words):
    assert connect_four(good, 1).moves == good
    with pytest.raises(RoguePathError, match=words):
        connect_four(bad, 1)


def test_an_answer_is_exact_once_the_depth_fills_the_board():
    assert [connect_four(DRAWN_GAME[:38], depth).depth for depth in (1, 3, 4, 5)] == [1, 3, None, None]
    with pytest.raises(RoguePathError, match="depth must be at least 1"):
        connect_four("4", 0)


@pytest.mark.parametrize(
    ("played", "depth", "searched"),
    [(13, 6, [6]), (13, 7, [4, 7]), (13, 10, [4, 10]), (13, 11, [4, 8, 11]), (14, 11, [11])],
)
def test_estimates_come_first_only_where_the_search_may_be_long(monkeypatch, played, depth, searched):
    depths, value = [], Solver.value

    def noting_depth(solver, state, depth, unit):
        depths.append(depth)
        return value(solver, state, depth, unit)

    monkeypatch.setattr(Solver, "value", noting_depth)
    connect_four(DRAWN_GAME[:played], depth)
    assert depths == searched


@pytest.mark.parametrize("play", [lambda: escape(parse("@....M"), 6), lambda: connect_four("44", 7)])
def test_the_nodes_of_every_depth_are_counted(monkeypatch, play):
    searches = []

    def noting_search(*arguments):
        searches.append(AlphaBeta(*arguments))
        return searches[-1]

    monkeypatch.setattr("rogue_path.games.solver.AlphaBeta", noting_search)
    assert play().nodes == sum(search.nodes for search in searches) > searches[-1].nodes


def test_nobody_escapes_along_the_dead_edge_of_a_game_map():
    """The only way to the goal is the top row, which the game does not walk on."""
    grid = replace(grid_of("..../.#G./####/.###"), has_dead_edge=True)
    assert escape(replace(grid, has_dead_edge=False), 6, player=(0, 1), monsters=[(0, 3)]).outcome == "escapes"
    assert escape(grid, 6, player=(0, 1), monsters=[(0, 3)]).outcome == "survives"
    with pytest.raises(RoguePathError, match="top or right edge"):
        escape(grid, player=(0, 0), monsters=[(0, 3)])
