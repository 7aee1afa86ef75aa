"""Pictures that no command draws: an array over the map, a field of view, next steps, and a fit's observations."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from rogue_path.analysis.fit.result import Fit
from rogue_path.analysis.sight import FieldOfView
from rogue_path.area import Area
from rogue_path.errors import MapError
from rogue_path.grid import FLOOR, GAP, WALL, Grid
from rogue_path.pathfinding.points import Points, cells_of
from rogue_path.views.locale import Language
from rogue_path.views.reports import rules
from rogue_path.views.reports.fit import how_many_explained
from rogue_path.views.scene import heat, marks
from rogue_path.views.scene.blocks import Scene
from rogue_path.views.scene.board import Board
from rogue_path.views.scene.key import map_key, present
from rogue_path.wording import xy

VIEW_MARGIN = 3
SEEN_WALL = marks.WALL._replace(fill="#8a6a14", shape="speck", ink=marks.IN_SIGHT.fill)
SEEN_GAP = marks.GAP._replace(fill=marks.IN_SIGHT.fill)
STEPPING = marks.MONSTER_TRAIL._replace(shape=None)


def array_scene(language: Language, grid: Grid, array: NDArray[Any]) -> Scene:
    """Booleans mark cells. Whole numbers shade the floor, but for those below 0, which stand for no answer."""
    if array.shape != (grid.height, grid.width) or array.dtype.kind not in "biu":
        raise MapError(
            f"this array has the shape {array.shape} and holds {array.dtype}; "
            f"give booleans or whole numbers, indexed [y, x], of the shape {grid.height, grid.width}"
        )
    board, values = Board(grid), grid.by_coordinates(array).flatten()  # turning the rows over twice puts them back
    if values.dtype.kind == "b":
        area = Area(grid, grid.box, values.tobytes())
        board.put_area(marks.IN_SIGHT, area)
        key, count = [(marks.IN_SIGHT, language.say("marked"))], area.count
    else:
        shown = (values >= 0) & (np.frombuffer(grid.cells, np.uint8) == FLOOR)
        bands = heat.divide(int(values[shown].min()), int(values[shown].max())) if shown.any() else []
        key, count = heat.shade_cells(board, values, bands, str), int(shown.sum())
        heat.write_numbers(board, values, shown, language.say("value"))
    return Scene(board, language.say_counted("{count} cell", "{count} cells", count), key + map_key(language, board))


def view_scene(language: Language, view: FieldOfView) -> Scene:
    grid = view.grid
    board = Board(grid, grid.worth_drawing(view.bounds, VIEW_MARGIN))
    board.put_area(marks.IN_SIGHT, view)
    for terrain, mark in ((WALL, SEEN_WALL), (GAP, SEEN_GAP)):
        board.put(mark, (cell for cell in view.cell_numbers() if grid.cells[cell] == terrain))
    board.put_markers(view.start)
    key = [
        (marks.IN_SIGHT, language.say("in sight")),
        (SEEN_WALL, language.say("wall in sight")),
        (SEEN_GAP, language.say("gap in sight")),
    ]
    title = language.say("In sight from {start}", start=xy(view.start))
    count = language.say_counted("{count} cell", "{count} cells", view.count)
    return Scene(board, title, present(key, [board]) + map_key(language, board), [count])


def steps_scene(language: Language, grid: Grid, starts: Points, steps: Points) -> Scene:
    """Draw each start with its index and an arrow, and mark the cell that it steps to."""
    origins, targets = (cells_of(grid, each, "point", on_floor=False, takes_mask=False) for each in (starts, steps))
    if len(origins) != len(targets):
        raise MapError("the starts and the steps differ in number; give (starts, next_steps(grid, starts, goals))")
    board = Board(grid)
    board.put(marks.ROUTE, targets)
    board.put(STEPPING, origins)
    moves = [(origin, target) for origin, target in zip(origins, targets, strict=True) if origin != target]
    board.arrows = {origin: board.heading(origin, target) for origin, target in moves}
    board.numbers = {origin: str(index) for index, origin in enumerate(origins)}
    board.number_width, board.number_name = len(str(len(origins))), language.say("start")
    key = [(STEPPING, language.say("start")), (marks.ROUTE, language.say("next step"))]
    title = language.say_counted("{count} step", "{count} steps", len(moves))
    return Scene(board, title, present(key, [board]) + map_key(language, board))


def fit_scene(language: Language, grid: Grid, fit: Fit) -> Scene:
    """Draw each observation at its goal."""
    board = Board(fit.rules.applied_to(grid))
    board.put_points(marks.START, (seen.start for seen in fit.observations))
    board.put_points(marks.REACHED, (seen.goal for seen in fit.observations if seen.walks))
    board.put_points(marks.UNREACHED, (seen.goal for seen in fit.observations if not seen.walks))
    board.ringed = [grid.cell(seen.goal) for seen in fit.unexplained]
    key = [
        (marks.REACHED, language.say("seen to walk")),
        (marks.UNREACHED, language.say("seen to be refused")),
        (marks.RING, language.say("not explained")),
    ]
    title = how_many_explained(language, fit)
    return Scene(board, title, key + map_key(language, board), rules.notes(language, fit.rules))
