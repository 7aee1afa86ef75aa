"""Who stands where, and the few things that anyone can do."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from typing import Literal, NamedTuple, Protocol, cast

from rogue_path.grid import FLOOR, Grid, Point
from rogue_path.monsters.choices import Choice, Considered, Method
from rogue_path.monsters.events import CustomEvent, Event, TeleportEvent
from rogue_path.pathfinding import terrain
from rogue_path.pathfinding.plan import DIRECTIONS
from rogue_path.pathfinding.sight import Sight
from rogue_path.pathfinding.spotter import Ranges, SpotChecker
from rogue_path.rules import Rules

PLAYER_HP = 10
MONSTER_HP = 5
# Left, right, up and down: the order in which ties are broken.
WAYS = ("W", "E", "N", "S")
EXIT_BITS = {way: 1 << DIRECTIONS[way] for way in WAYS}


class Landmark(NamedTuple):
    name: Literal["crystal", "lake"]
    at: Point


class KindHooks(Protocol):
    """What a turn asks of a monster's kind. `kinds.Kind` gives each its meaning and its default."""

    def choose_state(self, world: World, monster: Monster) -> str: ...
    def moving_state(self, world: World, monster: Monster) -> str: ...
    def can_attack(self, world: World, monster: Monster) -> bool: ...
    def target(self, world: World, monster: Monster) -> Point | None: ...
    def landmark(self, world: World, monster: Monster) -> Landmark | None: ...
    def move(self, world: World, monster: Monster, target: Point | None) -> None: ...
    def on_hit(self, world: World, monster: Monster) -> bool: ...


class StateHooks(Protocol):
    """What a turn asks of a monster's state. See `states.State`."""

    def enter(self, world: World, monster: Monster) -> None: ...
    def update(self, world: World, monster: Monster) -> None: ...
    def exit(self, world: World, monster: Monster) -> None: ...


@dataclass
class Player:
    at: Point
    hp: int = PLAYER_HP


@dataclass
class Monster:
    number: int
    kind_name: str
    kind: KindHooks
    at: Point
    hp: int = MONSTER_HP
    came_from: Point | None = None
    state_name: str = ""
    state: StateHooks | None = None
    """The state is None only until the chase has placed everyone."""
    choice: Choice | None = None
    """The monster's choice in this turn, if the chase explains itself."""


