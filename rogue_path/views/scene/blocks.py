"""Boards with their words: what a report hands to a medium.

These are plain classes, which take a tenth of the time of dataclasses to define when a command starts.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from rogue_path.views.scene.board import Board
from rogue_path.views.scene.key import Key

if TYPE_CHECKING:
    from rogue_path.views.scene.frames import SearchState


class ListedCell:
    """An entry of the list beside a picture. `text` stands in the list, and `name` in a page's reading of the cell.

    `cell` is None for an entry that has no one cell, such as a spawn that may be anywhere.
    """

    def __init__(self, cell: int | None, text: str, name: str) -> None:
        self.cell = cell
        self.text = text
        self.name = name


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
