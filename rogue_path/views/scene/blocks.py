"""Boards with their words: what a report hands to a medium.

These are plain classes, which take a tenth of the time of dataclasses to define when a command starts.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Generic, TypeVar

from rogue_path.views.scene.board import Board
from rogue_path.views.scene.key import Key

MAX_FRAMES = 200
# A page holds only what changes from one frame to the next, and so has room for more frames than a GIF.
MOST_SLIDES = 2000
LONGEST_RUN_MILLISECONDS = 20_000
QUICKEST_FRAME_MILLISECONDS = 20

NodeFacts = tuple[int, Sequence[str]]
"""A node's parent, and its figures as they are shown."""


class ListedCell:
    """An entry of the list beside a picture. `text` stands in the list, and `name` in a page's reading of the cell.

    `cell` is None for an entry that has no one cell, such as a spawn that may be anywhere.
    """

    def __init__(self, cell: int | None, text: str, name: str) -> None:
        self.cell = cell
        self.text = text
        self.name = name


class SearchState:
    """What a page tells of a search after one step."""

    def __init__(
        self,
        figures: Mapping[str, str],
        changed: dict[int, NodeFacts],
        waiting: dict[int, NodeFacts],
        heading: str,
        why: str,
    ) -> None:
        self.figures = figures
        """The name of each of a node's figures, with a note that explains it. The search orders by the last."""
        self.changed = changed
        """The nodes that are new or have changed since the frame before, by cell."""
        self.waiting = waiting
        """The first nodes of the open list, by cell and in order."""
        self.heading = heading
        self.why = why


class Scene:
    """A board with all its words. As text it reads back as a map."""

    def __init__(self, board: Board, title: str, key: Key, notes: Iterable[str] = (), numbers_note: str = "") -> None:
        self.board = board
        self.title = title
        self.key = key
        self.notes = list(notes)
        self.numbers_note = numbers_note
        """A note that a picture adds if its cells are large enough to show the board's numbers."""
        self.places: tuple[str, Sequence[ListedCell]] | None = None
        """A heading and a list for a still picture. On a page each entry leads to its cell."""
        self.occupants: Sequence[tuple[int, str]] = ()
        """Cells with the words for whoever stands there, which a page gives when the cell is read."""
        self.search: SearchState | None = None
        self.step: int | None = None
        """The number of the step or turn that the scene shows, if it is a frame."""


class Panels:
    """Several scenes under one title, with one key. The `notes` are about them all, and each scene may have its own."""

    def __init__(self, title: str, scenes: Sequence[Scene], step: int | None = None, notes: Iterable[str] = ()) -> None:
        self.title = title
        self.scenes = scenes
        self.step = step
        self.notes = list(notes)

    @property
    def show_one_place(self) -> bool:
        """Whether every scene shows the same part of the same map."""
        return len({(id(scene.board.grid), scene.board.box) for scene in self.scenes}) == 1


Frame = TypeVar("Frame", bound=Scene | Panels, covariant=True)


class Animation(Generic[Frame]):
    """Frames that are made one at a time. Making a frame may spoil the one before it."""

    def __init__(self, frames: Iterable[Frame], frame_milliseconds: int) -> None:
        self.frames = frames
        self.frame_milliseconds = frame_milliseconds

    def pace(self, count: int) -> int:
        """The milliseconds that each of so many frames lasts. A long run is played faster."""
        return max(min(self.frame_milliseconds, LONGEST_RUN_MILLISECONDS // count), QUICKEST_FRAME_MILLISECONDS)


def frame_stride(count: int, most: int = MAX_FRAMES) -> int:
    """The distance between the moments that an animation shows, so that `count` moments give at `most` so many."""
    return count // most + 1


class ListingRow:
    """A row of a listing."""

    def __init__(self, cells: Sequence[tuple[str, str]], gravity: int, words: str, scene: Scene | None) -> None:
        self.cells = cells
        """Each cell's text, and the name of the row's group when the table is sorted by that column."""
        self.gravity = gravity
        """0, 1 or 2, where 0 is the gravest."""
        self.words = words
        """Further words by which the filter finds the row."""
        self.scene = scene
        self.choices: Mapping[str, tuple[str, str]] = {}
        """For each of the listing's `choosers`, the row's value in an address, and that value in the reader's words."""
        self.advice = ""
        """A sentence that stands under the last cell."""
        self.explanation = ""
        """A paragraph that is shown when the row is opened."""
        self.cause = ""
        """Rows with the same cause are folded under the first of them. An empty cause folds nothing."""


class Listing:
    """A table whose rows may each have a small picture. They come sorted by the first column."""

    def __init__(
        self,
        title: str,
        notes: Sequence[str],
        headings: Sequence[str],
        choosers: Mapping[str, str],
        rows: Iterable[ListingRow],
    ) -> None:
        self.title = title
        self.notes = notes
        self.headings = headings
        self.choosers = choosers
        """The lists that narrow the table: each one's name in an address, and its words for no choice."""
        self.rows = rows


class Figure:
    """A board within a longer text, under one line that has its caption and its coordinates."""

    def __init__(self, board: Board, caption: str = "Map:", key: Key | None = None) -> None:
        self.board = board
        self.caption = caption
        self.key = key


class SideBySide:
    """Titled boards of one size. If they have a key, they are printed with their coordinates too."""

    def __init__(self, boards: Sequence[tuple[str, Board]], key: Key | None = None) -> None:
        self.boards = boards
        self.key = key


class TextTable:
    """Columns of words, and then columns of figures."""

    def __init__(self, word_headings: list[str], figure_headings: list[str], rows: list[list[str]]) -> None:
        self.word_headings = word_headings
        self.figure_headings = figure_headings
        self.rows = rows


Block = str | Board | Key | Scene | Figure | SideBySide | TextTable
"""A part of a report's text. A string is a line."""
