"""`connect-four --explain` against a plain minimax on a board of lists."""

import random
from math import inf

import pytest
from support.helpers import records, rounds, run

from rogue_path import RoguePathError, connect_four
from rogue_path.games import four_lesson

ORDER = (4, 3, 5, 2, 6, 1, 7)
CELLS = {(column, row) for column in range(1, 8) for row in range(6)}
LINES = [
    line
    for x, y in CELLS
    for dx, dy in ((1, 0), (0, 1), (1, 1), (1, -1))
    if (line := {(x + step * dx, y + step * dy) for step in range(4)}) <= CELLS
]


def stones(moves, side):
    return {(column, moves[:turn].count(column)) for turn, column in enumerate(moves) if turn % 2 == side}


def has_just_won(moves):
    own = stones(moves, 1 - len(moves) % 2)
    return any(line <= own for line in LINES)


def after(moves):
    return [] if has_just_won(moves) else [[*moves, column] for column in ORDER if moves.count(column) < 6]


def minimax(moves, depth):
    """For the side to move. A win at once, or a loss to the reply, is seen even where the search is cut off."""
    if has_just_won(moves):
        return -(22 - (len(moves) + 1) // 2)
    if len(moves) == 42:
        return 0
    children = after(moves)
    if wins := [child for child in children if has_just_won(child)]:
        return -minimax(wins[0], 0)
    if depth or len(moves) >= 40 or all(any(map(has_just_won, after(child))) for child in children):
        return max(-minimax(child, max(depth - 1, 0)) for child in children)
    own, other = stones(moves, len(moves) % 2), stones(moves, 1 - len(moves) % 2)
    return sum(line.isdisjoint(other) - line.isdisjoint(own) for line in LINES) / 100


def nodes(moves, depth):
    return 1 + (sum(nodes(child, depth - 1) for child in after(moves)) if depth else 0)


def random_game(rng, length):
    moves = []
    while len(moves) < length:
        moves = rng.choice([child for child in after(moves) if not has_just_won(child)] or [[]])
    return moves


def column_scores(moves, depth):
    scores = {child[-1]: -minimax(child, depth - 1) for child in after(moves)}
    return tuple(scores.get(column) for column in range(1, 8))


def test_columns_nodes_and_tree_are_those_of_minimax():
    rng, pruned, full = random.Random(0), 0, 0
    for _ in rounds(24):
        moves, depth = random_game(rng, rng.randint(0, 30)), rng.choice((1, 2, 2, 3))
        digits = "".join(map(str, moves))
        found, plain = connect_four(digits, depth, explain=True), connect_four(digits, depth)
        assert (found.score, found.best, found.nodes) == (plain.score, plain.best, plain.nodes)
        assert found.columns == column_scores(moves, depth)
        assert found.columns[found.best - 1] == found.score
        assert found.minimax_nodes == nodes(moves, depth)
        alpha = None
        for branch, child in zip(found.tree, after(moves), strict=True):
            assert (branch.column, branch.alpha, branch.beta) == (child[-1], alpha, None)
            beta = inf
            for reply, position in zip(branch.replies, after(child) if depth > 1 else [], strict=True):
                assert reply.pruned == (alpha is not None and beta <= alpha)
                if not reply.pruned:
                    assert (reply.alpha, inf if reply.beta is None else reply.beta) == (alpha, beta)
                    assert reply.score == minimax(position, depth - 2)
                    beta = min(beta, reply.score)
                pruned += reply.pruned
            assert branch.score == (beta if branch.replies else found.columns[branch.column - 1])
            alpha = branch.score if alpha is None else max(alpha, branch.score)
        assert alpha == found.score
        full += None in found.columns
    assert len(rounds(24)) < 24 or (pruned and full)


@pytest.mark.parametrize("length", [35, 38, 39, 40, 41])
def test_the_columns_of_an_ending_are_exact(length):
    moves = random_game(random.Random(length), length)
    found = connect_four("".join(map(str, moves)), explain=True)
    assert found.columns == column_scores(moves, 42 - length)
    assert (found.tree, found.minimax_nodes) == (None, None)
    assert connect_four(found.moves, 50, explain=True).minimax_nodes == nodes(moves, 42)


@pytest.mark.parametrize(("most", "count"), [(8, 400), (0, None)])
def test_counting_gives_up_and_the_rest_is_still_explained(monkeypatch, most, count):
    monkeypatch.setattr(four_lesson, "MOST_COUNTED_POSITIONS", most)
    found = connect_four("", 3, explain=True)
    assert found.minimax_nodes == count and len(found.tree) == 7 and not found.interrupted


def test_ctrl_c_gives_the_columns_of_the_deepest_answer():
    def interrupt(depth, nodes):
        if depth > 4:
            raise KeyboardInterrupt

    found = connect_four("4", 30, explain=True, progress=interrupt)
    assert found.interrupted and found.minimax_nodes is None
    assert found.columns == connect_four("4", found.depth, explain=True).columns


def test_a_full_column_is_refused_and_shown_as_full():
    with pytest.raises(RoguePathError, match="full"):
        connect_four("4444444", 1)
    (plain,), (explained,) = (records("connect-four", "444444", "--depth", 2, *more) for more in ([], ["--explain"]))
    assert explained.keys() - plain.keys() == {"columns", "minimax_nodes", "tree"}
    assert (explained["columns"][3], explained["minimax_nodes"]) == (None, 1 + 6 + 36)
    assert run("connect-four", "444444", "--depth", 2, "--explain").out.splitlines()[-2].split()[3] == "-"
