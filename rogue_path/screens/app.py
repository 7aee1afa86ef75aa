"""The application that shows a screen, and what all screens have in common."""

from typing import ClassVar

from textual.app import App
from textual.binding import Binding, BindingType
from textual.screen import Screen

from rogue_path.views.locale import Language

QUIT_KEYS = "q,Q,escape,ctrl+d,ctrl+q"
INTERRUPTED = 130


def bind(keys: str, action: str) -> Binding:
    """Bind keys with priority. A key then acts before the next is read, so fast typing reaches a dialog it opened."""
    return Binding(keys, action, priority=True)


class Page(Screen[None]):
    """A screen that fills the terminal."""

    BINDINGS: ClassVar[list[BindingType]] = [bind(QUIT_KEYS, "leave")]

    def __init__(self, language: Language) -> None:
        super().__init__()
        self.language = language

    def draw(self) -> None:
        """Show the page's present state. A page with a canvas overrides this."""

    def on_canvas_moved(self) -> None:
        self.draw()

    async def action_leave(self) -> None:
        self.dismiss()

    async def interrupt(self) -> None:
        """Act on Ctrl-C, whether it was pressed on this page or on anything over it."""
        self.app.exit(return_code=INTERRUPTED)


class PageApp(App[None], inherit_bindings=False):
    """An application that ends when its page is dismissed. It keeps the terminal's own colours, light or dark."""

    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [bind("ctrl+c", "interrupt")]
    CSS = """
    Screen { background: ansi_default; color: ansi_default; overflow: hidden hidden; }
    ModalScreen { background: transparent; }
    .title { text-style: bold; }
    .title, .line { height: 1; text-wrap: nowrap; text-overflow: clip; }
    """

    def __init__(self, page: Page) -> None:
        super().__init__(ansi_color=True)
        self.page = page

    async def on_mount(self) -> None:
        await self.push_screen(self.page, self.exit)

    async def action_interrupt(self) -> None:
        await self.page.interrupt()
