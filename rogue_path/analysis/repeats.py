"""Surveying the spots of many maps, of which some are copies. A server has hundreds, such as arenas and instances."""

from collections.abc import Callable
from dataclasses import replace
from hashlib import sha256

import numpy as np
from numpy.typing import NDArray

from rogue_path.analysis.survey import Survey
from rogue_path.grid import FLOOR, Grid
from rogue_path.rules import Rules

# No more surveys are kept once they hold so many counts, at 8 bytes each.
MOST_KEPT_COUNTS = 1 << 22
# What a survey's other fields take, as a number of counts.
COUNTS_PER_SURVEY = 512


class SurveyMemory:
    """Gives the earlier survey of an equal map. It keeps only the counts above 0, which for spots are few."""

    def __init__(self, survey: Callable[[Grid, Rules], Survey]) -> None:
        self._survey, self._room = survey, MOST_KEPT_COUNTS
        self._kept: dict[tuple[Grid, Rules], tuple[Survey, NDArray[np.int32]]] = {}

    def __call__(self, grid: Grid, rules: Rules) -> Survey:
        digested = grid.altered(cells=sha256(grid.cells + grid.costs).digest(), costs=b"", marks=b"", surface=b"")
        if (digested, rules) in self._kept:
            found, cells = self._kept[digested, rules]
            walked = rules.applied_to(grid)
            counts = np.subtract(np.frombuffer(walked.cells, np.uint8) == FLOOR, 1, dtype=np.int32)
            counts[cells] = found.by_cell
            return replace(found, grid=walked, by_cell=counts)
        found = self._survey(grid, rules)
        if self._room > 0:
            cells = np.flatnonzero(found.by_cell > 0).astype(np.int32)
            self._kept[digested, rules] = replace(found, grid=digested, by_cell=found.by_cell[cells]), cells
            self._room -= COUNTS_PER_SURVEY + len(cells)
        return found
