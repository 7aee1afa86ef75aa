"""On rAthena, an instance's script acts on the source map, and not on the party's copy.

A player who is warped there has left the instance, and a monster or an announcement never reaches it. Hercules finds a
warp's copy itself.

Faulty:
    1@inst,1,1,4⇥script⇥Door⇥100,{ warp "1@inst",3,3; end; }
Fixed:
    1@inst,1,1,4⇥script⇥Door⇥100,{ warp instance_mapname("1@inst"),3,3; end; }
"""

from collections.abc import Iterator

from rogue_path.auditing.check import Check
from rogue_path.auditing.findings import Finding, Severity
from rogue_path.server.code.commands import Command
from rogue_path.server.code.signatures import Effect
from rogue_path.server.running import Server
from rogue_path.wording import phrase

_ACTING = (Effect.SENDS, Effect.SPAWNS, Effect.SETS_CELLS)
_ACTING_WITHOUT_A_CELL = ("mapannounce", "areaannounce", "killmonster", "killmonsterall", "mobcount")
_FIND_THE_COPY_THEMSELVES = ("instance_warpall", "instance_enter")


class LeavesInstance(Check):
    title = phrase("leaves its instance")

    def on_server(self, server: Server) -> Iterator[Finding]:
        for command in server.focus.commands if server.is_rathena else ():
            if command.map and _is_only_a_source(server, command.map) and _misses_the_copy(server, command):
                if command.effect is Effect.SENDS:
                    words = phrase(
                        "{subject} sends the player to the source map {map}, out of the instance", map=command.map
                    )
                else:
                    words = phrase("{subject} acts on the source map {map}, and not on the instance", map=command.map)
                remedy = phrase('Write instance_mapname("{map}") for the map.', map=command.map)
                cause = command.place.file, command.map
                yield Finding(
                    self.kind,
                    Severity.WARNING,
                    *command.place,
                    words,
                    command.name,
                    command.map,
                    command.at,
                    remedy=remedy,
                    cause=cause,
                )


def _is_only_a_source(server: Server, map: str) -> bool:
    """A map without an `@` may also be played on as it is, and so may one that the database gives to no instance."""
    listed = server.entrances.instance_maps
    return "@" in map and (map in listed or not listed)


def _misses_the_copy(server: Server, command: Command) -> bool:
    """`OnInit` runs only on the source map, so there the source is what is meant."""
    acts = command.effect in _ACTING or command.name in _ACTING_WITHOUT_A_CELL
    if not acts or command.is_in_a_copy or command.name in _FIND_THE_COPY_THEMSELVES:
        return False
    return any(
        npc and label.lower() != "oninit" and _is_only_a_source(server, npc.map) for npc, label in command.runners
    )