@dataclass
class World:
    grid: Grid
    rules: Rules
    rng: Random
    player: Player
    attack_range: int
    monster_range: int
    allow_reverse: bool = False
    crystal: Point | None = None
    lake: Point | None = None
    mobs_move: bool = True
    mobs_attack: bool = True
    teleport_walk: Rules | None = None
    """The rules under which a mob that finds no path teleports; None if it never does."""
    monsters: list[Monster] = field(default_factory=list)
    occupied: set[Point] = field(default_factory=set)
    events: list[Event] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._neighbours: dict[Point, list[Point]] = {}
        self._steps: dict[Point, list[Point]] = {}
        self._corners: dict[tuple[int, bool], Point] = {}
        self._corners_from: dict[tuple[Point, bool], Point] = {}

    def __getstate__(self) -> dict[str, object]:
        """Compiled objects cannot be copied, and are made again when they are next needed."""
        return {name: value for name, value in vars(self).items() if name not in ("_sight", "_spot_checker")}

    @cached_property
    def _sight(self) -> Sight:
        return Sight(self.grid)

    @cached_property
    def _spot_checker(self) -> SpotChecker:
        return SpotChecker(self.grid, self.teleport_walk or self.rules, Ranges(self.attack_range, self.monster_range))

    def report(self, type: str, monster: Monster | None, **details: object) -> None:
        """Add an event of your own to this turn. Without a monster, it is the player's."""
        number = None if monster is None else monster.number
        self.events.append(cast(CustomEvent, {"type": type, "monster": number, **details}))

    def neighbours(self, at: Point) -> list[Point]:
        """The four points beside a point, in the order of WAYS, whether or not they are floor."""
        if at not in self._neighbours:
            self._neighbours[at] = [self.grid.beside(at, way) for way in WAYS]
        return self._neighbours[at]

    def steps(self, at: Point) -> list[Point]:
        """The floor to the left, right, above and below, whether or not someone stands there."""
        if at not in self._steps:
            exits = terrain.terrain_of(self.grid).exits()[self.grid.cell(at)]
            self._steps[at] = [self.grid.beside(at, way) for way, bit in EXIT_BITS.items() if exits & bit]
        return self._steps[at]

    def free_steps(self, at: Point) -> list[Point]:
        return [step for step in self.steps(at) if step not in self.occupied]

    def choose(
        self, monster: Monster, steps: Sequence[Point], score: Callable[[Point], float], method: Method = "score"
    ) -> Point | None:
        """The first of the steps with the least score, or for fleeing the greatest. An explanation lists them all."""
        pick = max if method == "flee" else min
        choice = monster.choice
        if choice is None:
            return pick(steps, key=score) if steps else None
        scores = {step: score(step) for step in steps}
        choice.method = method
        choice.considered = [Considered(*each) for each in scores.items()]
        choice.best = pick(scores, key=scores.__getitem__, default=None)
        return choice.best

    def can_see(self, viewer: Point, target: Point, within: int) -> bool:
        near = -within <= viewer[0] - target[0] <= within and -within <= viewer[1] - target[1] <= within
        return near and self._sight.can_see(self.grid.cell(viewer), self.grid.cell(target))

    def can_hit(self, monster: Monster) -> bool:
        """Whether the player has a monster in range and in sight."""
        return self._spot_checker.can_hit(self.grid.cell(self.player.at), self.grid.cell(monster.at))

    def can_strike(self, monster: Monster) -> bool:
        """Whether a monster has the player within `monster_range` and in sight."""
        (x, y), (player_x, player_y) = monster.at, self.player.at
        is_near = max(abs(x - player_x), abs(y - player_y)) <= self.monster_range  # far quicker than finding cells
        return is_near and self._spot_checker.can_strike(self.grid.cell(monster.at), self.grid.cell(self.player.at))

    def finds_path(self, start: Point) -> bool:
        """Whether a monster there would pass its test for a path to the player."""
        return self._spot_checker.finds_path(self.grid.cell(start), self.grid.cell(self.player.at))

    def is_helpless(self, monster: Monster) -> bool:
        """Whether the player stands on a spot, from which the monster can be hit and cannot strike back."""
        return self._spot_checker.is_spot(self.grid.cell(self.player.at), self.grid.cell(monster.at))

    def is_straight_walk(self, start: Point, goal: Point) -> bool:
        """Whether the straight line is floor, and does not only slip between two corners into another region."""
        if not self.grid.is_on_map(goal):  # a user's kind may head anywhere
            return False
        one, other = self.grid.cell(start), self.grid.cell(goal)
        regions = terrain.regions(self.grid).labels
        return regions[one] == regions[other] and self._sight.can_walk(one, other)

    def move(self, who: Player | Monster, to: Point) -> bool:
        """Put someone on a cell, unless it is occupied or not floor."""
        is_known_floor = to in self._steps.get(who.at, ())  # far quicker than finding its cell
        if to in self.occupied or not (is_known_floor or self.grid.cells[self.grid.cell(to)] == FLOOR):
            return False
        self.occupied.remove(who.at)
        self.occupied.add(to)
        if isinstance(who, Monster):
            who.came_from = who.at
        who.at = to
        return True

    def teleport(self, monster: Monster) -> None:
        """Move a monster to a random free floor cell, if there is one."""
        import numpy as np

        is_free = np.frombuffer(self.grid.cells, np.uint8) == FLOOR
        is_free[[self.grid.cell(at) for at in self.occupied]] = False
        free_cells = np.flatnonzero(is_free)
        origin = monster.at
        if len(free_cells):
            cell = int(free_cells[self.rng.randrange(len(free_cells))])
            self.move(monster, self.grid.point(cell))
        monster.came_from = None
        event: TeleportEvent = {"type": "teleport", "monster": monster.number, "from": origin, "to": monster.at}
        self.events.append(event)

    def corner(self, at: Point, bottom: bool) -> Point:
        """The cell nearest the bottom-right or the top-right corner, among those that can be walked to from `at`."""
        if (at, bottom) not in self._corners_from:
            self._corners_from[at, bottom] = self._corner_of_region(at, bottom)
        return self._corners_from[at, bottom]

    def _corner_of_region(self, at: Point, bottom: bool) -> Point:
        labels = terrain.regions(self.grid).labels
        # Off the floor there is no region, so that of the first step stands in. Walled in, any corner will do.
        region = next((label for point in (at, *self.steps(at)) if (label := labels[self.grid.cell(point)])), 0)
        if (region, bottom) not in self._corners:
            corner = self.grid.point(len(self.grid.cells) - 1 if bottom else self.grid.width - 1)
            self._corners[region, bottom] = _nearest_in_region(self.grid, region, corner)
        return self._corners[region, bottom]


def _nearest_in_region(grid: Grid, region: int, corner: Point) -> Point:
    import numpy as np

    is_inside = np.asarray(terrain.regions(grid).labels) == region
    return grid.nearest(corner, True, is_inside.tobytes(), grid.box) or corner
