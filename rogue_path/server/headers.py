"""What the four fields of one statement say, in a server's dialect."""

import re

from rogue_path.formats.athena.script import Header
from rogue_path.grid import Point
from rogue_path.server.code.commands import Program
from rogue_path.server.dialects import NUMBER, Dialect
from rogue_path.server.layout import map_name
from rogue_path.server.statements import MapFlag, Npc, Spawn, Warp
from rogue_path.wording import Phrase, phrase

NO_FACING = phrase("the first field is not map,x,y,facing")

_BAD_WARP = phrase("this warp lacks a number or a map")
_MOST_MONSTERS, _LONGEST_DELAY = 1000, 0xFFFFFFF
_NAMED_BY_DATABASE = ("--en--", "--ja--")

_POSITION = re.compile(rf"[^,]+,{NUMBER},{NUMBER}(?:,{NUMBER})?", re.ASCII)
_SPANS = re.compile(rf"{NUMBER},{NUMBER}", re.ASCII)
_WARP_TARGET = re.compile(rf"{_SPANS.pattern},([^,]+),{_SPANS.pattern}", re.ASCII)
_SPRITE_AND_SPANS = re.compile(rf"([^\s/,]*)[^,]*(?:,{_SPANS.pattern})?", re.ASCII)
_SPAWN_NAME = re.compile(rf"([^,]+)(?:,{NUMBER})?", re.ASCII)
_SPAWN_EVENT = re.compile(r'(?:[^,]*,){4}"?([^,"\t]*::[^,"\s]*)')
_STATE = re.compile(r"(?i:(?:warp2?|script)\((cloaked|hidden|disabled)\))")


class SkipError(Exception):
    """The server skips the statement."""

    def __init__(self, words: Phrase, subject: str = "") -> None:
        self.words, self.subject = words, subject


class StopError(SkipError):
    """The server reads no more of the file."""


def floats(header: Header) -> bool:
    return header.fields[0] == "-"


def position(header: Header) -> tuple[str, Point]:
    found = _POSITION.match(header.fields[0])
    return map_name(header.fields[0].partition(",")[0]), _pair(found, 1) if found else (0, 0)


def facing(header: Header) -> int | None:
    if floats(header):
        return 0
    found = _POSITION.match(header.fields[0])
    return int(found[3]) if found and found[3] else None


def unique_name(header: Header) -> str:
    return header.fields[2].split("::", 1)[-1]


def original_name(duplicate: Header) -> str:
    type = duplicate.fields[1]
    return type.removeprefix("duplicate(")[:-1] if type.endswith(")") else ""


def spawn_name(header: Header) -> str:
    name, monster = (written.partition(",")[0] for written in header.fields[2:])
    return monster.lstrip() if name in _NAMED_BY_DATABASE else name


def warp(header: Header) -> Warp:
    target = _WARP_TARGET.match(header.fields[3])
    if not target or not _POSITION.match(header.fields[0]):
        raise SkipError(_BAD_WARP)
    spans, to_map, to = _pair(target, 1), map_name(target[3]), _pair(target, 4)
    return Warp(header.place, unique_name(header), *position(header), spans, to_map, to, _state(header))


def script(header: Header, dialect: Dialect, program: Program | None = None, state: str | None = None) -> Npc:
    """The NPC that a header makes, with this program. A duplicate has its original's `state`."""
    shown, colons, unique = header.fields[2].partition("::")
    unique, state = unique if colons else shown, _state(header) if state is None else state
    if floats(header):
        return Npc(header.place, unique, "", (0, 0), "-1", None, state, program, shown)
    _require_facing(header, dialect)
    found = _SPRITE_AND_SPANS.match(header.fields[3])
    assert found  # all its parts may be empty
    spans = _pair(found, 2) if found[2] and min(_pair(found, 2)) >= 0 else None
    return Npc(header.place, unique, *position(header), found[1], spans, state, program, shown)


def shop(header: Header, dialect: Dialect) -> Npc:
    npc = script(header, dialect)
    if not floats(header) and "," not in header.fields[3]:
        raise SkipError(phrase("this shop has no goods"))
    return npc._replace(spans=None)


def duplicate(header: Header, original: Warp | Npc, dialect: Dialect) -> Warp | Npc:
    if isinstance(original, Npc):
        return script(header, dialect, original.program, original.state)
    if dialect.turns_copied_warps or facing(header) is not None:
        _require_facing(header, dialect)
    spans = _SPANS.match(header.fields[3])
    if not spans or not _POSITION.match(header.fields[0]):
        raise SkipError(_BAD_WARP)
    map, at = position(header)
    return original._replace(place=header.place, name=unique_name(header), map=map, at=at, spans=_pair(spans, 1))


def spawn(header: Header, dialect: Dialect) -> Spawn:
    where, type, name, what = header.fields
    area, monster, named = dialect.spawn_area.match(where), dialect.spawn_monster.match(what), _SPAWN_NAME.match(name)
    if not area or not monster or not named or floats(header):
        raise SkipError(phrase("this spawn lacks a name or a number that this server needs"))
    has_bad_delay = not all(0 <= delay <= _LONGEST_DELAY for delay in _pair(monster, 3))
    if not 1 <= int(monster[2]) <= _MOST_MONSTERS or has_bad_delay or int(named[2] or 1) == 0:
        raise SkipError(phrase("this spawn's count is not from 1 to 1000, or its level or a delay is out of range"))
    at, spans, is_boss = _pair(area, 2), _pair(area, 4), type.lower() == "boss_monster"
    event = found[1] if (found := _SPAWN_EVENT.match(what)) else ""
    return Spawn(header.place, spawn_name(header), map_name(area[1]), at, spans, monster[1], is_boss, event)


def map_flag(header: Header) -> MapFlag:
    _, _, name, *value = header.fields
    return MapFlag(header.place, position(header)[0], name.strip().lower(), "".join(value).strip())


def _require_facing(header: Header, dialect: Dialect) -> None:
    turn = facing(header)
    if turn is None:
        raise SkipError(NO_FACING)
    if dialect.facings and turn not in dialect.facings:
        raise SkipError(phrase("the facing is not from 0 to 7"))


def _state(header: Header) -> str:
    found = _STATE.fullmatch(header.fields[1])
    return found[1].lower() if found else ""


def _pair(found: re.Match[str], first_group: int) -> Point:
    return int(found[first_group] or 0), int(found[first_group + 1] or 0)
