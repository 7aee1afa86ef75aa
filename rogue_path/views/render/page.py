"""Scenes laid out as one picture, with their heading, locator, key and notes. All lengths are in pixels."""

import re
from collections.abc import Iterable, Iterator
from math import ceil, sqrt

from rogue_path.views.render.board_drawing import BoardDrawing, cell_size, draw_locator
from rogue_path.views.render.framing import Framing
from rogue_path.views.render.layout import in_rows
from rogue_path.views.render.surface import FAINT, INK, SMALL_SIZE, TEXT_SIZE, TITLE_SIZE, Surface, TextWidth, outline
from rogue_path.views.scene.blocks import Panels, Scene
from rogue_path.views.scene.crop import locator_for
from rogue_path.views.scene.marks import Mark

PICTURE_PIXELS = 1200
"""The boards of a still picture are together at most about this high, and a quarter more wide."""
MARGIN, LINE = 16, 24
AXIS_LEFT, AXIS_BELOW, TICK = 40, 32, 7
LEAST_WIDTH = 560
# A caption widens its panel up to this, and is then wrapped.
CAPTION_WIDTH = 300
SWATCH, LABEL_INDENT, ENTRY_GAP = 18, 24, 20

# A line may break at a space, inside a very long word, or between Japanese letters, but not before their punctuation.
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
    """A layout is measured when it is made, so that the caller can make a surface of its size to draw it on."""

    def __init__(self, panels: Panels, framing: Framing, pixels: int, width_of: TextWidth) -> None:
        self.scenes, self.language, self.width_of = panels.scenes, framing.language, width_of
        self._measure_panels(pixels)
        self.locator = locator_for(self.scenes[0].board) if panels.show_one_place else None
        locator_width = self.locator.width if self.locator else 0
        locator_height = self.caption_height + self.locator.height + MARGIN if self.locator else 0
        self.width = max(self.across * self.panel_width + locator_width, LEAST_WIDTH) + 2 * MARGIN
        self.text_width = self.width - 2 * MARGIN
        self.titles = list(self._title_lines(framing.heading, panels.title))
        self.panels_top = MARGIN + len(self.titles) * LINE + LINE // 3
        self.key_top = self.panels_top + max(self.down * self.panel_height, locator_height)
        key = self.scenes[0].key if self.scenes else []
        self.key_rows = in_rows(key, self._entry_width, self.text_width, ENTRY_GAP)
        self.notes_top = self.key_top + len(self.key_rows) * LINE
        self.notes = [line for scene in self.scenes for line in self._own_lines(scene)]
        notes = list(self._notes(panels))
        notes += framing.told_besides([panels.title, *notes, *(note for scene in self.scenes for note in scene.notes)])
        self.notes += [line for note in notes for line in self._wrapped(note, self.text_width)]
        self.height = self.notes_top + len(self.notes) * LINE + MARGIN

    def _measure_panels(self, pixels: int) -> None:
        boards = [scene.board for scene in self.scenes]
        self.across = max(ceil(sqrt(len(boards))), 1)
        self.down = ceil(len(boards) / self.across)
        self.drawings = [BoardDrawing(board, cell_size(board, pixels, self.across, self.down)) for board in boards]
        widest = max((drawing.width for drawing in self.drawings), default=0)
        tallest = max((drawing.height for drawing in self.drawings), default=0)
        self.captions = [self._wrapped(scene.title, max(widest, CAPTION_WIDTH)) for scene in self.scenes]
        caption_widths = [self.width_of(line, TEXT_SIZE) for lines in self.captions for line in lines]
        self.caption_height = LINE * max(map(len, self.captions), default=0)
        y_labels = [str(board.y_of(row)) for board in boards for row in (0, board.box.height - 1)]
        self.axis_left = max([AXIS_LEFT, *(self.width_of(label, SMALL_SIZE) + TICK for label in y_labels)])
        self.panel_width = self.axis_left + max([widest, *caption_widths]) + MARGIN
        self.panel_height = self.caption_height + tallest + AXIS_BELOW

    def _wrapped(self, text: str, width: int, size: int = TEXT_SIZE) -> list[str]:
        return wrap(_UNBROKEN.findall(text), size, width, self.width_of)

    def _title_lines(self, heading: str, title: str) -> Iterator[tuple[str, int]]:
        for text, size in ((heading, TITLE_SIZE), (title, TEXT_SIZE if heading else TITLE_SIZE)):
            yield from ((line, size) for line in self._wrapped(text, self.text_width, size))

    def _notes(self, panels: Panels) -> Iterator[str]:
        yield from panels.notes
        if self.drawings and self.drawings[0].shows_numbers:
            yield self.scenes[0].numbers_note
        if left_out := sum(drawing.badges.left_out for drawing in self.drawings):
            yield self.language.say_counted(
                "{count} label has no room on the map. A crop or a page shows it.",
                "{count} labels have no room on the map. A crop or a page shows them.",
                left_out,
            )

    def _own_lines(self, scene: Scene) -> list[str]:
        """A panel's list and notes, after its caption, since they stand below all the panels."""
        lines = self._place_lines(scene)
        lines += [line for note in scene.notes for line in self._wrapped(note, self.text_width)]
        return self._wrapped(scene.title, self.text_width) + lines if lines else []

    def _place_lines(self, scene: Scene) -> list[str]:
        """Short entries run on, with line breaks only between them. Entries that are sentences get a line each."""
        if scene.places is None:
            return []
        heading, texts = f"{scene.places[0]}:", [place.text for place in scene.places[1]]
        if any(", " in text or self.width_of(text, TEXT_SIZE) > LEAST_WIDTH // 2 for text in texts):
            return [line for text in (heading, *texts) for line in self._wrapped(text, self.text_width)]
        *others, last = texts
        return wrap([heading, *(f" {text}," for text in others), f" {last}"], TEXT_SIZE, self.text_width, self.width_of)

    def _entry_width(self, entry: tuple[Mark, str]) -> int:
        return LABEL_INDENT + self.width_of(entry[1], TEXT_SIZE)

    def draw(self, surface: Surface) -> None:
        for row, (line, size) in enumerate(self.titles):
            surface.write((MARGIN, MARGIN + row * LINE + LINE // 2), line, size, INK)
        self._draw_panels(surface)
        if self.locator:
            at = MARGIN + self.across * self.panel_width, self.panels_top + self.caption_height
            draw_locator(surface, self.locator, at)
        self._draw_key(surface)
        for row, note in enumerate(self.notes):
            surface.write((MARGIN, self.notes_top + row * LINE + LINE // 2), note, TEXT_SIZE, INK)

    def _draw_panels(self, surface: Surface) -> None:
        for number, (drawing, caption) in enumerate(zip(self.drawings, self.captions, strict=True)):
            row, column = divmod(number, self.across)
            left = MARGIN + self.axis_left + column * self.panel_width
            top = self.panels_top + self.caption_height + row * self.panel_height
            for lines_up, line in enumerate(caption, -len(caption)):
                surface.write((left, top + lines_up * LINE + LINE // 2), line, TEXT_SIZE, INK)
            drawing.draw(surface, (left, top))
            drawing.draw_axes(room_on_the_right=MARGIN)

    def _draw_key(self, surface: Surface) -> None:
        for row, entries in enumerate(self.key_rows):
            for at, (mark, label) in entries:
                x, y = MARGIN + at, self.key_top + row * LINE
                surface.tile((x, y), mark, SWATCH)
                outline(surface, (x, y), SWATCH - 1, SWATCH - 1, FAINT)
                surface.write((x + LABEL_INDENT, y + SWATCH // 2), label, TEXT_SIZE, INK)
