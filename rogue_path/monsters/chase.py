"""The turn loop: the player acts, then each monster in order."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from copy import deepcopy
from random import Random
from typing import TYPE_CHECKING, NamedTuple, TypedDict, Unpack

from rogue_path.analysis.spots import ATTACK_RANGE, checked_ranges, teleport_walk, walk_and_range
from rogue_path.errors import MapError, RoguePathError, require_whole
from rogue_path.grid import Grid, Point
from rogue_path.monsters.choices import Choice
from rogue_path.monsters.events import Event, HitEvent
from rogue_path.monsters.kinds import KINDS
from rogue_path.monsters.states import change_state
from rogue_path.monsters.steering import squared_distance
from rogue_path.monsters.world import Landmark, Monster, Player, World
from rogue_path.rules import RulesLike, in_force

if TYPE_CHECKING:
    from rogue_path.server.mobs.mob import Mob

STEPS = {"L": "W", "R": "E", "U": "N", "D": "S"}
WAIT = "."
HIT = "A"
MOVES = (*STEPS, WAIT, HIT)
TURNS = 50
LEAST_SEED = -(1 << 64)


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
    events: list[Event]
    landmarks: Sequence[Landmark] = ()
    choices: Sequence[Choice] = ()
    """Why each monster stepped where it did. This is empty unless the chase was made with `explain`."""


class ChaseSetup(TypedDict, total=False):
    """The keywords of `Chase`."""

    player: Point | None
    monsters: Sequence[tuple[str, Point]]
    kind: str | None
    rules: RulesLike | None
    seed: int
    attack_range: int
    monster_range: int | None
    mob: Mob | None
    allow_reverse: bool
    crystal: Point | None
    lake: Point | None
    explain: bool


class Chase:
    """A chase in progress. `monsters` are (kind, point) pairs, and replace the map's, which are of `kind`.

    `mob` is a server's monster. The monsters of the kind `mob` take its range, its movement and its teleport.
    """

    def __init__(
        self,
        grid: Grid,
        *,
        player: Point | None = None,
        monsters: Sequence[tuple[str, Point]] = (),
        kind: str | None = None,
        rules: RulesLike | None = None,
        seed: int = 0,
        attack_range: int = ATTACK_RANGE,
        monster_range: int | None = None,
        mob: Mob | None = None,
        allow_reverse: bool = False,
        crystal: Point | None = None,
        lake: Point | None = None,
        explain: bool = False,
    ) -> None:
        grid, rules = in_force(grid, rules)
        kind = kind or default_kind(mob is not None)
        only_goal_can_hunt = not (monsters or grid.monsters or grid.start)
        if only_goal_can_hunt and grid.player and grid.goal:
            monsters = [(kind, grid.goal)]
        player_cell = grid.floor_cell(grid.choose_player(player, bool(monsters)), "player")
        crystal, lake = _checked_target(grid, crystal), _checked_target(grid, lake)
        _, monster_range = walk_and_range(rules, monster_range, mob)
        attack_range, monster_range = checked_ranges(attack_range, monster_range)
        self.world = World(
            grid=grid,
            rules=rules,
            rng=Random(require_whole("seed", seed, LEAST_SEED)),
            player=Player(grid.point(player_cell)),
            attack_range=attack_range,
            monster_range=monster_range,
            allow_reverse=allow_reverse,
            crystal=crystal,
            lake=lake,
            mobs_move=mob is None or mob.can_move,
            mobs_attack=mob is None or mob.can_attack,
            teleport_walk=teleport_walk(grid, rules, mob),
        )
        self.world.occupied.add(self.world.player.at)
        for name, at in monsters or [(kind, at) for at in grid.choose_monsters()]:
            self._add_monster(name, at)
        self._explain = explain
        self._landmarks = _landmarks(self.world)
        self._begin_choices()
        for monster in self.world.monsters:
            change_state(self.world, monster, monster.kind.choose_state(self.world, monster))
        self.turn = self._snapshot(0)

    def __copy__(self) -> Chase:
        """A copy is for trying other moves, so it shares nothing that a turn changes."""
        return deepcopy(self)

    @property
    def over(self) -> bool:
        return self.world.player.hp <= 0 or all(monster.hp <= 0 for monster in self.world.monsters)

    def step(self, move: str | None = None) -> Turn:
        """Play one turn. No move, a step into a wall or a monster, or a hit with nobody in range, is a wait."""
        if move not in MOVES:
            move = checked_moves(move or "") or WAIT
        if self.over:
            raise RoguePathError("the chase is over")
        if len(move) != 1:
            raise RoguePathError("a turn takes one move")
        self.world.events = []
        self._begin_choices()
        busy = None
        if move == HIT:
            busy = self._hit_nearest()
        elif move in STEPS:
            self._step_player(STEPS[move])
        self._play_monsters(busy)
        self.turn = self._snapshot(self.turn.number + 1)
        return self.turn

    def run(self, moves: str = "", turns: int = TURNS) -> Iterator[Turn]:
        """The present turn and each later one. After its `moves`, the player waits."""
        script = iter(checked_moves(moves))
        turns = require_whole("turns", turns, 0)
        yield self.turn
        while self.turn.number < turns and not self.over:
            yield self.step(next(script, WAIT))

    def _add_monster(self, kind_name: str, at: Point) -> None:
        world = self.world
        if kind_name not in KINDS:
            raise RoguePathError(f"{kind_name!r} is not a kind of monster; the kinds are {', '.join(KINDS)}")
        at = world.grid.point(world.grid.cell(at, "monster"))
        if at in world.occupied:
            raise MapError(f"({at[0]},{at[1]}) is occupied twice; give everyone a cell of their own")
        world.monsters.append(Monster(len(world.monsters), kind_name, KINDS[kind_name](), at))
        world.occupied.add(at)

    def _begin_choices(self) -> None:
        if self._explain:
            for monster in self.world.monsters:
                monster.choice = Choice(monster.at)

    def _step_player(self, way: str) -> None:
        world = self.world
        to = world.grid.beside(world.player.at, way)
        if to in world.steps(world.player.at):
            world.move(world.player, to)

    def _hit_nearest(self) -> Monster | None:
        """Hit the nearest monster in range. Give that monster if reacting to the hit has used its turn."""
        world = self.world
        at = world.player.at
        seen = [each for each in world.monsters if each.hp > 0 and world.can_hit(each)]
        if not seen:
            return None
        monster = min(seen, key=lambda each: squared_distance(at, each.at))
        monster.hp -= 1
        world.events.append(HitEvent(type="hit", monster=monster.number, hp=monster.hp))
        if monster.hp <= 0:
            change_state(world, monster, "dead")
            return None
        return monster if monster.kind.on_hit(world, monster) else None

    def _play_monsters(self, busy: Monster | None) -> None:
        world = self.world
        for monster in world.monsters:
            if monster.hp > 0 and world.player.hp > 0 and monster is not busy:
                change_state(world, monster, monster.kind.choose_state(world, monster))
                assert monster.state
                monster.state.update(world, monster)

    def _snapshot(self, number: int) -> Turn:
        world = self.world
        monsters = [Sighting(each.kind_name, each.at, each.state_name, each.hp) for each in world.monsters]
        choices = [each.choice for each in world.monsters if each.choice] if self._explain else ()
        return Turn(number, world.player.at, world.player.hp, monsters, world.events, self._landmarks, choices)


def default_kind(has_mob: bool) -> str:
    return "mob" if has_mob else "greedy"


def _landmarks(world: World) -> tuple[Landmark, ...]:
    """The landmarks that were given, and the corners that monsters head for where none was."""
    given = [world.crystal and Landmark("crystal", world.crystal), world.lake and Landmark("lake", world.lake)]
    taken = [monster.kind.landmark(world, monster) for monster in world.monsters]
    return tuple(dict.fromkeys(each for each in (*given, *taken) if each))


def _checked_target(grid: Grid, at: Point | None) -> Point | None:
    """Check that a target is on the map. It need not be floor."""
    return None if at is None else grid.point(grid.cell(at, "target"))


def checked_moves(moves: str) -> str:
    """The letters in upper case, without the commas and spaces between them."""
    typed = "".join(moves).upper()
    letters = [letter for letter in typed if letter != "," and not letter.isspace()]
    for letter in letters:
        if letter not in MOVES:
            raise RoguePathError(f"{letter!r} is not a move; use L R U D to step, . to wait and A to hit")
    return "".join(letters)


def chase(grid: Grid, moves: str = "", turns: int = TURNS, **setup: Unpack[ChaseSetup]) -> list[Turn]:
    """A whole run, from turn 0.

    >>> [turn.monsters[0].at for turn in rogue_path.chase(rogue_path.parse("@....M"), turns=2)]
    [(5, 0), (4, 0), (3, 0)]
    """
    return list(Chase(grid, **setup).run(moves, turns))
