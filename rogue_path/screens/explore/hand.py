"""The tool in hand, and what it does as the cursor moves."""

from rogue_path.edits import under_ice_wall
from rogue_path.errors import MapError, Words
from rogue_path.grid import FLOOR, GAP, Point
from rogue_path.rules import Rules
from rogue_path.screens.explore.sketch import TERRAIN_BY_TOOL, Sketch, Tool
from rogue_path.wording import phrase

_NEEDS_OWN_CELL = phrase("A marker needs a floor cell to itself.")


class Hand:
    def __init__(self, sketch: Sketch) -> None:
        self.sketch = sketch
        self.tool = Tool.WALL
        self.held: Tool | None = None
        """The tool that acts on each cell that the cursor passes. With the mouse, it may differ from `tool`."""

    def use(self, tool: Tool, points: list[Point], rules: Rules) -> Words:
        """Paint the points, or put a marker or an Ice Wall on the last. If the last cannot take it, give the reason."""
        sketch, last = self.sketch, points[-1]
        if tool in TERRAIN_BY_TOOL:
            sketch.paint(TERRAIN_BY_TOOL[tool], points)
            return "" if tool is Tool.FLOOR or not sketch.is_taken(last) else _NEEDS_OWN_CELL
        if tool is Tool.ICE:
            return self._cast_ice_wall(last, rules)
        walked = rules.applied_to(sketch.terrain)
        if walked.cells[walked.cell(last)] == FLOOR:
            sketch.put(tool, last)
        return "" if sketch.markers.tool_at(last) is tool else _NEEDS_OWN_CELL

    def _cast_ice_wall(self, middle: Point, rules: Rules) -> Words:
        sketch = self.sketch
        server = "hercules" if rules.east_end_blocks else "rathena"  # only Hercules' rules have that key on
        try:
            sketch.paint(GAP, under_ice_wall(sketch.terrain, (*middle, *sketch.markers.start), server))
        except MapError as error:
            return error.words
        return ""

    def tool_for_press(self, point: Point) -> Tool:
        """A press picks up a marker, and one on the tool's own paint rubs it out."""
        grid = self.sketch.terrain
        is_own_paint = TERRAIN_BY_TOOL.get(self.tool) == grid.cells[grid.cell(point)]
        return self.sketch.markers.tool_at(point) or (Tool.FLOOR if is_own_paint else self.tool)

    def let_go(self) -> None:
        self.held = None
        self.sketch.end_stroke()


def line_between(start: Point, end: Point) -> list[Point]:
    """The points from `start` to `end` by straight steps, so that a quick drag leaves no hole between corners."""
    (x, y), across, down = start, end[0] - start[0], end[1] - start[1]
    east, south = (1 if across > 0 else -1), (1 if down > 0 else -1)
    steps = abs(across) + abs(down)
    sideways = [round(step * abs(across) / max(steps, 1)) for step in range(steps + 1)]
    return [(x + east * columns, y + south * (step - columns)) for step, columns in enumerate(sideways)]
