"""Teleport spots: where an attack leaves a monster unable to strike back."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from rogue_path.area import Area
from rogue_path.errors import Argument, RoguePathError, require_whole
from rogue_path.grid import FLOOR, MAX_SIDE, Grid, Point
from rogue_path.pathfinding.pool import Loan
from rogue_path.pathfinding.spotter import Ranges, SpotChecker, attack_outline
from rogue_path.pathfinding.tiler import Spotter
from rogue_path.rules import Rules, RulesLike, in_force
from rogue_path.wording import phrase

if TYPE_CHECKING:
    from rogue_path.server.mobs.mob import Mob

ATTACK_RANGE = 9
MONSTER_RANGE = 1
_HOW_TO_GIVE_A_MONSTER = phrase(
    "give {monster} or {attacker}, or mark exactly one monster with M",
    monster=Argument("monster=(x, y)", "--monster X,Y"),
    attacker=Argument("attacker=(x, y)", "--attacker X,Y"),
)


@dataclass(frozen=True)
class Spots(Area):
    """The spots are the attacker's cells if `monster` is given, or the monster's if `attacker` is; never both."""

    rules: Rules = field(repr=False)
    attack_range: int
    monster: Point | None
    attacker: Point | None
    teleports: Area = field(repr=False)
    """The spots where a hit makes the monster teleport. Without a `mob`, that is all of them."""
    can_teleport: bool = field(default=False, repr=False)
    """Whether the monster would teleport if it had a spot."""

    @property
    def teleport_cells(self) -> list[Point]:
        return self.teleports.cells

    @property
    def outcome(self) -> str:
        return "teleports" if self.teleports.count or (self.can_teleport and not self.count) else "defenceless"


def checked_ranges(attack_range: int, monster_range: int) -> Ranges:
    """Check both ranges, and cut them to twice MAX_SIDE, since no two cells are that far apart."""
    return Ranges(
        min(require_whole("the attack range", attack_range, 1), 2 * MAX_SIDE),
        min(require_whole("the monster's range", monster_range, 1), 2 * MAX_SIDE),
    )


def walk_and_range(rules: Rules, monster_range: int | None, mob: Mob | None) -> tuple[Rules, int]:
    """The rules that a monster goes after an attacker by, and how far it strikes."""
    if mob is None:
        return rules, MONSTER_RANGE if monster_range is None else monster_range
    if monster_range is not None:
        raise RoguePathError("give mob or monster_range, not both")
    if isinstance(mob, str | int):
        raise RoguePathError(f"mob must be a monster, as from load_mob(server, {mob!r})")
    # A search with room for its start alone goes nowhere.
    return rules if mob.can_move else rules.changed(max_nodes=1), mob.attack_range


def teleport_walk(grid: Grid, rules: Rules, mob: Mob | None) -> Rules | None:
    """The rules whose spots are those where a hit makes the monster teleport, or None if it never does.

    A monster that cannot move still tests for a path, and stays if it finds one.
    """
    if mob is None:
        return rules
    if not mob.teleports_on(grid):
        return None
    return walk_and_range(rules, None, mob)[0] if mob.needs_no_path_test else rules


def spots(
    grid: Grid,
    monster: Point | None = None,
    rules: RulesLike | None = None,
    *,
    attacker: Point | None = None,
    attack_range: int = ATTACK_RANGE,
    monster_range: int | None = None,
    mob: Mob | None = None,
) -> Spots:
    """The cells from which the monster cannot return a hit; or with `attacker`, where a monster would have to stand.

    A spot is in range and in sight, and outside the monster's own range; and the monster cannot walk to where it aims.
    `mob` gives a server's monster its own range, in place of `monster_range` (1), and says whether it walks at all,
    and in which of the spots it teleports.

    >>> rogue_path.spots(rogue_path.parse("M.~..."), attack_range=4).cells
    [(3, 0), (4, 0), (5, 0)]
    """
    if monster is not None and attacker is not None:
        raise RoguePathError("give monster or attacker, not both")
    grid, rules = in_force(grid, rules)
    walk, monster_range = walk_and_range(rules, monster_range, mob)
    ranges = checked_ranges(attack_range, monster_range)
    if attacker is not None:
        centre = grid.floor_cell(attacker, "attacker")
        find, attacker = _victims, grid.point(centre)
    else:
        marked = grid.only_monster if grid.monsters else grid.start
        centre = grid.cell(grid.choose(monster, [marked], phrase("single monster"), _HOW_TO_GIVE_A_MONSTER), "monster")
        find, monster = _attackers, grid.point(centre)
    found = teleports = find(grid, walk, ranges, centre)
    if (tested := teleport_walk(grid, rules, mob)) != walk:
        teleports = find(grid, tested, ranges, centre) if tested else found.emptied()
    return Spots(
        grid, found.window, found.flags, rules, ranges.attack, monster, attacker, teleports, tested is not None
    )


def _attackers(grid: Grid, rules: Rules, ranges: Ranges, centre: int) -> Area:
    with Loan(Spotter, grid, rules, ranges) as spotter:
        return Area(grid, *spotter.spots(centre))


def _victims(grid: Grid, rules: Rules, ranges: Ranges, centre: int) -> Area:
    checker = SpotChecker(grid, rules, ranges)
    window = grid.around([centre], attack_outline(rules, ranges.attack)[0])
    flags = bytes(grid.cells[cell] == FLOOR and checker.is_spot(centre, cell) for cell in grid.cells_in(window))
    return Area(grid, window, flags)
