"""The errors for a start, a goal or another point that is off the map, off the floor, or missing."""

from rogue_path.errors import Argument, MapError, NoMarkerError, Words, sentences
from rogue_path.grid import FLOOR, GAP, Grid, Point
from rogue_path.wording import phrase

_ROLES = {"start": phrase("start"), "goal": phrase("goal"), "player": phrase("player"), "monster": phrase("monster")}
_HOW_TO_GIVE = {
    role: phrase("mark one with {symbols}, or give {argument}", symbols=symbols, argument=Argument(keyword, option))
    for role, symbols, keyword, option in (
        ("start", phrase("{one} or {other}", one="☆", other="S"), "start=(x, y)", "--start X,Y"),
        ("goal", phrase("{one} or {other}", one="★", other="G"), "goal=(x, y)", "--goal X,Y"),
        ("player", "@", "player=(x, y)", "--player X,Y"),
        ("monster", "M", "monsters=", "--monster"),
    )
}
_ARRAY_ADVICE = (
    "Grid.from_array takes 0 or True for floor; if 1 is the floor in your array, as in tcod, use Grid.from_costs"
)


def role_in_words(role: Words) -> Words:
    """The name of a marker, such as "start", in a form that can be translated."""
    return _ROLES.get(role, role) if isinstance(role, str) else role


def unmarked(role: Words, remedy: Words) -> NoMarkerError:
    remedy = remedy or _HOW_TO_GIVE[str(role)]
    return NoMarkerError(phrase("the map has no {role}; {remedy}", role=role_in_words(role), remedy=remedy))


def off_the_map(grid: Grid, point: Point, role: str) -> MapError:
    (x0, y0), (x1, y1) = grid.corners(grid.box)
    problem = phrase(
        "the {role} {point} is off the map; choose x from {x0} to {x1} and y from {y0} to {y1}",
        role=role_in_words(role), point=tuple(point), x0=x0, x1=x1, y0=min(y0, y1), y1=max(y0, y1),
    )  # fmt: skip
    return MapError(problem)


def off_the_floor(grid: Grid, cell: int, role: str) -> MapError:
    point, is_gap = grid.point(cell), grid.cells[cell] == GAP
    terrain = phrase("a gap") if is_gap else phrase("a wall")
    if grid.has_dead_edge and (cell < grid.width or cell % grid.width == grid.width - 1):
        terrain = phrase("the map's top or right edge, which the game does not walk on")
    who = role_in_words(role)
    problem: Words = phrase(
        "the {role} {point} is on {terrain}; choose a floor cell", role=who, point=point, terrain=terrain
    )
    if nearest := grid.nearest(point, FLOOR, grid.cells, grid.box):
        problem = sentences(problem, phrase("The nearest is {point}", point=nearest))
    may_be_an_array = not (is_gap or grid.costs or grid.has_dead_edge or grid.start or grid.goal or grid.player)
    error = MapError(Argument(f"{problem}. {_ARRAY_ADVICE}", problem) if may_be_an_array else problem)
    error.point = point
    return error
