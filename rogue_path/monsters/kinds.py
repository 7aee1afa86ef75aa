"""The kinds of monster: what each is after, and how it moves."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple, TypeVar

from rogue_path.grid import Point, span
from rogue_path.monsters.choices import Considered, ConsideredRoute
from rogue_path.monsters.steering import squared_distance, steer, wander
from rogue_path.monsters.world import Landmark, Monster, World
from rogue_path.pathfinding.search import search_cells
from rogue_path.pathfinding.spotter import aims

FLEEING_HP = 1
# Snow turns away from a player who is nearer than this.
SNOW_SHYNESS = 10
# An idle mob notices a player within a square of this radius.
MOB_SIGHT = 10


class MobRoute(NamedTuple):
    steps: list[Point]
    """The route's steps, with the next one last."""
    distance: int


class Kind:
    """How a kind of monster behaves. Each monster has its own instance, which by default steers at the player."""

    def choose_state(self, world: World, monster: Monster) -> str:
        """The name of the state for this turn."""
        if monster.hp == FLEEING_HP:
            return "flee"
        if self.can_attack(world, monster):
            return "attack"
        return self.moving_state(world, monster)

    def moving_state(self, world: World, monster: Monster) -> str:
        """The name of the state for a turn in which the monster neither flees nor attacks."""
        return "chase"

    def can_attack(self, world: World, monster: Monster) -> bool:
        return span(monster.at, world.player.at) == 1

    def target(self, world: World, monster: Monster) -> Point | None:
        """Where the monster is heading, or None to wander."""
        return world.player.at

    def landmark(self, world: World, monster: Monster) -> Landmark | None:
        """A fixed place that the monster may head for, which pictures show."""
        return None

    def move(self, world: World, monster: Monster, target: Point | None) -> None:
        if target is None:
            wander(world, monster)
        else:
            steer(world, monster, target)

    def on_hit(self, world: World, monster: Monster) -> bool:
        """React to a hit that the monster has survived. Return true if that takes up its turn."""
        return False


KINDS: dict[str, type[Kind]] = {}
KindClass = TypeVar("KindClass", bound=type[Kind])


def register_kind(name: str) -> Callable[[KindClass], KindClass]:
    """A class decorator that lets a chase have monsters of this kind.

    >>> @rogue_path.register_kind("statue")
    ... class Statue(rogue_path.Kind):
    ...     def moving_state(self, world, monster):
    ...         return "idle"
    >>> rogue_path.Chase(rogue_path.parse("@..M"), kind="statue").step().monsters[0].at
    (3, 0)
    """

    def register(kind: KindClass) -> KindClass:
        KINDS[name] = kind
        return kind

    return register


@register_kind("greedy")
class Greedy(Kind):
    def move(self, world: World, monster: Monster, target: Point | None) -> None:
        free = world.free_steps(monster.at)
        if best := world.choose(monster, free, partial(span, world.player.at), "manhattan"):
            world.move(monster, best)


@register_kind("rain")
class Rain(Kind):
    pass


@register_kind("lightning")
class Lightning(Kind):
    def moving_state(self, world: World, monster: Monster) -> str:
        return "patrol"

    def target(self, world: World, monster: Monster) -> Point | None:
        return None


@register_kind("storm")
class Storm(Lightning):
    def target(self, world: World, monster: Monster) -> Point:
        return world.crystal or world.corner(monster.at, bottom=True)

    def landmark(self, world: World, monster: Monster) -> Landmark:
        return Landmark("crystal", self.target(world, monster))


@register_kind("snow")
class Snow(Kind):
    def target(self, world: World, monster: Monster) -> Point | None:
        if squared_distance(monster.at, world.player.at) >= SNOW_SHYNESS**2:
            return world.player.at
        return self._lake(world, monster)

    def landmark(self, world: World, monster: Monster) -> Landmark:
        return Landmark("lake", self._lake(world, monster))

    def _lake(self, world: World, monster: Monster) -> Point:
        return world.lake or world.corner(monster.at, bottom=False)


