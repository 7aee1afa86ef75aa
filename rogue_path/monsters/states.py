"""The state machine behind every monster.

A monster's kind picks the state at the start of each of its turns, so the machine has no table of transitions,
and a state-machine library would have nothing to hold.
"""

from collections import deque
from collections.abc import Callable
from typing import TypeVar

from rogue_path.errors import RoguePathError
from rogue_path.grid import Point
from rogue_path.monsters.events import AttackEvent, DeathEvent, StateEvent, StuckEvent
from rogue_path.monsters.steering import steer
from rogue_path.monsters.world import Monster, World

# A monster is stuck if it stands on one cell this often in so many turns, with something between it and its target.
STUCK_VISITS = 3
STUCK_TURNS = 24


class State:
    """What a monster does in one state. It gets a new instance on each entry, so attributes last for one stay."""

    def enter(self, world: World, monster: Monster) -> None:
        """Prepare for the stay. This is called once, before the first update."""

    def update(self, world: World, monster: Monster) -> None:
        """Act for one turn."""

    def exit(self, world: World, monster: Monster) -> None:
        """End the stay. This is called once, before the next state is entered."""


STATES: dict[str, type[State]] = {}
StateClass = TypeVar("StateClass", bound=type[State])


def register_state(name: str) -> Callable[[StateClass], StateClass]:
    """A class decorator that lets a kind choose this state by its name.

    >>> @rogue_path.register_state("snore")
    ... class Snore(rogue_path.State):
    ...     def update(self, world, monster):
    ...         world.report("snore", monster)
    >>> @rogue_path.register_kind("sleeper")
    ... class Sleeper(rogue_path.Kind):
    ...     def moving_state(self, world, monster):
    ...         return "snore"
    >>> rogue_path.Chase(rogue_path.parse("@..M"), kind="sleeper").step().events
    [{'type': 'snore', 'monster': 0}]
    """

    def register(state: StateClass) -> StateClass:
        STATES[name] = state
        return state

    return register


def change_state(world: World, monster: Monster, name: str) -> None:
    if name == monster.state_name:
        return
    if name not in STATES:
        raise RoguePathError(f"the kind {monster.kind_name!r} chose the state {name!r}, which is not registered")
    if monster.state:
        monster.state.exit(world, monster)
        event: StateEvent = {"type": "state", "monster": monster.number, "from": monster.state_name, "to": name}
        world.events.append(event)
    monster.state_name = name
    monster.state = STATES[name]()
    monster.state.enter(world, monster)


@register_state("idle")
class Idle(State):
    pass


@register_state("patrol")
class Patrol(State):
    """Moves in the kind's own way, and reports once if that goes round in circles short of the target."""

    def enter(self, world: World, monster: Monster) -> None:
        self.recent: deque[tuple[Point, Point]] = deque(maxlen=STUCK_TURNS)
        """Where the monster stood after each of its last turns, and where its target was."""
        self.reported = False

    def update(self, world: World, monster: Monster) -> None:
        before = monster.at
        target = monster.kind.target(world, monster)
        if monster.choice:
            monster.choice.target = target
        monster.kind.move(world, monster, target)
        if target is None or monster.at == target:
            self.recent.clear()
        else:
            self._watch_for_circles(world, monster, target, has_moved=monster.at != before)

    def _watch_for_circles(self, world: World, monster: Monster, target: Point, has_moved: bool) -> None:
        visit = monster.at, target
        self.recent.append(visit)
        visits = self.recent.count(visit)
        if self.reported:
            has_got_free = visits == 1 and len(set(self.recent)) == len(self.recent)
            self.reported = not has_got_free
        elif visits >= STUCK_VISITS and not (has_moved and world.is_straight_walk(monster.at, target)):
            self.reported = True
            world.events.append(StuckEvent(type="stuck", monster=monster.number, at=monster.at))


@register_state("chase")
class Pursue(Patrol):
    """Moves as a patrol does. The name tells the reader that the monster is after the player."""


@register_state("attack")
class Attack(State):
    def update(self, world: World, monster: Monster) -> None:
        if monster.choice:
            monster.choice.target = world.player.at
        world.player.hp -= 1
        world.events.append(AttackEvent(type="attack", monster=monster.number, hp=world.player.hp))
        if world.player.hp <= 0:
            world.events.append(DeathEvent(type="death", monster=None, at=world.player.at))


@register_state("flee")
class Flee(State):
    def update(self, world: World, monster: Monster) -> None:
        steer(world, monster, world.player.at, away=True)


@register_state("dead")
class Dead(State):
    def enter(self, world: World, monster: Monster) -> None:
        world.occupied.remove(monster.at)
        world.events.append(DeathEvent(type="death", monster=monster.number, at=monster.at))
