"""Part of the loader: what the four fields of one statement say, in a server's dialect."""

import re
from functools import lru_cache
from typing import Any

import cython

from rogue_path.formats.athena.faults import made
from rogue_path.grid import Point
from rogue_path.server.dialects import NUMBER
from rogue_path.server.layout import map_name
from rogue_path.server.statements import MapFlag, Npc, Spawn, Warp
from rogue_path.wording import Phrase, phrase

NO_FACING = phrase("the first field is not map,x,y,facing")

_BAD_WARP = phrase("this warp lacks a number or a map")
_MOST_MONSTERS, _LONGEST_DELAY = 1000, 0xFFFFFFF
_NAMED_BY_DATABASE = ("--en--", "--ja--")

_FIELDS_KEPT = 4096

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


@cython.final
@cython.cclass
class Header:
    """The first line of a statement that has three fields or four."""

    place: Any
    fields: list[Any]
    dialect: Any
    map: str
    """The map, or nothing for a statement that floats."""
    at: Any
    facing: Any
    has_cell: cython.bint

    def __init__(self, place: Any, fields: Any, dialect: Any) -> None:
        self.place, self.fields, self.dialect = place, fields, dialect
        self.at, self.facing, self.has_cell = (0, 0), None, False
        if (written := fields[0]) == "-":
            self.map, self.facing = "", 0
        elif found := _POSITION.match(written):
            map, x, y, facing = found.groups()
            self.map, self.at, self.has_cell = map_name(map), (int(x), int(y)), True
            self.facing = int(facing) if facing else None
        else:
            self.map = map_name(written.partition(",")[0]) or written

    @cython.cfunc
    def original_name(self) -> str:
        type: str = self.fields[1]
        return type[len("duplicate(") : -1] if type.endswith(")") else ""

    @cython.cfunc
    def spawn_name(self) -> str:
        name, monster = self.fields[2].partition(",")[0], self.fields[3].partition(",")[0]
        return str(monster.lstrip() if name in _NAMED_BY_DATABASE else name)

    @cython.cfunc
    def warp(self) -> Any:
        target = _WARP_TARGET.match(self.fields[3])
        if not target or not self.has_cell:
            raise SkipError(_BAD_WARP)
        name, spans, to_map, to = unique_name(self.fields), _pair(target, 1), map_name(target[3]), _pair(target, 4)
        return made(Warp, (self.place, name, self.map, self.at, spans, to_map, to, _state(self.fields[1])))

    @cython.cfunc
    def npc(self, program: Any, state: Any = None) -> Any:
        """The NPC that the header makes, with this program. A duplicate has its original's `state`."""
        _, type, names, rest = self.fields
        shown, colons, unique = names.partition("::")
        self.require_facing()
        sprite, spans = _sprite_and_spans(rest) if self.map else ("-1", None)
        name, state = unique if colons else shown, _state(type) if state is None else state
        return made(Npc, (self.place, name, self.map, self.at, sprite, spans, state, program, shown))

    @cython.cfunc
    def shop(self) -> Any:
        npc = self.npc(None)
        if self.map and "," not in self.fields[3]:
            raise SkipError(phrase("this shop has no goods"))
        return npc._replace(spans=None)

    @cython.cfunc
    def duplicate(self, original: Any) -> Any:
        if isinstance(original, Npc):
            return self.npc(original.program, original.state)
        if self.dialect.turns_copied_warps or self.facing is not None:
            self.require_facing()
        spans = _SPANS.match(self.fields[3])
        if not spans or not self.has_cell:
            raise SkipError(_BAD_WARP)
        name = unique_name(self.fields)
        return original._replace(place=self.place, name=name, map=self.map, at=self.at, spans=_pair(spans, 1))

    @cython.cfunc
    def spawn(self) -> Any:
        where, type, name, what = self.fields
        area, monster = self.dialect.spawn_area.match(where), self.dialect.spawn_monster.match(what)
        if not area or not monster or not (named := _SPAWN_NAME.match(name)) or where == "-":
            raise SkipError(phrase("this spawn lacks a name or a number that this server needs"))
        delays = _pair(monster, 3)
        has_bad_delay = min(delays) < 0 or max(delays) > _LONGEST_DELAY
        if not 1 <= int(monster[2]) <= _MOST_MONSTERS or has_bad_delay or int(named[2] or 1) == 0:
            raise SkipError(phrase("this spawn's count is not from 1 to 1000, or its level or a delay is out of range"))
        at, spans, is_boss = _pair(area, 2), _pair(area, 4), type.lower() == "boss_monster"
        event = found[1].rstrip() if (found := _SPAWN_EVENT.match(what)) else ""
        return Spawn(self.place, self.spawn_name(), map_name(area[1]), at, spans, monster[1], is_boss, event)

    @cython.cfunc
    def map_flag(self) -> Any:
        return made(MapFlag, (self.place, self.map, self.fields[2].strip().lower(), "".join(self.fields[3:]).strip()))

    @cython.cfunc
    def require_facing(self) -> None:
        if self.facing is None:
            raise SkipError(NO_FACING)
        if self.dialect.facings and self.facing not in self.dialect.facings:
            raise SkipError(phrase("the facing is not from 0 to 7"))


@cython.cfunc
def unique_name(fields: list[Any]) -> Any:
    return fields[2].split("::", 1)[-1]


@lru_cache(_FIELDS_KEPT)
def _sprite_and_spans(last_field: str) -> tuple[str, Point | None]:
    found = _SPRITE_AND_SPANS.match(last_field)
    assert found  # every part of the pattern may be empty
    return found[1], _pair(found, 2) if found[2] and min(_pair(found, 2)) >= 0 else None


@lru_cache(_FIELDS_KEPT)
def _state(type: str) -> str:
    found = _STATE.fullmatch(type)
    return found[1].lower() if found else ""


@cython.cfunc
def _pair(found: Any, first_group: Any) -> Any:
    return int(found[first_group] or 0), int(found[first_group + 1] or 0)
