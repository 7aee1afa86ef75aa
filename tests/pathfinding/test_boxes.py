import random
from array import array
from itertools import product

import pytest

from rogue_path.grid import FLOOR, Grid
from rogue_path.pathfinding.boxes import MapBoxes, labels_in
from rogue_path.pathfinding.terrain import regions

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
        boxes = MapBoxes(grid)
        box = boxes.box_round((x, y), (across, down))
        assert list(grid.cells_in(box)) == cells
        assert boxes.has_floor(box) == any(grid.cells[cell] == FLOOR for cell in cells)
        assert labels_in(labels, grid.width, box) == {labels[cell] for cell in cells} - {0}
        islands = regions(grid).labels
        assert boxes.islands_in(box) == {islands[cell] for cell in cells} - {0}
        is_floor = grid.is_floor((x, y))
        assert boxes.is_floor((x, y)) == is_floor
        assert boxes.floor_cell_at((x, y)) == (grid.cell((x, y)) if is_floor else None)
        assert boxes.island_at((x, y)) == (islands[grid.cell((x, y))] if is_floor else 0)
        if min(across, down) >= 0:
            assert boxes.box_between(((x + across, y - down), (x - across, y + down))) == box


def test_a_script_may_give_numbers_of_any_size():
    boxes = MapBoxes(grid := Grid(2, 2, bytes(4)))
    for far in (2**60, 2**63 - 1, 2**63, 2**70):
        assert boxes.box_between(((far, -far), (-far, far))) == boxes.box_round((0, 0), (far, far)) == grid.box
        assert not boxes.has_floor(boxes.box_round((far, 0), (1, 1))) and not boxes.is_floor((0, -far))
