"""The literal `warp` commands in code."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rogue_path.formats.athena.faults import Place
from rogue_path.formats.athena.script import COMMENT, STRING, Code
from rogue_path.grid import Point
from rogue_path.server.branches import MODE_TEST, idle_arm
from rogue_path.server.dialects import Dialect
from rogue_path.server.layout import Mode
from rogue_path.server.statements import map_name

_NOT_MAPS = ("Random", "SavePoint", "Save")
_WARP = r'(?<![\w.@$\#\'])(?P<name>(?i:warp)) \s*+\(?\s*+ "(?P<map>[^"\\\n]*+)"'
_WARP += r"\s*+,\s*+ (?P<x>-?\d{1,9}) \s*+,\s*+ (?P<y>-?\d{1,9}) \s*+[;,)]"
_NEXT_IN_CODE = re.compile(
    rf"""(?:[^"/wWi]++ | {STRING} | {COMMENT} | / | [wW](?!(?i:arp)) | i(?!f))*+
    (?: (?P<warp>{_WARP}) | (?P<test>{MODE_TEST}) | (?s:.) | \Z )""",
    re.VERBOSE | re.ASCII,
)


class WarpCommand(NamedTuple):
    """A `warp "map",x,y` that this mode can run, with nothing left to work out."""

    place: Place
    map: str
    at: Point


def warp_commands(code: Code, dialect: Dialect, mode: Mode) -> Iterator[WarpCommand]:
    idle: list[range] = []
    line, counted_to = code.place.line, 0
    for found in _NEXT_IN_CODE.finditer(code.text):
        if found["test"]:
            idle = [arm for arm in idle if arm.stop > found.end()] + [idle_arm(code.text, found, mode)]
        elif found["warp"] and dialect.fold(found["name"]) == "warp" and found["map"] not in _NOT_MAPS:
            start = found.start("warp")
            line, counted_to = line + code.text.count("\n", counted_to, start), start
            if not any(start in arm for arm in idle):
                at = int(found["x"]), int(found["y"])
                yield WarpCommand(Place(code.place.file, line), map_name(found["map"]), at)
