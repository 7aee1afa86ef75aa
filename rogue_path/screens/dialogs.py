"""Questions over a page. Their borders are ASCII, as line-drawing characters have no agreed width."""

from typing import ClassVar, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.widgets import Input

from rogue_path.screens.app import bind
from rogue_path.screens.widgets import Flow, Words, button
from rogue_path.views.locale import Language

Reply = TypeVar("Reply")


class Dialog(ModalScreen[Reply]):
    """A question over a page. Escape dismisses it with the reply None."""

    BINDINGS: ClassVar[list[BindingType]] = [bind("escape", "dismiss")]
    DEFAULT_CSS = """
    Dialog { align: center middle; }
    Dialog > Vertical {
        width: 72; max-width: 100%; height: auto; padding: 0 1;
        border: ascii ansi_default; background: ansi_default;
    }
    Dialog Flow { margin-top: 1; }
    """


class KeyQuestion(Dialog[str]):
    """A question whose reply is the key that was pressed, out of those that have labels."""

    def __init__(self, lines: list[str], labels: dict[str, str]) -> None:
        super().__init__()
        self.lines = lines
        self.labels = labels

    def compose(self) -> ComposeResult:
        with Vertical():
            yield from map(Words, self.lines)
            yield Flow(button(key, label) for key, label in self.labels.items())

    def on_key(self, event: events.Key) -> None:
        if event.key.lower() in self.labels and self.is_active:
            self.dismiss(event.key.lower())


class Prompt(Dialog[str]):
    """A question whose reply is a line of text."""

    DEFAULT_CSS = """
    Prompt Input, Prompt Input:focus { background: ansi_default; color: ansi_default; text-style: underline; }
    Prompt Input > .input--cursor, Prompt Input > .input--selection {
        background: ansi_default !important; color: ansi_default !important; text-style: reverse;
    }
    """

    def __init__(self, language: Language, lines: list[str], value: str = "") -> None:
        super().__init__()
        self.language = language
        self.lines = lines
        self.field = Input(value, compact=True)

    def compose(self) -> ComposeResult:
        with Vertical():
            yield from map(Words, self.lines)
            yield self.field
            yield Flow([button("enter", self.language.say("OK")), button("escape", self.language.say("cancel"), "esc")])

    def on_mount(self) -> None:
        self.set_focus(self.field)

    def on_input_submitted(self) -> None:
        if self.is_active:
            self.dismiss(self.field.value.strip())
