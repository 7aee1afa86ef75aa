"""The spawns, commands and names of a server that some of its scripts bear on."""

from collections.abc import Collection
from typing import NamedTuple

from rogue_path.server.code.commands import Command, NameUse, Program, Runner
from rogue_path.server.scripts import Scripts
from rogue_path.server.statements import Spawn


class Focus(NamedTuple):
    """What a check that judges each of these by itself has to look at. In a whole audit that is all of them."""

    spawns: list[Spawn]
    commands: list[Command]
    names: list[NameUse]


class Bearing:
    """Tells what some scripts bear on: what they hold, the code that their NPCs run, and what names their NPCs."""

    def __init__(self, files: Collection[str], scripts: Scripts, commands: list[Command], names: list[NameUse]) -> None:
        self._files = files
        npcs = [npc for npc in scripts.npcs if npc.comes_from(files)]
        self._npc_ids = set(map(id, npcs))
        standing = (*npcs, *(warp for warp in (*scripts.warps, *scripts.dead_ends) if warp.place.file in files))
        self._names = {each.name[: scripts.longest_name].lower() for each in standing}
        self._longest_name = scripts.longest_name
        functions = set(scripts.functions.values())
        in_functions: list[Command | NameUse] = [use for use in (*commands, *names) if use.program in functions]
        self._programs: set[Program | None] = {npc.program for npc in npcs}
        self._programs.update(
            *(scripts.code.in_file.get(file, ()) for file in files),
            [use.program for use in in_functions if self.has_one_of(use.runners)],
            [use.program for use in names if "::" in use.name and self._has_owner_of(use.name)],
        )

    def has_one_of(self, runners: list[Runner]) -> bool:
        return any(id(npc) in self._npc_ids for npc, _ in runners)

    def focus(self, whole: Focus) -> Focus:
        """Code is in focus whole, since its commands are judged together where they share a variable."""
        return Focus(
            [spawn for spawn in whole.spawns if spawn.place.file in self._files or self._has_owner_of(spawn.event)],
            [command for command in whole.commands if command.program in self._programs],
            [use for use in whole.names if use.program in self._programs],
        )

    def _has_owner_of(self, event: str) -> bool:
        return event.partition("::")[0][: self._longest_name].lower() in self._names
