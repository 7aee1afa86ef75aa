"""Printouts and converted maps that 0.2 wrote. These are never regenerated."""

from dataclasses import replace

import pytest
from support.helpers import ROOT, grid_of

from rogue_path import load

CROP = replace(grid_of("S#.../.#..G"), top_left=(1, 1), start=(1, 1), goal=(5, 2), player=(3, 2), monsters=((4, 1),))


@pytest.mark.filterwarnings("ignore:.*taken for wall")
@pytest.mark.parametrize(
    ("name", "grid"),
    [
        ("crop-0.2.ja.txt", CROP),
        ("converted-0.2.csv", replace(grid_of("#.#.../..#.../..#.../#....."), player=(3, 2), monsters=((4, 1),))),
        ("survey-0.2.ja.txt", grid_of("#.~.../..#.../..#.../~.....")),
        ("costs-0.2.txt", replace(grid_of("S../#.G"), costs=bytes([1, 3, 1, 1, 12, 1]))),
    ],
)
def test_a_map_written_by_0_2(name, grid):
    assert load(ROOT / "tests/saved" / name) == grid