@register_kind("mob")
class MobKind(Kind):
    """Walks by the one-click search.

    It keeps a route until the player moves. A bounded search can fail from halfway along a route that it has just
    found, so a mob that searched anew on every step would give up on players that it can reach.
    """

    def __init__(self) -> None:
        self.route: list[Point] = []
        """The steps still to take, the next one last."""
        self.route_for: Point | None = None
        """Where the player stood when the route was chosen."""
        self.provoked = False
        self.rude_hits = 0
        """How many hits the monster could not return, since it last teleported."""
        self.routes_by_start: dict[Point, list[MobRoute]] = {}
        self.searched_for: Point | None = None
        """Where the player stood when `routes_by_start` were found."""

    def can_attack(self, world: World, monster: Monster) -> bool:
        return world.mobs_attack and world.can_strike(monster)

    def moving_state(self, world: World, monster: Monster) -> str:
        if not (world.mobs_move and world.mobs_attack):
            return "idle"
        awake = self.provoked or monster.state_name in ("chase", "attack")
        self.provoked = False
        if monster.state_name != "chase":
            self.route = []
        if self._needs_route(world) and (awake or world.can_see(monster.at, world.player.at, MOB_SIGHT)):
            self._choose_route(world, monster)
        return "chase" if self.route else "idle"

    def _needs_route(self, world: World) -> bool:
        return not self.route or self.route_for != world.player.at or self.route[-1] in world.occupied

    def _choose_route(self, world: World, monster: Monster) -> None:
        """Take the shortest route that nobody stands on. If each starts with someone, a side step may give one."""

        def crowding(route: MobRoute) -> tuple[bool, int]:
            next_step_is_taken = route.steps[-1] in world.occupied
            return next_step_is_taken, len(world.occupied.intersection(route.steps))

        choice = monster.choice
        if choice:
            choice.method, choice.target = "route", world.player.at
        routes = self._routes_from(world, monster.at)
        if not routes:
            return
        if all(route.steps[-1] in world.occupied for route in routes):
            routes = routes + self._routes_after_side_step(world, monster)
        crowdings = list(map(crowding, routes))
        self.route = list(routes[crowdings.index(min(crowdings))].steps)
        self.route_for = world.player.at
        if choice:
            choice.best, choice.target = self.route[-1], self.route[0]
            choice.considered = [
                ConsideredRoute(steps[-1], distance, steps[0], *crowd)
                for (steps, distance), crowd in zip(routes, crowdings, strict=True)
            ]

    def _routes_after_side_step(self, world: World, monster: Monster) -> list[MobRoute]:
        """The routes that begin with a side step, and whose first two steps are free."""
        routes = []
        for side_step in world.free_steps(monster.at):
            for onward in self._routes_from(world, side_step):
                steps = [*onward.steps, side_step]
                if world.occupied.isdisjoint(steps[-2:]):
                    routes.append(MobRoute(steps, onward.distance + 1))
        return routes

    def _routes_from(self, world: World, start: Point) -> list[MobRoute]:
        if self.searched_for != world.player.at:
            self.searched_for = world.player.at
            self.routes_by_start = {}
        if start not in self.routes_by_start:
            self.routes_by_start[start] = _routes_to_player(world, start)
        return self.routes_by_start[start]

    def move(self, world: World, monster: Monster, target: Point | None) -> None:
        if choice := monster.choice:
            choice.best, choice.target = self.route[-1], self.route[0]
            if not choice.considered:
                choice.method, choice.considered = "kept_route", [Considered(self.route[-1], None)]
        if world.move(monster, self.route[-1]):
            self.route.pop()

    def on_hit(self, world: World, monster: Monster) -> bool:
        if monster.state_name != "idle" or not world.is_helpless(monster):
            self.provoked = True
            return False
        self.rude_hits += 1
        if world.teleport_walk and self.rude_hits >= world.rules.rude_hits:
            self.rude_hits = 0
            world.teleport(monster)
        return True


def _routes_to_player(world: World, start: Point) -> list[MobRoute]:
    """The routes to each cell that the monster aims at and can walk to, the shortest first."""
    if world.rules.monster_open_edge and not world.finds_path(start):  # that test and the walk are on different maps
        return []
    grid, origin = world.grid, world.grid.cell(start)
    goals = aims(grid, world.rules, origin, grid.cell(world.player.at))
    results = [search_cells(grid, origin, goal, world.rules.for_monsters()) for goal in goals]
    routes = [MobRoute(list(reversed(each.path[1:])), each.distance or 0) for each in results if each and each.path]
    return sorted(routes, key=lambda route: route.distance)
