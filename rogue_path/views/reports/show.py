"""A map by itself: drawn, counted, or converted."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from rogue_path.formats.losses import under_markers
from rogue_path.formats.registry import DRAWN, WRITTEN
from rogue_path.formats.surface import water_of
from rogue_path.grid import Grid
from rogue_path.pathfinding import terrain
from rogue_path.views.locale import Language
from rogue_path.views.report import Record, attributes
from rogue_path.views.reports.common import SceneReport
from rogue_path.views.scene import marks
from rogue_path.views.scene.blocks import Scene
from rogue_path.views.scene.board import Board
from rogue_path.views.scene.key import Key, map_key

if TYPE_CHECKING:
    from rogue_path.views.reports.map_scripts import MapScriptsView


@dataclass
class ShowReport(SceneReport):
    name: str
    grid: Grid
    cut_from: Grid | None = None
    scripts: MapScriptsView | None = None

    exports = tuple(WRITTEN)
    is_the_map = True

    def record(self) -> Record:
        grid = self.grid
        return {
            "map": self.name,
            "width": grid.width,
            "height": grid.height,
            "floor": grid.floor_count,
            "water": water_of(grid).count(1),
            "regions": terrain.regions(grid).total,
            **attributes(grid, "top_left", "y_up", "start", "goal", "player", "monsters"),
            **({"scripts": list(self.scripts.records())} if self.scripts else {}),
        }

    def still(self, language: Language) -> Scene:
        return self.scene(language, is_picture=True)

    def scene(self, language: Language, is_picture: bool = False) -> Scene:
        grid = self.grid
        board = Board(grid)
        board.whole_map = self.cut_from or grid
        observed: Key = []
        if grid.marks:
            # In the order of their values in `grid.marks`.
            observed = [(marks.REACHED, language.say("reached")), (marks.UNREACHED, language.say("not reached"))]
        for value, (mark, _) in enumerate(observed, 1):
            board.put_where(mark, grid.marks, value)
        board.put_markers(grid.start)
        title = language.say(
            "Size {width}x{height}, {floor}, {regions}",
            width=grid.width,
            height=grid.height,
            floor=language.say_counted("{count} floor cell", "{count} floor cells", grid.floor_count),
            regions=language.say_counted("{count} region", "{count} regions", terrain.regions(grid).total),
        )
        water = water_of(grid).count(1)
        notes = [language.say("Water covers {water} of the floor cells.", water=water)] if water else []
        if not self.scripts:
            return Scene(board, title, observed + map_key(language, board), notes)
        key = self.scripts.mark(board, language, is_picture) + map_key(language, board)
        if not (is_picture and (listed := self.scripts.listed(language))):
            return Scene(board, title, key, self.scripts.lines(language))
        scene = Scene(board, title, key)
        scene.places = language.say("What the scripts put here"), listed
        return scene

    def export(self, extension: str, language: Language) -> bytes:
        return WRITTEN[extension].write(self.grid)

    def loss_in(self, extension: str) -> str | None:
        """A sentence on what a file of this kind would lose of the map, if it would be read back and lose anything."""
        format = DRAWN if f".{extension}" in DRAWN.extensions else WRITTEN.get(extension)
        lost = format.loses(self.grid) if format else []
        return f"{self.name}: a .{extension} file cannot hold {'; '.join(lost)}" if lost else None

    def hidden_in_print(self) -> str | None:
        """A sentence on what the markers cover, if anything, since a printout may be saved and read back."""
        hidden = under_markers(self.grid, DRAWN.holds)
        return f"{self.name}: the printed map cannot hold {'; '.join(hidden)}" if hidden else None
