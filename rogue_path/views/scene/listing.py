"""A table that a page can sort and filter, whose rows open to a picture."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from rogue_path.views.scene.blocks import Scene


class ListingRow(NamedTuple):
    cells: Sequence[tuple[str, str]]
    """Each cell's text, and the name of the row's group when the table is sorted by that column."""
    choices: Mapping[str, tuple[str, str]]
    """For each of the listing's `choosers`, the row's value in an address, and that value in the reader's words."""
    gravity: int
    """How grave the row is: 0, 1 or 2, where 0 is the gravest."""
    words: str
    """Further words by which the filter finds the row."""
    advice: str
    """A sentence that stands under the last cell."""
    explanation: str
    """A paragraph that is shown when the row is opened."""
    cause: str
    """Rows with the same cause are folded under the first of them. An empty cause folds nothing."""
    scene: Scene | None


class Listing(NamedTuple):
    title: str
    notes: Sequence[str]
    headings: Sequence[str]
    choosers: Mapping[str, str]
    """The lists that narrow the table: each one's name in an address, and its words for no choice."""
    rows: Iterable[ListingRow]
    """The rows, sorted by the first column."""
