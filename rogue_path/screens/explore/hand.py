"""The tool in hand, and what it does as the cursor moves."""

from rogue_path.grid import COMPASS, FLOOR, GAP, Grid, Point
from rogue_path.rules import Rules
from rogue_path.screens.explore.sketch import TERRAIN_BY_TOOL, Sketch, Tool


class Hand:
    def __init__(self, sketch: Sketch) -> None:
        self.sketch = sketch
        self.tool = Tool.WALL
        self.held: Tool | None = None
        """The tool that acts on each cell that the cursor passes. With the mouse, it may differ from `tool`."""

    def use(self, tool: Tool, points: list[Point], rules: Rules) -> bool:
        """Paint the points, or put a marker or an Ice Wall on the last. False if the last cannot take the tool."""
        sketch, last = self.sketch, points[-1]
        if tool in TERRAIN_BY_TOOL:
            sketch.paint(TERRAIN_BY_TOOL[tool], points)
            return tool is Tool.FLOOR or not sketch.is_taken(last)
        if tool is Tool.ICE:
            facing = facing_towards(sketch.terrain, sketch.markers.start, last)
            sketch.paint(GAP, sketch.terrain.under_ice_wall((*last, facing)))
            return True
        walked = rules.applied_to(sketch.terrain)
        if walked.cells[walked.cell(last)] == FLOOR:
            sketch.put(tool, last)
        return sketch.markers.tool_at(last) is tool

    def tool_for_press(self, point: Point) -> Tool:
        """A press picks up a marker, and one on the tool's own paint rubs it out."""
        grid = self.sketch.terrain
        is_own_paint = TERRAIN_BY_TOOL.get(self.tool) == grid.cells[grid.cell(point)]
        return self.sketch.markers.tool_at(point) or (Tool.FLOOR if is_own_paint else self.tool)

    def let_go(self) -> None:
        self.held = None
        self.sketch.end_stroke()


def facing_towards(grid: Grid, caster: Point, target: Point) -> str:
    """As on rAthena: straight if the target is three times as far one way as the other, and east on oneself."""
    (column, row), (to_column, to_row) = grid.position(caster), grid.position(target)
    across, down = to_column - column, to_row - row
    tie = 1 if across >= 0 else 0  # exactly three times is straight only sideways to the east, and upright to the west
    if abs(across) + tie > 3 * abs(down):
        return "E" if across >= 0 else "W"
    is_upright = abs(down) + 1 - tie > 3 * abs(across)
    step = 0 if is_upright else across // abs(across), down // abs(down)
    return next(way for way in COMPASS if COMPASS[way] == step)


def line_between(start: Point, end: Point) -> list[Point]:
    """The points from `start` to `end` by straight steps, so that a quick drag leaves no hole between corners."""
    (x, y), across, down = start, end[0] - start[0], end[1] - start[1]
    east, south = (1 if across > 0 else -1), (1 if down > 0 else -1)
    steps = abs(across) + abs(down)
    sideways = [round(step * abs(across) / max(steps, 1)) for step in range(steps + 1)]
    return [(x + east * columns, y + south * (step - columns)) for step, columns in enumerate(sideways)]
