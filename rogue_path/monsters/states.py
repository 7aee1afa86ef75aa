"""The state machine behind every monster.

A monster's kind picks the state at the start of each of its turns, so the machine has no table of transitions,
and a state-machine library would have nothing to hold.
"""

from collections import deque

from rogue_path.errors import RoguePathError
from rogue_path.grid import Point
from rogue_path.monsters.registry import Registry
from rogue_path.monsters.steering import steer
from rogue_path.monsters.world import Monster, World

# A monster is stuck if it stands on one cell this often in so many turns, with something between it and its target.
STUCK_VISITS, STUCK_TURNS = 3, 24


class State:
    """A monster gets a new instance each time it enters the state, so attributes last for one stay."""

    def enter(self, world: World, monster: Monster) -> None:
        """Called once, before the first update."""

    def update(self, world: World, monster: Monster) -> None:
        """The monster's action for a turn."""

    def exit(self, world: World, monster: Monster) -> None:
        """Called once, before the next state is entered."""


STATES: Registry[State] = Registry()
register_state = STATES.register


def change_state(world: World, monster: Monster, name: str) -> None:
    if name == monster.state_name:
        return
    if name not in STATES:
        raise RoguePathError(f"the kind {monster.kind_name!r} chose the state {name!r}, which is not registered")
    if monster.state:
        monster.state.exit(world, monster)
        world.report("state", monster, **{"from": monster.state_name, "to": name})
    monster.state_name, monster.state = name, STATES[name]()
    monster.state.enter(world, monster)


@register_state("idle")
class Idle(State):
    pass


@register_state("patrol")
class Patrol(State):
    """Moves in the kind's own way, and reports once if that goes round in circles short of the target."""

    def enter(self, world: World, monster: Monster) -> None:
        self.recent: deque[tuple[Point, Point]] = deque(maxlen=STUCK_TURNS)
        self.reported = False

    def update(self, world: World, monster: Monster) -> None:
        before, target = monster.at, monster.kind.target(world, monster)
        monster.kind.move(world, monster, target)
        if target is None or monster.at == target:
            self.recent.clear()
            return
        self.recent.append((monster.at, target))
        visits = self.recent.count((monster.at, target))
        if visits == 1 and self.reported:  # somewhere new, so it may have got free
            self.reported = len(set(self.recent)) < len(self.recent)
        elif visits >= STUCK_VISITS and not self.reported:
            self.reported = monster.at == before or not world.is_straight_walk(monster.at, target)
            if self.reported:
                world.report("stuck", monster, at=monster.at)


@register_state("chase")
class Chase(Patrol):
    pass


@register_state("attack")
class Attack(State):
    def update(self, world: World, monster: Monster) -> None:
        world.player.hp -= 1
        world.report("attack", monster, hp=world.player.hp)
        if world.player.hp <= 0:
            world.report("death", None, at=world.player.at)


@register_state("flee")
class Flee(State):
    def update(self, world: World, monster: Monster) -> None:
        steer(world, monster, world.player.at, away=True)


@register_state("dead")
class Dead(State):
    def enter(self, world: World, monster: Monster) -> None:
        world.occupied.remove(monster.at)
        world.report("death", monster, at=monster.at)
