"""The queues beside the heap, which a search uses by itself only where it may register over a thousand nodes."""

import operator
import random

import pytest
from support import naive
from support.helpers import grid_of, random_rows, random_rules, rounds, with_costs

from rogue_path import reach, search
from rogue_path.pathfinding import plan
from rogue_path.pathfinding._compiled import kernel

pytestmark = pytest.mark.kernel


@pytest.fixture(autouse=True)
def without_scanning(monkeypatch):
    monkeypatch.setattr(kernel, "MAX_SCANNED_NODES", 0)
    monkeypatch.setattr(plan, "_cached_plan", operator.call)


def test_queued_nodes_come_up_in_the_naive_order():
    rng = random.Random(0)
    for _ in rounds(300):
        rows = with_costs(rng, random_rows(rng, 22, least=8))
        rules = random_rules(rng).changed(ties="first", max_nodes=rng.choice((None, None, 150)))
        if rng.random() < 0.3:  # some steps then lead past the last queue
            rules = rules.changed(straight_cost=rng.choice((60, 255, 256)), diagonal_cost=rng.choice((300, 512)))
        grid, floor = grid_of(rows), naive.floor_cells(rows)
        assert plan.Plan.of(grid, rules).settings.queueing
        for _ in range(2):  # the second search must find the queues empty
            start, goal = rng.choices(floor, k=2)
            found, expected = search(grid, start, goal, rules), naive.search(rows, start, goal, rules)
            assert (found.verdict, found.nodes, found.path) == (expected.verdict, expected.nodes, expected.path)
        assert reach(grid, start, rules).cells == [at for at in floor if search(grid, start, at, rules)]
