"""Which code can bear on a few scripts or maps, as far as a search of its text tells."""

from collections.abc import Collection, Iterable

from rogue_path.server.code.commands import Program
from rogue_path.server.script_files import as_bytes, finder_of, openings_of
from rogue_path.server.scripts import Scripts


def own_code(scripts: Scripts, files: Collection[str]) -> set[Program]:
    """The code in some files, and the code that their duplicates copy."""
    copied = {npc.program for npc in scripts.npcs if npc.program and npc.place.file in files}
    return copied.union(*(scripts.code.in_file.get(file, ()) for file in files))


def is_called_from_outside(scripts: Scripts, files: Collection[str]) -> bool:
    """Whether any other file names a function of these files, in any letter case."""
    names = [as_bytes(name).lower() for name, program in scripts.functions.items() if program.file in files]
    others = (code for program, code in scripts.code.texts.items() if program.file not in files)
    return bool(names) and any(map(finder_of(names), (code.text.lower() for code in others)))


def code_about(scripts: Scripts, maps: Collection[str]) -> set[Program]:
    """The code that stands on some maps or may name them. A file with shared variables counts whole."""
    naming = _code_with(scripts, [word for map in maps for word in (as_bytes(map), *openings_of(map))])
    sharing = {program.file for program in naming if _may_share_a_name(scripts.code.texts[program].text)}
    standing = {npc.program for npc in scripts.npcs if npc.program and npc.map in maps}
    callers = _code_with(scripts, [as_bytes(name) for name, program in scripts.functions.items() if program in naming])
    return naming | standing | own_code(scripts, sharing) | callers


def code_with_events_of(scripts: Scripts, files: Collection[str]) -> set[Program]:
    """The code that may name an event of a warp or an NPC in some files."""
    names = [name for name, each in scripts.named.items() if each.place.file in files]
    return _code_with(scripts, [word for name in names for word in (as_bytes(f'"{name}::'), *openings_of(f"{name}:"))])


def owners_of(scripts: Scripts, events: Iterable[str]) -> set[Program]:
    """The code of the NPCs that some events name."""
    named = (scripts.find(event.partition("::")[0]) for event in events)
    return {program for npc in named if (program := getattr(npc, "program", None))}


def _may_share_a_name(text: bytes) -> bool:
    return b"instance_mapname" in text or b"$@" in text


def _code_with(scripts: Scripts, words: list[bytes]) -> set[Program]:
    offsets_in = finder_of(words)
    return {program for program, code in scripts.code.texts.items() if offsets_in(code.text)} if words else set()
