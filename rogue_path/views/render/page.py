"""Scenes laid out on a page, with their heading, locator, key and notes. All lengths are in pixels."""

import re
from collections.abc import Iterable, Iterator
from math import ceil, sqrt

from rogue_path.views.render.board_drawing import BoardDrawing, cell_size, draw_locator, locator_scale, shows_numbers
from rogue_path.views.render.surface import FAINT, INK, TEXT_SIZE, TITLE_SIZE, Surface, TextWidth, outline
from rogue_path.views.scene.blocks import Panels, Scene
from rogue_path.views.scene.crop import locator_for
from rogue_path.views.scene.key import Key

PICTURE_PIXELS = 1200
"""About the most that the boards of a still picture measure."""
MARGIN, LINE = 16, 24
AXIS_LEFT, AXIS_BELOW = 40, 32
LEAST_WIDTH = 560
SWATCH, LABEL_INDENT, ENTRY_GAP = 18, 24, 20

# Japanese breaks between any two letters, but not before its punctuation. So does a word too long for any line.
_UNBROKEN = re.compile(r" *(?:[^ \u2e80-\uffff]{1,28}|[\u2e80-\uffff])[、。」）ー]*")


def wrap(pieces: Iterable[str], size: int, width: int, width_of: TextWidth) -> list[str]:
    lines: list[str] = []
    for piece in pieces:
        if lines and width_of(lines[-1] + piece, size) <= width:
            lines[-1] += piece
        else:
            lines.append(piece.lstrip())
    return lines


class PageLayout:
    """Measured when it is made, so that a surface of its size can be made to draw it on."""

    def __init__(self, panels: Panels, heading: str, pixels: int, width_of: TextWidth) -> None:
        self.scenes = panels.scenes
        self.width_of = width_of
        self._measure_panels(pixels)
        self.width = max(self.across * self.panel_width + self.locator_width, LEAST_WIDTH) + 2 * MARGIN
        self.titles = list(self._title_lines(heading, panels.title))
        self.panels_top = MARGIN + len(self.titles) * LINE + LINE // 3
        panels_height = ceil(len(self.scenes) / self.across) * self.panel_height
        self.key_top = self.panels_top + max(panels_height, self.locator_height)
        self.key_rows = self._key_rows(self.scenes[0].key) if self.scenes else []
        self.notes_top = self.key_top + len(self.key_rows) * LINE
        self.notes = self._note_lines() if self.scenes else []
        self.height = self.notes_top + len(self.notes) * LINE + MARGIN

    def _measure_panels(self, pixels: int) -> None:
        boards = [scene.board for scene in self.scenes]
        self.across = max(ceil(sqrt(len(boards))), 1)
        self.sizes = [cell_size(board, self.across, pixels) for board in boards]
        widest = max((board.box.width * size for board, size in zip(boards, self.sizes, strict=True)), default=0)
        tallest = max((board.box.height * size for board, size in zip(boards, self.sizes, strict=True)), default=0)
        captions = [self.width_of(scene.title, TEXT_SIZE) for scene in self.scenes if scene.title]
        self.caption_height = LINE if captions else 0
        self.panel_width = AXIS_LEFT + max([widest, *captions]) + MARGIN
        self.panel_height = self.caption_height + tallest + AXIS_BELOW
        is_one_place = len({(id(board.grid), board.box) for board in boards}) == 1
        self.locator = locator_for(boards[0]) if is_one_place else None
        self.locator_width = self.locator_height = 0
        if self.locator:
            box, scale = self.locator.board.box, locator_scale(self.locator)
            self.locator_width = box.width * scale
            self.locator_height = self.caption_height + box.height * scale + MARGIN

    def _wrapped(self, text: str, size: int) -> list[str]:
        return wrap(_UNBROKEN.findall(text), size, self.width - 2 * MARGIN, self.width_of)

    def _title_lines(self, heading: str, title: str) -> Iterator[tuple[str, int]]:
        for text, size in ((heading, TITLE_SIZE), (title, TEXT_SIZE if heading else TITLE_SIZE)):
            yield from ((line, size) for line in self._wrapped(text, size))

    def _note_lines(self) -> list[str]:
        first = self.scenes[0]
        notes = [*first.notes, first.numbers_note] if shows_numbers(first.board, self.sizes[0]) else first.notes
        return [*self._place_lines(first), *(line for note in notes for line in self._wrapped(note, TEXT_SIZE))]

    def _place_lines(self, scene: Scene) -> list[str]:
        """A line breaks only between two places."""
        if scene.places is None:
            return []
        heading, (*others, last) = scene.places
        pieces = [f"{heading}:", *(f" {place.text}," for place in others), f" {last.text}"]
        return wrap(pieces, TEXT_SIZE, self.width - 2 * MARGIN, self.width_of)

    def _entry_width(self, label: str) -> int:
        return LABEL_INDENT + self.width_of(label, TEXT_SIZE)

    def _key_rows(self, key: Key) -> list[Key]:
        rows: list[Key] = []
        x = MARGIN
        for mark, label in key:
            if not rows or x + self._entry_width(label) > self.width - MARGIN:
                rows.append([])
                x = MARGIN
            rows[-1].append((mark, label))
            x += self._entry_width(label) + ENTRY_GAP
        return rows

    def draw(self, surface: Surface) -> None:
        for row, (line, size) in enumerate(self.titles):
            surface.write((MARGIN, MARGIN + row * LINE + LINE // 2), line, size, INK)
        self._draw_panels(surface)
        if self.locator:
            at = MARGIN + self.across * self.panel_width, self.panels_top + self.caption_height
            draw_locator(surface, self.locator, at)
        for row, entries in enumerate(self.key_rows):
            self._draw_key_row(surface, entries, self.key_top + row * LINE)
        for row, note in enumerate(self.notes):
            surface.write((MARGIN, self.notes_top + row * LINE + LINE // 2), note, TEXT_SIZE, INK)

    def _draw_panels(self, surface: Surface) -> None:
        for number, scene in enumerate(self.scenes):
            row, column = divmod(number, self.across)
            left = MARGIN + AXIS_LEFT + column * self.panel_width
            top = self.panels_top + self.caption_height + row * self.panel_height
            if scene.title:
                surface.write((left, top - LINE // 2), scene.title, TEXT_SIZE, INK)
            drawing = BoardDrawing(surface, scene.board, self.sizes[number], (left, top))
            drawing.draw()
            drawing.draw_axes()

    def _draw_key_row(self, surface: Surface, entries: Key, y: int) -> None:
        x = MARGIN
        for mark, label in entries:
            surface.tile((x, y), mark, SWATCH)
            outline(surface, (x, y), SWATCH - 1, SWATCH - 1, FAINT)
            surface.write((x + LABEL_INDENT, y + SWATCH // 2), label, TEXT_SIZE, INK)
            x += self._entry_width(label) + ENTRY_GAP
