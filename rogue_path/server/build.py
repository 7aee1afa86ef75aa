"""What a checkout's source is set to build, from the `#define` lines that owners switch on and off by hand."""

import re
from collections.abc import Iterator

from rogue_path.formats.athena.files import ServerFiles, as_text
from rogue_path.server.layout import Emulator, Mode

_FIRST, _LAST = "src/custom/defines_pre.h", "src/custom/defines_post.h"
"""The owner's own headers, which rAthena includes before and after its configuration."""
_RENEWAL, _CORE = "src/config/renewal.h", "src/config/core.h"
_DIRECTIVE = r"#[ \t]*(define|undef)[ \t]+(\w+)"
_CONDITION = r"\s*#\s*(?:(?P<opens>if\w*)\s*(?P<of_mode>RENEWAL\b)?|(?P<turns>else)|endif)"


def source_file(files: ServerFiles, c_file: str) -> str | None:
    """The name that a C source or header has in this checkout, which may be in C++."""
    return files.first_of(f"{c_file}pp", c_file)


def source_text(files: ServerFiles, c_file: str) -> str:
    file = source_file(files, c_file)
    return as_text(files.read_optional(file)) if file else ""


def _without_comments(text: str) -> str:
    return re.sub(r"(?s)//[^\n]*|/\*.*?(\*/|\Z)", "", text)


def _switches(files: ServerFiles, *headers: str) -> dict[str, bool]:
    """Whether each name that the headers mention is defined after them. One that is commented out is not."""
    switches: dict[str, bool] = {}
    for text in (source_text(files, header) for header in headers):
        switches = {name: False for _, name in re.findall(_DIRECTIVE, text)} | switches
        for directive, name in re.findall(_DIRECTIVE, _without_comments(text)):
            if (directive, name) != ("undef", "DISABLE_RENEWAL"):  # Hercules drops this name once it has tested it.
                switches[name] = directive == "define"
    return switches


def built_mode(files: ServerFiles) -> Mode:
    early = _switches(files, _FIRST, _RENEWAL)
    is_renewal = early.get("RENEWAL", True) and not early.get("PRERE") and not early.get("DISABLE_RENEWAL")
    late = re.findall(r"#[ \t]*(define|undef)[ \t]+RENEWAL\b", _without_comments(source_text(files, _LAST)))
    return Mode.RE if (late[-1] == "define" if late else is_renewal) else Mode.PRE_RE


def core_switches(files: ServerFiles) -> dict[str, bool]:
    return _switches(files, _FIRST, _CORE, _LAST)


def built_number(files: ServerFiles, header: str, name: str, stock: int) -> int:
    """A limit that owners raise by editing a header. `stock` serves where the checkout has no source."""
    pattern = rf"#[ \t]*define[ \t]+{name}[ \t]+\(?(\d{{1,9}})"
    texts = [text for file in (header, _LAST) if name in (text := source_text(files, file))]
    return int([stock, *re.findall(pattern, _without_comments("\n".join(texts)))][-1])


def narrows_spawn_areas(files: ServerFiles, emulator: Emulator) -> bool:
    """rAthena takes one from each span. Its older source does not, and spawns as Hercules does."""
    older_call = r"spawn->xs\s*,\s*md->spawn->ys\s*,"
    return emulator is Emulator.RATHENA and not re.search(older_call, source_text(files, "src/map/mob.c"))


def lines_built(source: str, mode: Mode) -> Iterator[tuple[int, str]]:
    """The lines with their numbers, less the arms of `#ifdef RENEWAL` and `#ifndef RENEWAL` that the mode omits."""
    arms: list[bool | None] = []
    """For each open condition, whether this is the arm that is built. None for a condition on anything else."""
    for number, line in enumerate(source.split("\n"), 1):
        directive = re.match(_CONDITION, line) if "#" in line else None
        if not directive:
            if False not in arms:
                yield number, line
        elif directive["opens"]:
            arms.append((mode is Mode.RE) == (directive["opens"] == "ifdef") if directive["of_mode"] else None)
        elif arms:
            closed = arms.pop()
            arms += [None if closed is None else not closed] if directive["turns"] else []
