"""Saving the sketch: the name, the questions, and the bytes."""

import os
from typing import Protocol

from textual.app import App

from rogue_path.errors import RoguePathError
from rogue_path.formats.registry import DRAWN, WRITTEN, Format
from rogue_path.grid import Grid
from rogue_path.screens.dialogs import KeyQuestion, Prompt
from rogue_path.views.display import Display
from rogue_path.views.locale import Language
from rogue_path.views.render.lines import text_lines
from rogue_path.views.reports.show import ShowReport

FORMATS = {".txt": DRAWN, **{f".{extension}": format for extension, format in WRITTEN.items()}}


class Files(Protocol):
    """Both methods raise a RoguePathError to refuse."""

    def check(self, path: str) -> None:
        """Whether a map may be saved here at all."""

    def write(self, path: str, data: bytes) -> None:
        """Whole or not at all."""


class Saver:
    def __init__(self, display: Display, files: Files, name: str) -> None:
        self.display = display.in_a_file()
        self.language = display.language
        self.files = files
        self.name = name
        """The one to offer."""
        self.saved: list[str] = []

    def prompt(self, name: str, problem: str | None = None) -> Prompt:
        lines = [self.language.say("Save the map as ({extensions}):", extensions=" ".join(FORMATS))]
        return Prompt(self.language, [problem, *lines] if problem else lines, name)

    async def save(self, app: App[None], grid: Grid, name: str | None) -> bool:
        """Goes on from the reply to the first `prompt`, and asks until the map is saved or the user gives up."""
        while name:
            problem = None
            try:
                if await self._try(app, grid, name if os.path.splitext(name)[1] else f"{name}.txt"):
                    return True
            except (ValueError, OSError) as error:  # a name that the system refuses must not cost the edits
                problem = str(error)
            name = await app.push_screen_wait(self.prompt(name, problem))
        return False

    async def _try(self, app: App[None], grid: Grid, name: str) -> bool:
        language, path = self.language, os.path.expanduser(name)
        format = FORMATS.get(os.path.splitext(name)[1].lower())
        if format is None:
            raise RoguePathError(language.say("A map is not saved under that extension."))
        self.files.check(path)
        warnings = _losses(language, grid, format)
        if os.path.lexists(path):
            warnings.append(language.say("{name} exists, and will be replaced.", name=name))
        labels = {"y": language.say("save"), "n": language.say("another name")}
        if warnings and await app.push_screen_wait(KeyQuestion(warnings, labels)) != "y":
            return False
        self.files.write(path, format.write(grid) if format is not DRAWN else self._as_text(grid))
        self.name = name
        self.saved.append(name)
        return True

    def _as_text(self, grid: Grid) -> bytes:
        return "".join(line + "\n" for line in text_lines(ShowReport("", grid), self.display)).encode()


def _losses(language: Language, grid: Grid, format: Format) -> list[str]:
    lost = format.loses(grid)
    return [language.say("This kind of file cannot hold {things}.", things="; ".join(lost))] if lost else []
