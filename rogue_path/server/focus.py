"""The spawns, commands and names of a server that some of its scripts bear on."""

from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple, TypeVar

from rogue_path.server.code.commands import Command, NameUse
from rogue_path.server.scripts import Scripts
from rogue_path.server.statements import Spawn

Use = TypeVar("Use", Command, NameUse)


class Focus(NamedTuple):
    """The spawns, commands and names that a check has to judge. In a whole audit these are all that the server has."""

    spawns: list[Spawn]
    commands: list[Command]
    names: list[NameUse]
    files: Collection[str] = ()
    """The scripts that are asked about, if the whole server is not."""


class Bearing:
    """Tells what some scripts bear on: what they hold, the code that their NPCs run, and what names or calls them."""

    def __init__(self, files: Collection[str], scripts: Scripts, commands: list[Command], names: list[NameUse]) -> None:
        self.files, self._longest_name = frozenset(files), scripts.longest_name
        npcs = scripts.npcs_from(files)
        self._npc_ids = set(map(id, npcs))
        warps = [warp for warp in (*scripts.warps, *scripts.dead_ends) if warp.place.file in files]
        self._names = {self._folded(each.name) for standing in (npcs, warps) for each in standing}
        functions = set(scripts.functions.values())
        self._functions = {program for program in functions if program.file in files}
        own_events = set(filter(self._has_owner_of, {use.name for use in names if "::" in use.name}))
        uses: list[Command | NameUse] = [*commands, *names]
        self._programs = {npc.program for npc in npcs}.union(
            *(scripts.code.in_file.get(file, ()) for file in files),
            [use.program for use in uses if use.program in functions and self.causes(use)],
            [use.program for use in (uses if self._functions else ()) if use.written_in in self._functions],
            [use.program for use in (names if own_events else ()) if use.name in own_events],
        )

    def causes(self, use: Command | NameUse) -> bool:
        """Whether one of the scripts' functions holds a command, or one of their NPCs runs it."""
        return use.written_in in self._functions or any(id(npc) in self._npc_ids for npc, _ in use.runners)

    def focus(self, whole: Focus) -> Focus:
        """Narrow a focus to these scripts. A program is kept whole, since a check may weigh its commands together."""
        return Focus(
            [spawn for spawn in whole.spawns if spawn.place.file in self.files or self._has_owner_of(spawn.event)],
            [command for command in whole.commands if command.program in self._programs],
            [use for use in whole.names if use.program in self._programs],
            self.files,
        )

    def left_of(self, uses: list[Use]) -> list[Use]:
        """The commands or names that are left once the scripts and their NPCs are gone."""
        left = []
        for use in uses:
            if use.program not in self._programs:
                left.append(use)
            elif use.program.file not in self.files and use.written_in not in self._functions:
                runners = [runner for runner in use.runners if id(runner.npc) not in self._npc_ids]
                if runners or not use.runners:
                    left.append(use if len(runners) == len(use.runners) else replace(use, runners=runners))
        return left

    def _has_owner_of(self, event: str) -> bool:
        return self._folded(event.partition("::")[0]) in self._names

    def _folded(self, name: str) -> str:
        """Some commands find an NPC in any letter case, and none looks past the letters that the server keeps."""
        return name[: self._longest_name].lower()
