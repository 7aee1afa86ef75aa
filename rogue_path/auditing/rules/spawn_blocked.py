"""A spawn, or a command that makes monsters, has no floor in its area.

The monster turns up anywhere, stands in the wall, or never comes, which is a warning. A single cell is a note in a
command, or within nine cells of floor, as for a Hydra in a pond.

Faulty:
    town,5,4,2,2⇥monster⇥Slime⇥1001,5,0,0
Fixed:
    town,9,4,2,2⇥monster⇥Slime⇥1001,5,0,0
"""

from collections.abc import Iterator

from rogue_path.auditing import highlights
from rogue_path.auditing.check import Check, Depends
from rogue_path.auditing.findings import Finding, Severity
from rogue_path.server.code.commands import Command
from rogue_path.server.code.signatures import Effect
from rogue_path.server.dialects import Type
from rogue_path.server.maps import ServerMap
from rogue_path.server.running import Server
from rogue_path.server.statements import ANYWHERE, Spawn
from rogue_path.wording import phrase

_NEAR = 9
"""A bow shoots this far."""
_NO_FLOOR = phrase("{subject} has no floor in its area at {place}")
_IN_WALL = phrase("{subject} is not on floor at {place}") + phrase("; the server spawns it there all the same")
_ANYWHERE = phrase("; the server spawns it anywhere on the map")
_NEVER = phrase("; the server never spawns it")


class SpawnBlocked(Check):
    title = phrase("spawn blocked")
    depends_on = Depends.ON_CODE_ABOUT_ITS_MAP

    def on_map(self, server: Server, map: ServerMap) -> Iterator[Finding]:
        yield from self.off_the_map(Severity.WARNING, map, Type.SPAWN)
        for spawn in map.scripts.spawns:
            yield from self._spawn(server, map, spawn)
        for command in map.scripts.commands:
            if command.effect is Effect.SPAWNS and not (command.at and map.is_floor(command.at)):
                yield from self._command(server, map, command)

    def _spawn(self, server: Server, map: ServerMap, spawn: Spawn) -> Iterator[Finding]:
        area = map.spawn_area(spawn, server.narrows_spawn_areas)
        if map.has_floor(area):
            return
        if server.narrows_spawn_areas:
            words = _NO_FLOOR + (_ANYWHERE if map.grid.floor_count else _NEVER)
        else:
            words = _IN_WALL if spawn.spans == (0, 0) and spawn.at != ANYWHERE else _NO_FLOOR + _NEVER
        is_near_floor = area.width == area.height == 1 and map.has_floor(map.grid.widen(area, _NEAR))
        severity = Severity.NOTE if is_near_floor else Severity.WARNING
        yield self.off_the_floor(severity, spawn, map, spawn.at, words, highlights=(highlights.area(area),))

    def _command(self, server: Server, map: ServerMap, command: Command) -> Iterator[Finding]:
        if not (corners := command.corners):
            return
        at, box, has_area = corners[0], map.box_between(corners), "x2" in command.arguments
        is_random = not has_area and min(at) <= 0
        if is_random or map.has_floor(box) or map.is_opened_by_a_script(box) or server.suits_other_mode(command):
            return
        if has_area:
            severity, words = Severity.WARNING, _NO_FLOOR + _NEVER
        elif map.grid.is_on_map(at):
            severity, words = Severity.NOTE, _IN_WALL
        else:
            severity, words = Severity.NOTE, phrase("{subject} is off the map at {place}") + _ANYWHERE
        yield self.off_the_floor(severity, command, map, at, words, highlights=(highlights.area(box),))
