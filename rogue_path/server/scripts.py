"""What a server has loaded from its scripts."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from functools import cached_property

from rogue_path.server.code.commands import LoadedCode, Program
from rogue_path.server.statements import MapFlag, Mention, Npc, OffMap, Spawn, Warp

NO_MAP = "\0"
"""As a loader's `only_on`, this leaves out every spawn and flag."""


@dataclass
class Scripts:
    """What the server loads, and then what it skips because of a map."""

    longest_name: int
    code: LoadedCode = field(default_factory=LoadedCode)
    warps: list[Warp] = field(default_factory=list)
    npcs: list[Npc] = field(default_factory=list)
    spawns: list[Spawn] = field(default_factory=list)
    flags: list[MapFlag] = field(default_factory=list)
    dead_ends: list[Warp] = field(default_factory=list)
    """The warps to a map that the server knows and has not loaded."""
    unknown_maps: list[Mention] = field(default_factory=list)
    off_map: list[OffMap] = field(default_factory=list)
    named: dict[str, Warp | Npc] = field(default_factory=dict)
    """Each warp and NPC by as much of its unique name as the server keeps. The first of a name keeps it."""
    named_twice: list[tuple[Warp | Npc, Warp | Npc]] = field(default_factory=list)
    """The first of a name, with each later one."""
    skipped_names: set[str] = field(default_factory=set)
    """The unique names in the statements that the server skips."""

    @property
    def functions(self) -> dict[str, Program]:
        return self.code.functions

    @cached_property
    def npcs_with(self) -> dict[Program | None, list[Npc]]:
        """The NPCs that have each program. This is not to be asked until all are loaded."""
        by_program = defaultdict(list)
        for npc in self.npcs:
            by_program[npc.program].append(npc)
        return dict(by_program)

    def npcs_from(self, files: Collection[str]) -> list[Npc]:
        """The NPCs whose lines are in some files, and the duplicates of those files' NPCs."""
        return [npc for npc in self.npcs if npc.place.file in files or (npc.program and npc.program.file in files)]

    def find(self, name: str) -> Warp | Npc | None:
        return self.named.get(name[: self.longest_name])

    def enter_name(self, loaded: Warp | Npc) -> None:
        if (first := self.named.setdefault(loaded.name[: self.longest_name], loaded)) is not loaded:
            self.named_twice.append((first, loaded))

    def without(self, files: Collection[str]) -> "Scripts":
        """What is left without these files, and without the duplicates of their NPCs."""
        functions = {name: program for name, program in self.functions.items() if program.file not in files}
        left = Scripts(self.longest_name, replace(self.code, functions=functions), skipped_names=self.skipped_names)
        for name in ("warps", "spawns", "flags", "dead_ends", "unknown_maps", "off_map"):
            setattr(left, name, [each for each in getattr(self, name) if each.place.file not in files])
        gone = set(map(id, self.npcs_from(files)))
        left.npcs = [npc for npc in self.npcs if id(npc) not in gone]
        standing = set(map(id, (*left.warps, *left.npcs, *left.dead_ends)))
        left.named = {name: first for name, first in self.named.items() if id(first) in standing}
        for _, later in self.named_twice:
            if id(later) in standing:
                left.enter_name(later)
        return left
