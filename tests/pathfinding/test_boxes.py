import random
from array import array
from itertools import product

import pytest

from rogue_path.grid import FLOOR, Grid
from rogue_path.pathfinding.boxes import box_between, box_round, has_floor, labels_in

pytestmark = pytest.mark.kernel


@pytest.mark.parametrize("y_up", [False, True])
def test_a_box_holds_the_cells_of_the_map_that_lie_within_its_spans(y_up):
    rng = random.Random(0)
    for _ in range(200):
        grid = Grid(5, 4, bytes(rng.choices(range(3), (1, 4, 1), k=20)), (rng.randint(-2, 2), rng.randint(-2, 2)), y_up)
        labels = array("i", rng.choices(range(4), k=20))
        x, y, across, down = rng.randint(-4, 8), rng.randint(-7, 7), rng.randint(-1, 3), rng.randint(-1, 3)
        near = product(range(x - across, x + across + 1), range(y - down, y + down + 1))
        cells = sorted(grid.cell(point) for point in near if grid.is_on_map(point))
        box = box_round(grid, (x, y), (across, down))
        assert list(grid.cells_in(box)) == cells
        assert has_floor(grid, box) == any(grid.cells[cell] == FLOOR for cell in cells)
        assert labels_in(labels, grid.width, box) == {labels[cell] for cell in cells} - {0}
        if min(across, down) >= 0:
            assert box_between(grid, ((x + across, y - down), (x - across, y + down))) == box


def test_a_script_may_give_numbers_of_any_size():
    grid = Grid(2, 2, bytes(4))
    assert box_round(grid, (2**70, -(2**70)), (2**71, 2**71)) == grid.box
    assert not has_floor(grid, box_round(grid, (2**70, 0), (1, 1)))
