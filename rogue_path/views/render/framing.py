"""What makes a scene a picture that stands alone: its heading, its crop, and a key to only what it shows."""

from collections.abc import Callable, Iterable, Sequence
from copy import copy
from dataclasses import dataclass, replace

from rogue_path.grid import Box
from rogue_path.views.locale import Language
from rogue_path.views.report import Report
from rogue_path.views.safe import printable
from rogue_path.views.scene import marks
from rogue_path.views.scene.blocks import Panels, Scene
from rogue_path.views.scene.board import Board
from rogue_path.views.scene.crop import cropped
from rogue_path.views.scene.key import Key, map_key, present

LONGEST_RUN_MILLISECONDS = 20_000
QUICKEST_FRAME_MILLISECONDS = 20


@dataclass(frozen=True)
class Framing:
    language: Language = Language.ENGLISH
    heading: str = ""
    """The line above the scene's own title."""
    said: Sequence[str] = ()
    """The notes that the heading makes needless."""
    crop: Box | None = None
    frame_milliseconds: int | None = None
    font: str | None = None
    told: Sequence[str] = ()
    """What the terminal says beside the result, such as the account of what was left out. Pictures repeat it."""

    def pace(self, usual: int, frames: int) -> int:
        """The milliseconds that a frame lasts. Unless the user chose them, a long run is played faster than `usual`."""
        fitting = min(usual, LONGEST_RUN_MILLISECONDS // frames)
        return self.frame_milliseconds or max(fitting, QUICKEST_FRAME_MILLISECONDS)

    def told_besides(self, notes: Iterable[str]) -> list[str]:
        """The lines of `told` that are not among these notes already."""
        known = set(notes)
        return [line for line in dict.fromkeys(map(printable, self.told)) if line not in known]

    def for_letters(self, can_draw: Callable[[str], bool]) -> "Framing":
        """This framing with escapes in the lines of `told` that no font can draw, so that the picture is still made."""
        told = [line if can_draw(line) else line.encode("ascii", "backslashreplace").decode() for line in self.told]
        return replace(self, told=told)

    def scene(self, scene: Scene) -> Scene:
        framed = copy(scene)
        framed.board = cropped(scene.board, self.crop) if self.crop else scene.board
        framed.title = printable(scene.title)
        framed.key = [(mark, printable(label)) for mark, label in self._key(scene, framed.board)]
        framed.notes = self._notes(scene.notes)
        return framed

    def _notes(self, notes: Iterable[str]) -> list[str]:
        return [printable(note) for note in notes if note not in self.said]

    def _key(self, scene: Scene, board: Board) -> Key:
        """The scene's key, with the map's triggers, and with any terrain that only the crop brings into view."""
        more = map_key(self.language, board) if self.crop else []
        if board.grid.fixtures:
            more.append((marks.TRIGGER, self.language.say("a warp's trigger")))
        known = dict(scene.key)
        return scene.key + [(mark, label) for mark, label in more if mark not in known]

    def panels(self, picture: Scene | Panels) -> Panels:
        """A lone scene becomes one panel, with no title or notes of its own. The first panel has the key to all."""
        scenes = [self.scene(scene) for scene in (picture.scenes if isinstance(picture, Panels) else [picture])]
        if isinstance(picture, Scene):
            scenes[0].title, scenes[0].notes = "", []
        if scenes:
            scenes[0].key = list(dict.fromkeys(entry for scene in scenes for entry in scene.key))
        return Panels(printable(picture.title), scenes, picture.step, self._notes(picture.notes))

    def still(self, report: Report) -> Panels:
        """The report's still picture, with a key to only what it shows."""
        panels = self.panels(report.still(self.language))
        for first in panels.scenes[:1]:
            first.key = present(first.key, [scene.board for scene in panels.scenes])
        return panels
