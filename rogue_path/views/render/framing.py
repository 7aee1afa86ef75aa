"""What makes a scene a picture that stands alone: its heading, its crop, and a key to only what it shows."""

from collections.abc import Sequence
from dataclasses import dataclass

from rogue_path.grid import Box
from rogue_path.views.locale import Language
from rogue_path.views.report import Report
from rogue_path.views.safe import printable
from rogue_path.views.scene.blocks import Panels, Scene
from rogue_path.views.scene.crop import cropped
from rogue_path.views.scene.key import present


@dataclass(frozen=True)
class Framing:
    language: Language = Language.ENGLISH
    heading: str = ""
    """Above the scene's own title."""
    said: Sequence[str] = ()
    """The notes that the heading makes needless."""
    crop: Box | None = None
    frame_milliseconds: int | None = None
    font: str | None = None

    def scene(self, scene: Scene) -> Scene:
        board = cropped(scene.board, self.crop) if self.crop else scene.board
        key = [(mark, printable(label)) for mark, label in scene.key]
        notes = [printable(note) for note in scene.notes if note not in self.said]
        return Scene(board, printable(scene.title), key, notes, scene.numbers_note)

    def still(self, report: Report) -> Panels:
        """A lone scene becomes one panel with no title of its own. The first panel gets the key to them all."""
        still = report.still(self.language)
        scenes = [self.scene(scene) for scene in (still.scenes if isinstance(still, Panels) else [still])]
        if isinstance(still, Scene):
            scenes[0].title = ""
        if scenes:
            key = list(dict.fromkeys(entry for scene in scenes for entry in scene.key))
            scenes[0].key = present(key, [scene.board for scene in scenes])
        return Panels(printable(still.title), scenes)
