"""What a checkout's source is set to build, from the `#define` lines that owners switch on and off by hand."""

import re
from collections.abc import Iterator

from rogue_path.formats.athena.files import ServerFiles
from rogue_path.server.layout import Emulator, Mode

_CUSTOM = "src/custom/defines_pre.hpp"
_RENEWAL_HEADERS = ("src/config/renewal.hpp", "src/config/renewal.h", _CUSTOM)
_CORE_HEADERS = ("src/config/core.hpp", "src/config/core.h", _CUSTOM)
_CONDITION = re.compile(r"\s*#\s*(?:(?P<opens>if\w*)\s*(?P<of_mode>RENEWAL\b)?|(?P<turns>else)|endif)")


class _Defines:
    def __init__(self, files: ServerFiles, headers: tuple[str, ...]) -> None:
        text = "\n".join(files.text(header) for header in headers if files.has(header))
        code = re.sub(r"(?s)//[^\n]*|/\*.*?(\*/|\Z)", "", text)
        self.on = _defined_in(code)
        self.off = _defined_in(text) - self.on
        """Those that are commented out."""


def _defined_in(text: str) -> set[str]:
    return set(re.findall(r"#[ \t]*define[ \t]+(\w+)", text))


def built_mode(files: ServerFiles) -> Mode:
    defines = _Defines(files, _RENEWAL_HEADERS)
    is_pre_renewal = "PRERE" in defines.on or "DISABLE_RENEWAL" in defines.on or "RENEWAL" in defines.off
    return Mode.PRE_RE if is_pre_renewal else Mode.RE


def limits_walks_round_obstacles(files: ServerFiles) -> bool:
    return "OFFICIAL_WALKPATH" not in _Defines(files, _CORE_HEADERS).off


def narrows_spawn_areas(files: ServerFiles, emulator: Emulator) -> bool:
    """rAthena takes one from each span. Its older source does not, and spawns as Hercules does."""
    if emulator is not Emulator.RATHENA:
        return False
    source = "".join(files.text(file) for file in ("src/map/mob.cpp", "src/map/mob.c") if files.has(file))
    return not re.search(r"spawn->xs\s*,\s*md->spawn->ys\s*,", source)


def lines_built(source: str, mode: Mode) -> Iterator[tuple[int, str]]:
    """Each with its number, less the arms of `#ifdef RENEWAL` and `#ifndef RENEWAL` that this mode leaves out."""
    arms: list[bool | None] = []
    """For each open condition, whether this is the arm that is built. None for a condition on anything else."""
    for number, line in enumerate(source.split("\n"), 1):
        directive = _CONDITION.match(line) if "#" in line else None
        if not directive:
            if False not in arms:
                yield number, line
        elif directive["opens"]:
            arms.append((mode is Mode.RE) == (directive["opens"] == "ifdef") if directive["of_mode"] else None)
        elif arms:
            closed = arms.pop()
            arms += [None if closed is None else not closed] if directive["turns"] else []
