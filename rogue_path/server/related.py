"""Which code can bear on a few scripts or maps, as far as a search of its text tells."""

from collections.abc import Collection, Iterable

from rogue_path.server.code.commands import Program
from rogue_path.server.script_files import finder_of, openings_of
from rogue_path.server.scripts import Scripts


def own_code(scripts: Scripts, files: Collection[str]) -> set[Program]:
    """The code in some files, and the code that their duplicates copy."""
    copied = {npc.program for npc in scripts.npcs if npc.program and npc.place.file in files}
    return copied.union(*(scripts.code.in_file.get(file, ()) for file in files))


def is_called_from_outside(scripts: Scripts, files: Collection[str]) -> bool:
    """Whether any other file names a function of these files, in any letter case."""
    names = [
        name.encode(errors="surrogateescape").lower()
        for name, program in scripts.functions.items()
        if program.file in files
    ]
    offsets_in = finder_of(names)
    others = (code for program, code in scripts.code.texts.items() if program.file not in files)
    return bool(names) and any(offsets_in(code.text.lower()) for code in others)


def code_about(scripts: Scripts, maps: Collection[str]) -> set[Program]:
    """The code that stands on some maps or may name them. A file with shared variables counts whole."""
    offsets_in = finder_of([word for map in maps for word in (map.encode(errors="surrogateescape"), *openings_of(map))])
    naming = {program for program, code in scripts.code.texts.items() if offsets_in(code.text)} if maps else set()
    sharing = {program.file for program in naming if _may_share_a_name(scripts.code.texts[program].text)}
    standing = {npc.program for npc in scripts.npcs if npc.program and npc.map in maps}
    functions = naming.intersection(scripts.functions.values())
    return naming | standing | own_code(scripts, sharing) | _callers_of(scripts, functions)


def code_with_events_of(scripts: Scripts, files: Collection[str]) -> set[Program]:
    """The code that may name an event of a warp or an NPC in some files."""
    names = [name for name, each in scripts.named.items() if each.place.file in files]
    offsets_in = finder_of(
        [
            word
            for name in names
            for word in (b'"%b::' % name.encode(errors="surrogateescape"), *openings_of(name + ":"))
        ]
    )
    return {program for program, code in scripts.code.texts.items() if offsets_in(code.text)}


def owners_of(scripts: Scripts, events: Iterable[str]) -> set[Program]:
    """The code of the NPCs that some events name."""
    named = (scripts.find(event.partition("::")[0]) for event in events)
    return {program for npc in named if (program := getattr(npc, "program", None))}


def _may_share_a_name(text: bytes) -> bool:
    return b"instance_mapname" in text or b"$@" in text


def _callers_of(scripts: Scripts, functions: set[Program]) -> set[Program]:
    offsets_in = finder_of(
        [name.encode(errors="surrogateescape") for name, program in scripts.functions.items() if program in functions]
    )
    return {program for program, code in scripts.code.texts.items() if offsets_in(code.text)} if functions else set()
