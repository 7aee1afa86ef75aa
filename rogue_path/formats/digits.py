"""What is taken for granted in a grid of numbers. Many programs write 1 for floor, and 2 or 3 for other terrain."""

from rogue_path.errors import Argument, MapError, Words, argument, sentences
from rogue_path.formats.reading import Reading
from rogue_path.formats.text.legend import Legend, legend_argument
from rogue_path.grid import FLOOR, WALL, Grid
from rogue_path.wording import phrase

_MOST_ASSUMED_MONSTERS = 4
"""Past this many, a digit that also outnumbers the walls is more likely terrain than monsters."""
_MEANINGS = {
    "wall": phrase("wall"),
    "floor": phrase("floor"),
    "gap": phrase("gap"),
    "player": phrase("the player"),
    "monster": phrase("a monster"),
}


def are_monsters_in_doubt(grid: Grid, may_be_saved: bool) -> bool:
    """Whether the monsters of a grid of digits may be terrain. `may_be_saved` says that it is a CSV like `show`'s.

    A saved map has a player, and its monsters stand apart on mostly empty floor, where terrain would run in lines.
    """
    monsters = set(grid.monsters)
    if len(monsters) <= _MOST_ASSUMED_MONSTERS or len(monsters) <= grid.cells.count(WALL):
        return False
    if not (may_be_saved and grid.player) or 2 * len(monsters) >= grid.floor_count:
        return True
    return any({(x - 1, y), (x + 1, y)} <= monsters or {(x, y - 1), (x, y + 1)} <= monsters for x, y in monsters)


def with_assumptions(
    reading: Reading, assumed: Legend, given: Legend, is_stated: bool, may_be_saved: bool = False
) -> Reading:
    """Add notes of the meanings that were `assumed` for digits that occur, and that the legend `given` does not name.

    There are no notes if the user named the format, which `is_stated` says.
    """
    grid = reading.grid
    terrain = {digit: meaning for digit, meaning in assumed.items() if digit in "01"}
    others = {digit: meaning for digit, meaning in assumed.items() if digit not in "01"}
    if terrain and given.keys().isdisjoint("01"):
        inverted = legend_argument(given | {"0": "wall", "1": "floor"})
        remedy = phrase("If 1 is the floor in this map, give {legend}", legend=inverted)
        doubt = "" if is_stated or _is_walled_in(grid) else sentences(_taken_for(terrain), remedy)
        reading = reading._replace(doubt=doubt, wall_remedy=remedy)
    if is_stated or not others:
        return reading
    if others.get("3") == "monster" and are_monsters_in_doubt(grid, may_be_saved):
        problem = phrase(
            "3 would be {several} monsters, more than the map has walls. If it is wall, give {as_wall}; "
            "if they are monsters, give {as_monsters}",
            several=len(grid.monsters),
            as_wall=legend_argument(given | {"3": "wall"}),
            as_monsters=Argument("format='digits'", "--input-format digits"),
        )
        raise MapError(problem, *reading.place_in_file(grid.monsters[0]))
    remedy = phrase("If that is wrong, give the meanings with {legend}", legend=argument("legend"))
    return reading._replace(notes=(*reading.notes, sentences(_taken_for(others), remedy)))


def _taken_for(assumed: Legend) -> Words:
    (digit, meaning), *more = assumed.items()
    if not more:
        return phrase("{digit} was taken for {meaning}", digit=digit, meaning=_MEANINGS[meaning])
    ((other, other_meaning),) = more
    return phrase(
        "{digit} was taken for {meaning} and {other} for {other_meaning}",
        digit=digit,
        meaning=_MEANINGS[meaning],
        other=other,
        other_meaning=_MEANINGS[other_meaning],
    )


def _is_walled_in(grid: Grid) -> bool:
    cells, width = grid.cells, grid.width
    border = cells[:width] + cells[-width:] + cells[::width] + cells[width - 1 :: width]
    return border.count(WALL) == len(border) and FLOOR in cells
