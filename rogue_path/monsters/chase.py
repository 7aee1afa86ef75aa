"""The turn loop: the player acts, then each monster in order."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any, NamedTuple

from rogue_path.analysis.spots import ATTACK_RANGE, MONSTER_RANGE, checked_ranges
from rogue_path.errors import MapError, RoguePathError, require_whole
from rogue_path.grid import Grid, Point, require_grid
from rogue_path.monsters.kinds import KINDS
from rogue_path.monsters.states import change_state
from rogue_path.monsters.steering import squared_distance
from rogue_path.monsters.world import Monster, Player, World
from rogue_path.rules import RulesLike, load_rules

STEPS = {"L": "W", "R": "E", "U": "N", "D": "S"}
WAIT, HIT = ".", "A"
TURNS = 50


class Sighting(NamedTuple):
    kind: str
    at: Point
    state: str
    hp: int


class Turn(NamedTuple):
    """Everyone after a turn. Turn 0 is the position before anyone moves."""

    number: int
    player: Point
    hp: int
    monsters: list[Sighting]
    events: list[dict[str, Any]]


class Chase:
    """A chase in progress. `monsters` are (kind, point) pairs, and replace the map's, which are of `kind`."""

    def __init__(
        self,
        grid: Grid,
        *,
        player: Point | None = None,
        monsters: Sequence[tuple[str, Point]] = (),
        kind: str = "greedy",
        rules: RulesLike = "one-click",
        seed: int = 0,
        attack_range: int = ATTACK_RANGE,
        monster_range: int = MONSTER_RANGE,
        allow_reverse: bool = False,
        crystal: Point | None = None,
        lake: Point | None = None,
    ) -> None:
        require_grid(grid)
        if not (monsters or grid.monsters or grid.start) and grid.player and grid.goal:  # only the goal is left to hunt
            monsters = [(kind, grid.goal)]
        hero = Player(grid.point(grid.floor_cell(grid.choose_player(player, bool(monsters)), "player")))
        crystal, lake = [None if at is None else grid.point(grid.cell(at, "target")) for at in (crystal, lake)]
        ranges = checked_ranges(attack_range, monster_range)
        self.world = world = World(
            grid,
            load_rules(rules),
            Random(require_whole("seed", seed, -(1 << 64))),
            hero,
            *ranges,
            allow_reverse,
            crystal,
            lake,
        )
        world.occupied.add(hero.at)
        for name, at in monsters or [(kind, at) for at in grid.choose_monsters()]:
            if name not in KINDS:
                raise RoguePathError(f"{name!r} is not a kind of monster; the kinds are {', '.join(KINDS)}")
            monster = Monster(len(world.monsters), name, KINDS[name](), grid.point(grid.floor_cell(at, "monster")))
            if monster.at in world.occupied:
                raise MapError(f"({at[0]},{at[1]}) is occupied twice; give everyone a cell of their own")
            world.monsters.append(monster)
            world.occupied.add(monster.at)
        for monster in world.monsters:
            change_state(world, monster, monster.kind.choose_state(world, monster))
        self.turn = self._snapshot(0)

    @property
    def over(self) -> bool:
        return self.world.player.hp <= 0 or all(monster.hp <= 0 for monster in self.world.monsters)

    def step(self, move: str = WAIT) -> Turn:
        """Play one turn. A step into a wall or a monster, or a hit with nobody in range, is a wait."""
        world, move = self.world, checked_moves(move)
        if self.over or len(move) != 1:
            raise RoguePathError("the chase is over" if self.over else "a turn takes one move")
        world.events = []
        busy = self._hit_nearest() if move == HIT else None
        if move in STEPS and (to := world.grid.beside(world.player.at, STEPS[move])) in world.steps(world.player.at):
            world.move(world.player, to)
        for monster in world.monsters:
            if monster.hp > 0 and world.player.hp > 0 and monster is not busy:
                change_state(world, monster, monster.kind.choose_state(world, monster))
                assert monster.state
                monster.state.update(world, monster)
        self.turn = self._snapshot(self.turn.number + 1)
        return self.turn

    def run(self, moves: str = "", turns: int = TURNS) -> Iterator[Turn]:
        """The present turn and each later one. After its `moves`, the player waits."""
        script, turns = iter(checked_moves(moves)), require_whole("turns", turns, 0)
        yield self.turn
        while self.turn.number < turns and not self.over:
            yield self.step(next(script, WAIT))

    def _hit_nearest(self) -> Monster | None:
        """Returns the monster if reacting to the hit has used its turn."""
        world, at = self.world, self.world.player.at
        seen = [each for each in world.monsters if each.hp > 0 and world.can_see(at, each.at, world.attack_range)]
        if not seen:
            return None
        monster = min(seen, key=lambda each: squared_distance(at, each.at))
        monster.hp -= 1
        world.report("hit", monster, hp=monster.hp)
        if monster.hp <= 0:
            change_state(world, monster, "dead")
        return monster if monster.hp > 0 and monster.kind.on_hit(world, monster) else None

    def _snapshot(self, number: int) -> Turn:
        monsters = [Sighting(each.kind_name, each.at, each.state_name, each.hp) for each in self.world.monsters]
        return Turn(number, self.world.player.at, self.world.player.hp, monsters, self.world.events)


def checked_moves(moves: str) -> str:
    letters = "".join("".join(moves).upper().replace(",", " ").split())
    for letter in letters:
        if letter not in (*STEPS, WAIT, HIT):
            raise RoguePathError(f"{letter!r} is not a move; use L R U D to step, . to wait and A to hit")
    return letters


def chase(grid: Grid, moves: str = "", turns: int = TURNS, **setup: Any) -> list[Turn]:
    """A whole run, from turn 0. `setup` is what `Chase` takes."""
    return list(Chase(grid, **setup).run(moves, turns))
