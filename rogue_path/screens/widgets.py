"""What the pages are put together from. None of it reads markup, so users' text stays text."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest

from rich.style import Style
from textual import events
from textual.geometry import Region, Size
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget
from textual.widgets import Static

from rogue_path.screens.drawing import strip
from rogue_path.views.safe import printable

GUTTER = 2
LEAST_NAME_COLUMNS = 16
CUT = "..."


class Words(Static):
    def __init__(self, text: str = "", classes: str | None = None) -> None:
        super().__init__(printable(text), markup=False, classes=classes)
        self.text = text

    def show(self, text: str) -> None:
        """Show other text. The style sheet fixes the height, so nothing is laid out again."""
        if text != self.text:
            self.text = text
            self.update(printable(text), layout=False)

    def show_lines(self, lines: Iterable[str]) -> None:
        """Show these lines, and grow to hold them."""
        self.update("\n".join(map(printable, lines)))


class Heading(Widget):
    """A name and the facts after it. A name that is too long loses its beginning, which tells least."""

    DEFAULT_CSS = "Heading { height: 1; }"

    def __init__(self) -> None:
        super().__init__()
        self.parts = "", ""

    def show(self, name: str, facts: str) -> None:
        if (name, facts) != self.parts:
            self.parts = name, facts
            self.refresh()

    def render_line(self, y: int) -> Strip:
        name, facts = strip((printable(self.parts[0]), "bold")), strip((self.parts[1], ""))
        room = max(self.size.width - facts.cell_length, LEAST_NAME_COLUMNS)
        if name.cell_length > room:
            name = Strip.join([strip((CUT, "")), name.crop(name.cell_length - room + len(CUT))])
        return Strip.join([name, facts]).adjust_cell_length(self.size.width, Style.null())


class Canvas(Widget):
    """A widget that takes the room that is left, and shows strips in it."""

    DEFAULT_CSS = "Canvas { height: 1fr; }"

    class Moved(Message):
        """The canvas has another size or has scrolled, so its page must draw it again."""

    def __init__(self) -> None:
        super().__init__()
        self.strips: Sequence[Strip] = ()

    def show(self, strips: Sequence[Strip]) -> None:
        """Only the lines that change are sent to the terminal."""
        changed = [y for y, (old, new) in enumerate(zip_longest(self.strips, strips)) if old is None or old != new]
        self.strips = strips
        if changed:
            self.refresh(*(Region(0, y, self.size.width, 1) for y in changed))

    def render_line(self, y: int) -> Strip:
        line = self.strips[y] if y < len(self.strips) else strip()
        return line.adjust_cell_length(self.size.width, Style.null())

    def on_resize(self) -> None:
        self.post_message(self.Moved())


class Flow(Widget):
    """Entries side by side, on as many lines as they need."""

    DEFAULT_CSS = "Flow { height: auto; }"

    def __init__(self, entries: Iterable[Strip] = (), classes: str | None = None) -> None:
        super().__init__(classes=classes)
        self.entries = list(entries)

    def show(self, entries: list[Strip]) -> None:
        if entries != self.entries:
            height = len(self._lines(self.size.width))
            self.entries = entries
            self.refresh(layout=len(self._lines(self.size.width)) != height)

    def _lines(self, width: int) -> list[Strip]:
        lines: list[Strip] = []
        for entry in self.entries:
            if lines and lines[-1].cell_length + GUTTER + entry.cell_length <= width:
                lines[-1] = Strip.join([lines[-1], strip((" " * GUTTER, "")), entry])
            else:
                lines.append(entry)
        return lines

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._lines(width))

    def render_line(self, y: int) -> Strip:
        lines = self._lines(self.size.width)
        return (lines[y] if y < len(lines) else strip()).adjust_cell_length(self.size.width, Style.null())

    async def on_click(self, event: events.Click) -> None:
        if action := event.style.meta.get("action"):
            await self.screen.run_action(action)
        elif key := event.style.meta.get("key"):
            self.app.simulate_key(key)


def button(key: str, label: str, shown_as: str | None = None, is_chosen: bool = False, action: str = "") -> Strip:
    """An entry that tells what a key does. A click on it presses the key, unless it has an `action` of its own."""
    name = shown_as or key
    pieces = [(f"[{name}: {label}]", "bold reverse")] if is_chosen else [(name, "bold"), (f": {label}", "")]
    return strip(*pieces).apply_style(Style.from_meta({"key": key, "action": action}))
