"""Every check of one server. Each map is opened once, for all the lines that concern it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple, TypeVar

from rogue_path.auditing.bosses import BossCheck
from rogue_path.auditing.findings import Finding, FindingKind, Phrase, unreadable
from rogue_path.auditing.floor import nearest_floor
from rogue_path.auditing.loops import check_loops
from rogue_path.auditing.maps import ServerMaps
from rogue_path.auditing.spawns import check_spawn
from rogue_path.auditing.warps import check_arrival, check_command, check_trigger
from rogue_path.formats.athena.faults import Fault, Trouble
from rogue_path.grid import Grid
from rogue_path.server.build import narrows_spawn_areas
from rogue_path.server.dialects import Type
from rogue_path.server.mobs.database import read_mob_table
from rogue_path.server.mobs.mob import MobTable
from rogue_path.server.mobs.zones import flags_among
from rogue_path.server.script_lists import listed_scripts
from rogue_path.server.scripts import ScriptReader, Scripts
from rogue_path.server.statements import OffMap, Spawn

Line = TypeVar("Line")
StageProgress = Callable[[str, int, int], object]
"""Is given what is being read, "scripts" or "maps", how many are done, and how many there are."""

_NEED_MONSTERS = {FindingKind.UNKNOWN_MONSTER, FindingKind.UNREADABLE, FindingKind.BOSS_SPOTS}


class Scope(NamedTuple):
    """What to look for, and how."""

    kinds: frozenset[FindingKind]
    attack_range: int
    jobs: int | None
    progress: StageProgress


class ServerCheck:
    def __init__(self, maps: ServerMaps, scope: Scope) -> None:
        self._maps, self._scope = maps, scope
        self._is_narrowed = narrows_spawn_areas(maps.server.files, maps.server.emulator)
        self._faults: list[Fault] = []
        self.scripts = scripts = self._read_scripts()
        needs_monsters = scripts.spawns and scope.kinds & _NEED_MONSTERS
        flags_of = partial(flags_among, scripts.flags)
        self._mobs = read_mob_table(maps.server, flags_of) if needs_monsters else MobTable(is_whole=False)
        self._warps_on = _by_map(scripts.warps, lambda warp: warp.map)
        self._off_map = _by_map(scripts.off_map, lambda statement: statement.map)
        self._warps_to = _by_map(scripts.warps, lambda warp: warp.to_map)
        self._commands_to = _by_map(scripts.commands, lambda command: command.map)
        self._spawns_on = _by_map(scripts.spawns, lambda spawn: spawn.map)

    def findings(self, names: list[str]) -> Iterator[Finding]:
        """Those that need a grid are looked for on the named maps alone."""
        yield from self._unknown_maps()
        yield from self._unknown_monsters()
        if FindingKind.WARP_LOOP in self._scope.kinds:
            yield from check_loops(self.scripts.warps, self._maps)
        for done, name in enumerate(names, 1):
            if grid := self._maps.grid(name):
                yield from self._on_map(name, grid)
            self._scope.progress("maps", done, len(names))
        yield from map(unreadable, self._faults + self._mobs.faults)
        yield from self._maps.damage

    def _read_scripts(self) -> Scripts:
        reader = ScriptReader(self._maps.server, self._faults)
        files = listed_scripts(self._maps.server, self._faults)
        for done, file in enumerate(files, 1):
            reader.read(file)
            self._scope.progress("scripts", done, len(files))
        return reader.scripts

    def _unknown_maps(self) -> Iterator[Finding]:
        scripts, maps = self.scripts, self._maps
        for place, name in scripts.unknown_maps:
            yield Finding(FindingKind.UNKNOWN_MAP, *place, Phrase.NO_MAP_FOR_LINE, name, name)
        for place, name, _ in scripts.commands:
            if maps.server.lacks_map(name) and not (maps.other_mode and name in maps.other_mode):
                yield Finding(FindingKind.UNKNOWN_MAP, *place, Phrase.NO_MAP_FOR_COMMAND, name, name)

    def _unknown_monsters(self) -> Iterator[Finding]:
        if self._mobs.is_whole:
            for spawn in self.scripts.spawns:
                if not self._mobs.find(spawn.monster):
                    yield Finding(
                        FindingKind.UNKNOWN_MONSTER, *spawn.place, Phrase.NO_MONSTER, spawn.monster, spawn.map
                    )

    def _on_map(self, name: str, grid: Grid) -> Iterator[Finding]:
        for statement in self._off_map[name]:
            yield _off_map(grid, statement)
        for warp in self._warps_on[name]:
            yield from check_trigger(grid, warp)
        for warp in self._warps_to[name]:
            yield from check_arrival(grid, warp)
        for command in self._commands_to[name]:
            yield from check_command(grid, command, self._maps)
        for spawn in self._spawns_on[name]:
            yield from check_spawn(grid, spawn, self._is_narrowed)
        if FindingKind.BOSS_SPOTS in self._scope.kinds:
            yield from self._bosses(grid, self._spawns_on[name])

    def _bosses(self, grid: Grid, spawns: list[Spawn]) -> Iterator[Finding]:
        bosses = BossCheck(grid, self._maps.rules_on(grid), self._scope.attack_range, self._scope.jobs)
        for spawn in spawns:
            if spawn.is_boss and (mob := self._mobs.find(spawn.monster)) and mob.can_move:
                yield from bosses.check(spawn, mob, self._is_narrowed)


def _off_map(grid: Grid, statement: OffMap) -> Finding:
    place, type, name, map, at = statement
    kinds = {Type.WARP: FindingKind.TRIGGER_BLOCKED, Type.SPAWN: FindingKind.SPAWN_BLOCKED}
    kind, nearest = kinds.get(type, FindingKind.UNREADABLE), nearest_floor(grid, at)
    return Finding(kind, *place, Trouble.OFF_MAP, name, map, at, nearest, details={"lost": 0})


def _by_map(lines: Iterable[Line], map_of: Callable[[Line], str]) -> defaultdict[str, list[Line]]:
    grouped = defaultdict(list)
    for line in lines:
        grouped[map_of(line)].append(line)
    return grouped
