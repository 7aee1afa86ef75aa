"""What most reports share: one drawn map, and a record that begins with the map's name and ends with the rules."""

from abc import abstractmethod
from collections.abc import Iterable
from typing import ClassVar, Generic, TypeVar

from rogue_path.rules import Rules
from rogue_path.views.display import Display
from rogue_path.views.locale import Language
from rogue_path.views.report import Picture, Record, Report
from rogue_path.views.reports import rules
from rogue_path.views.scene.blocks import Block, Scene

Result = TypeVar("Result")


class SceneReport(Report):
    """The report of a result that is one drawn map and one record."""

    pictures: ClassVar[tuple[Picture, ...]] = (Picture.STILL,)

    @abstractmethod
    def scene(self, language: Language) -> Scene: ...

    @abstractmethod
    def record(self) -> Record: ...

    def text(self, display: Display) -> Iterable[Block]:
        return [self.scene(display.language)]

    def records(self) -> Iterable[Record]:
        return [self.record()]

    def still(self, language: Language) -> Scene:
        return self.scene(language)


class ResultReport(SceneReport, Generic[Result]):
    """The report of what the library has `found` on the map called `name`."""

    def __init__(self, name: str, found: Result) -> None:
        self.name = name
        self.found = found


class LoneScene(SceneReport):
    """A scene that is made already, and is only to be drawn."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene

    def scene(self, language: Language) -> Scene:
        return self._scene

    def record(self) -> Record:
        return {}


def map_record(name: str, in_force: Rules, /, **fields: object) -> Record:
    return {"map": name, **fields, **rules.field(in_force)}
