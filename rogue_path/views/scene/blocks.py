"""Boards with their words: what a report hands to a medium.

These are plain classes, which take a tenth of the time of dataclasses to define when a command starts.
"""

from collections.abc import Iterable, Sequence
from typing import Generic, TypeVar

from rogue_path.views.scene.board import Board
from rogue_path.views.scene.key import Key

MAX_FRAMES = 200
# A page holds only what changes from one frame to the next, and so has room for more.
MOST_SLIDES = 2000
LONGEST_RUN_MILLISECONDS = 20_000
QUICKEST_FRAME_MILLISECONDS = 20

NodeFacts = tuple[int, Sequence[str]]
"""A node's parent, and its figures as they are shown."""


class ListedCell:
    """A cell with its `text` in a list, and the `name` that a page gives it under the pointer."""

    def __init__(self, cell: int, text: str, name: str) -> None:
        self.cell = cell
        self.text = text
        self.name = name


Place = ListedCell


class SearchState:
    """What a page tells of a search after one step."""

    def __init__(
        self, names: Sequence[str], changed: dict[int, NodeFacts], waiting: dict[int, NodeFacts], heading: str, why: str
    ) -> None:
        self.names = names
        """Of a node's figures. The last is the one that the search orders by."""
        self.changed = changed
        """By cell: the nodes that are new or other than in the frame before."""
        self.waiting = waiting
        """By cell: the first of the open list, in order."""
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
        """Added to a picture whose cells are large enough to show the board's numbers."""
        self.places: tuple[str, Sequence[ListedCell]] | None = None
        """A heading and a list, for a picture. On a page each leads to its cell."""
        self.search: SearchState | None = None
        self.step: int | None = None
        """Of a frame: the number of its step or turn."""


class Panels:
    """Scenes under one title, with one key. The first one's notes stand for all."""

    def __init__(self, title: str, scenes: Sequence[Scene], step: int | None = None) -> None:
        self.title = title
        self.scenes = scenes
        self.step = step


Frame = TypeVar("Frame", bound=Scene | Panels, covariant=True)


class Animation(Generic[Frame]):
    """Its frames are made one at a time. Making one may spoil the one before."""

    def __init__(self, frames: Iterable[Frame], frame_milliseconds: int) -> None:
        self.frames = frames
        self.frame_milliseconds = frame_milliseconds

    def pace(self, count: int) -> int:
        """The milliseconds that each of so many frames lasts. A long run is played faster."""
        return max(min(self.frame_milliseconds, LONGEST_RUN_MILLISECONDS // count), QUICKEST_FRAME_MILLISECONDS)


def frame_stride(count: int, most: int = MAX_FRAMES) -> int:
    """One in how many of `count` moments an animation shows, so as to have at `most` so many frames."""
    return count // most + 1


class ListingRow:
    """A row of a listing. Each of its `cells` has its text, and the name of its group when that column is sorted."""

    def __init__(self, cells: Sequence[tuple[str, str]], gravity: int, words: str, scene: Scene | None) -> None:
        self.cells = cells
        self.gravity = gravity
        """0, 1 or 2, from the gravest."""
        self.words = words
        """More for the filter to find it by."""
        self.scene = scene


class Listing:
    """A table whose rows may each have a small picture. Its first columns are a severity and a kind."""

    def __init__(
        self, title: str, notes: Sequence[str], headings: Sequence[str], entries: Iterable[ListingRow]
    ) -> None:
        self.title = title
        self.notes = notes
        self.headings = headings
        self.entries = entries


class Figure:
    """Within a longer text, a board under one line that has its caption and its coordinates."""

    def __init__(self, board: Board, caption: str = "Map:", key: Key | None = None) -> None:
        self.board = board
        self.caption = caption
        self.key = key


class SideBySide:
    """Titled boards of one size. With a key they are a figure of their own, and get their coordinates too."""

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
