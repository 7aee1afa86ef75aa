"""A server's maps for the length of an audit, of which only a few are in memory at a time."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, lru_cache

from rogue_path.auditing.findings import unreadable
from rogue_path.errors import RoguePathError
from rogue_path.formats.athena.faults import Fault, Place, Trouble
from rogue_path.grid import Grid, OwnRules
from rogue_path.rules import Rules
from rogue_path.server.checkout import Server
from rogue_path.server.layout import Mode

RulesOn = Callable[[Grid], Rules]
Edit = Callable[[str, Grid], Grid]
"""Is given a map's name and grid."""

_MAPS_KEPT = 2


class ServerMaps:
    def __init__(self, server: Server, rules_on: RulesOn, edit: Edit) -> None:
        self.server, self.rules_on, self._edit = server, rules_on, edit
        self.atlas = server.stored_maps
        self.damage = [unreadable(server.files.fault_of(error, "db")) for error in self.atlas.faults]
        """Of the caches and the settings, and of each map that has been opened."""
        self.grid = lru_cache(_MAPS_KEPT)(self._open)
        """A map as its rules walk it, or None if it is missing or damaged."""
        self._own_rules = self._read_rules()

    def __contains__(self, name: str) -> bool:
        return name in self.atlas.maps

    @cached_property
    def other_mode(self) -> "ServerMaps | None":
        server = self.server
        mode = Mode.PRE_RE if server.mode is Mode.RE else Mode.RE
        try:
            return ServerMaps(Server(server.files, server.emulator, mode), self.rules_on, lambda _, grid: grid)
        except (RoguePathError, OSError):
            return None

    def _read_rules(self) -> OwnRules:
        try:
            return self.server.rules
        except (RoguePathError, OSError) as error:
            self.damage.append(unreadable(self.server.files.fault_of(error, "conf")))
            return OwnRules(self.server.emulator.value)

    def _open(self, name: str) -> Grid | None:
        if name not in self:
            return None
        try:
            grid = replace(self.atlas.maps[name](), own_rules=self._own_rules)
        except (RoguePathError, OSError) as error:
            file = self.server.file_of_map(name)
            detail = self.server.files.fault_of(error, file).detail
            self.damage.append(unreadable(Fault(Place(file, 1), Trouble.DAMAGED, name, detail), name))
            return None
        return self.rules_on(grid).applied_to(self._edit(name, grid))
