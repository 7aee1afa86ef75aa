"""What the four fields of one statement say, in a server's dialect."""

import re
from functools import lru_cache
from typing import NamedTuple

from rogue_path.formats.athena.script import Header, made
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

_FIELDS_KEPT = 4096
_map_name = lru_cache(_FIELDS_KEPT)(map_name)

_POSITION = re.compile(rf"([^,]+),{NUMBER},{NUMBER}(?:,{NUMBER})?", re.ASCII)
_SPANS = re.compile(rf"{NUMBER},{NUMBER}", re.ASCII)
_WARP_TARGET = re.compile(rf"{_SPANS.pattern},([^,]+),{_SPANS.pattern}", re.ASCII)
_SPRITE_AND_SPANS = re.compile(rf"([^\s/,]*)[^,]*(?:,{_SPANS.pattern})?", re.ASCII)
_SPAWN_NAME = re.compile(rf"([^,]+)(?:,{NUMBER})?", re.ASCII)
_SPAWN_EVENT = re.compile(r'[^,]*,(?:\s*[-+]?\d+,){3}"?([^,"\t/]*)')
_STATE = re.compile(r"(?i:(?:warp2?|script)\((cloaked|hidden|disabled)\))")


class SkipError(Exception):
    """The server skips the statement."""

    def __init__(self, words: Phrase, subject: str = "") -> None:
        self.words, self.subject = words, subject


class StopError(SkipError):
    """The server reads no more of the file."""


class Where(NamedTuple):
    """What the first field of a header says."""

    map: str
    """The map, or nothing for a statement that floats."""
    at: Point = (0, 0)
    facing: int | None = None
    has_cell: bool = False


def where_of(header: Header) -> Where:
    if (written := header.fields[0]) == "-":
        return _FLOATING
    if not (found := _POSITION.match(written)):
        return Where(_map_name(written.partition(",")[0]) or written)
    map, x, y, facing = found.groups()
    return made(Where, (_map_name(map), (int(x), int(y)), int(facing) if facing else None, True))


_FLOATING = Where("", facing=0)


def unique_name(header: Header) -> str:
    return header.fields[2].split("::", 1)[-1]


def original_name(duplicate: Header) -> str:
    type = duplicate.fields[1]
    return type.removeprefix("duplicate(")[:-1] if type.endswith(")") else ""


def spawn_name(header: Header) -> str:
    name, monster = (written.partition(",")[0] for written in header.fields[2:])
    return monster.lstrip() if name in _NAMED_BY_DATABASE else name


def warp(header: Header, where: Where) -> Warp:
    target = _WARP_TARGET.match(header.fields[3])
    if not target or not where.has_cell:
        raise SkipError(_BAD_WARP)
    spans, to_map, to = _pair(target, 1), _map_name(target[3]), _pair(target, 4)
    return Warp(header.place, unique_name(header), where.map, where.at, spans, to_map, to, _state(header.fields[1]))


def script(header: Header, where: Where, dialect: Dialect, program: Program | None, state: str | None = None) -> Npc:
    """The NPC that a header makes, with this program. A duplicate has its original's `state`."""
    place, (_, type, names, rest) = header
    shown, colons, unique = names.partition("::")
    _require_facing(where, dialect)
    sprite, spans = _sprite_and_spans(rest) if where.map else ("-1", None)
    state = _state(type) if state is None else state
    return made(Npc, (place, unique if colons else shown, where.map, where.at, sprite, spans, state, program, shown))


def shop(header: Header, where: Where, dialect: Dialect) -> Npc:
    npc = script(header, where, dialect, None)
    if where.map and "," not in header.fields[3]:
        raise SkipError(phrase("this shop has no goods"))
    return npc._replace(spans=None)


def duplicate(header: Header, where: Where, original: Warp | Npc, dialect: Dialect) -> Warp | Npc:
    if isinstance(original, Npc):
        return script(header, where, dialect, original.program, original.state)
    if dialect.turns_copied_warps or where.facing is not None:
        _require_facing(where, dialect)
    spans = _SPANS.match(header.fields[3])
    if not spans or not where.has_cell:
        raise SkipError(_BAD_WARP)
    name = unique_name(header)
    return original._replace(place=header.place, name=name, map=where.map, at=where.at, spans=_pair(spans, 1))


def spawn(header: Header, dialect: Dialect) -> Spawn:
    where, type, name, what = header.fields
    area, monster, named = dialect.spawn_area.match(where), dialect.spawn_monster.match(what), _SPAWN_NAME.match(name)
    if not area or not monster or not named or where == "-":
        raise SkipError(phrase("this spawn lacks a name or a number that this server needs"))
    has_bad_delay = not all(0 <= delay <= _LONGEST_DELAY for delay in _pair(monster, 3))
    if not 1 <= int(monster[2]) <= _MOST_MONSTERS or has_bad_delay or int(named[2] or 1) == 0:
        raise SkipError(phrase("this spawn's count is not from 1 to 1000, or its level or a delay is out of range"))
    at, spans, is_boss = _pair(area, 2), _pair(area, 4), type.lower() == "boss_monster"
    event = found[1].rstrip() if (found := _SPAWN_EVENT.match(what)) else ""
    return Spawn(header.place, spawn_name(header), map_name(area[1]), at, spans, monster[1], is_boss, event)


def map_flag(header: Header, where: Where) -> MapFlag:
    _, _, name, *value = header.fields
    return MapFlag(header.place, where.map, name.strip().lower(), "".join(value).strip())


def _require_facing(where: Where, dialect: Dialect) -> None:
    if where.facing is None:
        raise SkipError(NO_FACING)
    if dialect.facings and where.facing not in dialect.facings:
        raise SkipError(phrase("the facing is not from 0 to 7"))


@lru_cache(_FIELDS_KEPT)
def _sprite_and_spans(last_field: str) -> tuple[str, Point | None]:
    found = _SPRITE_AND_SPANS.match(last_field)
    assert found  # every part of the pattern may be empty
    return found[1], _pair(found, 2) if found[2] and min(_pair(found, 2)) >= 0 else None


@lru_cache(_FIELDS_KEPT)
def _state(type: str) -> str:
    found = _STATE.fullmatch(type)
    return found[1].lower() if found else ""


def _pair(found: re.Match[str], first_group: int) -> Point:
    return int(found[first_group] or 0), int(found[first_group + 1] or 0)
