"""Saving the sketch, or a picture of it: the name, the questions, and the bytes."""

import os
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Generic, Protocol, TypeVar

from textual.app import App

from rogue_path.errors import RoguePathError
from rogue_path.files import write_whole
from rogue_path.formats.registry import DRAWN, WRITTEN
from rogue_path.grid import Grid
from rogue_path.screens.dialogs import KeyQuestion, Prompt
from rogue_path.views.display import Display
from rogue_path.views.render.framing import Framing
from rogue_path.views.render.lines import text_lines
from rogue_path.views.render.media import MEDIA, file_kinds
from rogue_path.views.reports.common import LoneScene
from rogue_path.views.reports.show import ShowReport
from rogue_path.views.scene.blocks import Scene

FORMATS = {".txt": DRAWN, **{f".{extension}": format for extension, format in WRITTEN.items()}}

Content = TypeVar("Content")


class Files(Protocol):
    def check(self, path: str, is_the_map: bool) -> None:
        """Raise a RoguePathError for a path where nothing may be saved. Only the map may replace its own file."""


class Saver(ABC, Generic[Content]):
    extensions: Sequence[str]
    """The extensions that can be saved. A name without one gets the first."""

    def __init__(self, display: Display, files: Files, name: str) -> None:
        self.display = display.in_a_file()
        self.language = display.language
        self.files = files
        self.name = name
        """The file name that the next prompt offers."""
        self.saved: list[str] = []

    @abstractmethod
    def question(self) -> str: ...

    @abstractmethod
    def file_of(self, content: Content, extension: str) -> tuple[bytes, Sequence[str]]:
        """The bytes of the file, and the things that this kind of file cannot hold."""

    def prompt(self, name: str, problem: str | None = None) -> Prompt:
        return Prompt(self.language, [problem, self.question()] if problem else [self.question()], name)

    async def save(self, app: App[None], content: Content, name: str | None) -> bool:
        """Save under `name`, the reply to the first `prompt`. Ask again until that works or the user gives up."""
        while name:
            problem = None
            try:
                if await self._try(app, content, name if os.path.splitext(name)[1] else name + self.extensions[0]):
                    return True
            except RoguePathError as error:
                problem = error.for_command_line(self.language)
            except (ValueError, OSError) as error:  # a name that the system refuses must not cost the edits
                problem = str(error)
            name = await app.push_screen_wait(self.prompt(name, problem))
        return False

    async def _try(self, app: App[None], content: Content, name: str) -> bool:
        language, path = self.language, os.path.expanduser(name)
        data, lost = self.file_of(content, os.path.splitext(name)[1].lower())
        self.files.check(path, is_the_map=isinstance(content, Grid))
        warnings = [language.say("This kind of file cannot hold {things}.", things="; ".join(lost))] if lost else []
        if os.path.lexists(path):
            warnings.append(language.say("{name} exists, and will be replaced.", name=name))
        labels = {"y": language.say("save"), "n": language.say("another name")}
        if warnings and await app.push_screen_wait(KeyQuestion(warnings, labels)) != "y":
            return False
        write_whole(path, data)
        self.name = name
        self.saved.append(name)
        return True


class MapSaver(Saver[Grid]):
    extensions = tuple(FORMATS)

    def question(self) -> str:
        return self.language.say("Save the map as ({extensions}):", extensions=" ".join(self.extensions))

    def file_of(self, content: Grid, extension: str) -> tuple[bytes, Sequence[str]]:
        format = FORMATS.get(extension)
        if format is None:
            raise RoguePathError(self.language.say("A map is not saved under that extension."))
        return self._as_text(content) if format is DRAWN else format.write(content), format.loses(content)

    def _as_text(self, grid: Grid) -> bytes:
        return "".join(line + "\n" for line in text_lines(ShowReport("", grid), self.display)).encode()


class PictureSaver(Saver[tuple[str, Scene]]):
    """Saves a heading and a scene as a picture."""

    extensions = tuple(f".{kind}" for kind in file_kinds(LoneScene))

    def question(self) -> str:
        return self.language.say("Save the picture as ({extensions}):", extensions=" ".join(self.extensions))

    def file_of(self, content: tuple[str, Scene], extension: str) -> tuple[bytes, Sequence[str]]:
        if extension not in self.extensions:
            raise RoguePathError(self.language.say("A picture is not saved under that extension."))
        heading, scene = content
        return b"".join(MEDIA[extension[1:]].render(LoneScene(scene), Framing(self.language, heading))), ()
