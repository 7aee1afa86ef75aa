"""Loading scripts as the server does: it skips some faulty statements, and at others gives up on the file."""

import codecs
import re
from dataclasses import dataclass, field

from rogue_path.formats.athena.faults import Fault, Place, Trouble
from rogue_path.formats.athena.files import as_text
from rogue_path.formats.athena.script import Code, Header, ScriptText
from rogue_path.grid import Point
from rogue_path.server.checkout import Server
from rogue_path.server.commands import WarpCommand, warp_commands
from rogue_path.server.dialects import DIALECTS, NUMBER, Type
from rogue_path.server.statements import MapFlag, Mention, OffMap, Spawn, Warp, map_name

_MOST_MONSTERS, _LONGEST_DELAY = 1000, 0xFFFFFFF
_LONGEST_SUBJECT = 80
_NAMED_BY_DATABASE = ("--en--", "--ja--")
_FLOATING = "-"

_POSITION = re.compile(rf"([^,]+),{NUMBER},{NUMBER}(?:,{NUMBER})?", re.ASCII)
_SPANS = re.compile(rf"{NUMBER},{NUMBER}", re.ASCII)
_WARP_TARGET = re.compile(rf"{_SPANS.pattern},([^,]+),{_SPANS.pattern}", re.ASCII)
_SPAWN_NAME = re.compile(rf"([^,]+)(?:,{NUMBER})?", re.ASCII)
_STATE = re.compile(r"(?i:(?:warp2?|script)\((cloaked|hidden|disabled)\))")


@dataclass
class Scripts:
    """What the server loads, and then what it skips because of a map."""

    warps: list[Warp] = field(default_factory=list)
    spawns: list[Spawn] = field(default_factory=list)
    flags: list[MapFlag] = field(default_factory=list)
    commands: list[WarpCommand] = field(default_factory=list)
    unknown_maps: list[Mention] = field(default_factory=list)
    off_map: list[OffMap] = field(default_factory=list)


class _SkipError(Exception):
    """The server skips the statement."""

    def __init__(self, trouble: Trouble, subject: str | None = None) -> None:
        self.trouble, self.subject = trouble, subject

    def at(self, header: Header) -> Fault:
        return Fault(header.place, self.trouble, self.subject or " ".join(header.fields)[:_LONGEST_SUBJECT], lost=0)


class _StopError(_SkipError):
    """The server reads no more of the file."""


class ScriptReader:
    """Give it the files in the server's order, since a duplicate needs its original."""

    def __init__(self, server: Server, faults: list[Fault]) -> None:
        self.scripts = Scripts()
        self._server, self._dialect, self._faults = server, DIALECTS[server.emulator], faults
        self._named: dict[str, Warp | None] = {}
        """By its unique name, all that a duplicate may copy. None is anything but a warp."""

    def read(self, file: str) -> None:
        data = self._server.files.try_binary(file, self._faults)
        if trouble := _why_nothing_loads(data):
            self._faults.append(Fault(Place(file, 1), trouble))
            return
        whole = as_text(data)
        text, nul, _ = whole.partition("\0")
        if self._read_statements(ScriptText(file, text)) and nul:
            place = Place(file, text.count("\n") + 1)
            self._faults.append(Fault(place, Trouble.NUL, lost=ScriptText(file, whole).lines_from(place.line)))

    def _read_statements(self, text: ScriptText) -> bool:
        """Whether it came to the end. The code under a skipped header is read as headers, and is no second fault."""
        above_code: Fault | None = None
        while header := text.next_header():
            try:
                self._load(header, text)
            except _StopError as stop:
                if above_code:
                    self._faults.pop()
                cause = above_code or stop.at(header)
                self._faults.append(cause._replace(lost=text.lines_from(cause.place.line)))
                return False
            except _SkipError as skip:
                if not above_code:
                    self._faults.append(skip.at(header))
                    above_code = self._faults[-1] if header.text.count("{") > header.text.count("}") else None
            else:
                above_code = None
        return True

    def _load(self, header: Header, text: ScriptText) -> None:
        if len(header.fields) < 3:
            raise _StopError(Trouble.FEW_FIELDS)
        type = self._dialect.type_of(header.fields[1])
        if type is not Type.MAP_FLAG and len(header.fields) < 4:
            raise _SkipError(Trouble.BAD_FIELDS)
        if type is None:
            raise _SkipError(Trouble.BAD_TYPE)
        is_function = type is Type.SCRIPT and self._dialect.fold(header.fields[0]) == "function"
        if not is_function and header.fields[0] != _FLOATING and not self._is_on_a_map(header, type):
            if type is Type.SCRIPT:
                self._body(text, "{")
                text.skip_rest_of_line()
            elif type is Type.TRADER and header.text.count("{") > header.text.count("}"):
                raise _SkipError(Trouble.LOOSE_TRADER)
        elif is_function:
            self._function(header, text)
        elif type in (Type.SCRIPT, Type.TRADER):
            self._script(header, text)
        else:
            _ONE_LINE_READERS[type](self, header)

    def _is_on_a_map(self, header: Header, type: Type) -> bool:
        """If it is not, that is noted."""
        position = _POSITION.match(header.fields[0])
        name, at = map_name(header.fields[0].partition(",")[0]), _pair(position, 2) if position else (0, 0)
        if not self._knows_map(header, name):
            return False
        size = self._server.map_size(name)
        if size is None or (0 <= at[0] < size[0] and 0 <= at[1] < size[1]):
            return True
        if type is Type.DUPLICATE and self._named.get(self._key(_original_of(header))):
            type = Type.WARP
        subject = _spawn_name(header) if type is Type.SPAWN else _unique_name(header)
        self.scripts.off_map.append(OffMap(header.place, type, subject, name, at))
        return False

    def _knows_map(self, header: Header, name: str) -> bool:
        if is_unknown := self._server.lacks_map(name):
            self.scripts.unknown_maps.append(Mention(header.place, name))
        return not is_unknown

    def _body(self, text: ScriptText, opening: str) -> Code:
        if code := text.take_body(opening):
            return code
        raise _StopError(Trouble.OPEN_SCRIPT)

    def _function(self, header: Header, text: ScriptText) -> None:
        if self._dialect.fold(header.fields[1]) != "script":
            raise _SkipError(Trouble.BAD_TYPE)
        if not header.fields[3].startswith("{"):
            raise _StopError(Trouble.NO_FUNCTION_BRACE)
        self._read_code(self._body(text, "\t{"))

    def _script(self, header: Header, text: ScriptText) -> None:
        facing = _facing(header)
        if facing is None:
            raise _StopError(Trouble.NO_FACING)
        if ",{" not in header.fields[3]:
            raise _StopError(Trouble.NO_SCRIPT_BRACE)
        code = self._body(text, ",{")
        if self._can_face(facing):
            self._name(header, None)
            self._read_code(code)
        else:  # no code is left behind, to be read as headers
            self._faults.append(_SkipError(Trouble.BAD_FACING).at(header))

    def _read_code(self, code: Code) -> None:
        self.scripts.commands += warp_commands(code, self._dialect, self._server.mode)

    def _shop(self, header: Header) -> None:
        self._require_facing(header)
        if header.fields[0] != _FLOATING and "," not in header.fields[3]:
            raise _SkipError(Trouble.BAD_SHOP)
        self._name(header, None)

    def _warp(self, header: Header) -> None:
        target = _WARP_TARGET.match(header.fields[3])
        if not target:
            raise _SkipError(Trouble.BAD_WARP)
        state = _STATE.fullmatch(header.fields[1])
        self._add_warp(
            header, _pair(target, 1), map_name(target[3]), _pair(target, 4), state[1].lower() if state else ""
        )

    def _add_warp(self, header: Header, spans: Point, to_map: str, to: Point, state: str) -> None:
        here = _POSITION.match(header.fields[0])
        if not here:
            raise _SkipError(Trouble.BAD_WARP)
        if self._knows_map(header, to_map):
            warp = Warp(header.place, _unique_name(header), map_name(here[1]), _pair(here, 2), spans, to_map, to, state)
            self.scripts.warps.append(warp)
            self._name(header, warp)

    def _duplicate(self, header: Header) -> None:
        if not (name := _original_of(header)):
            raise _SkipError(Trouble.BAD_TYPE)
        if self._key(name) not in self._named:
            raise _SkipError(Trouble.NO_ORIGINAL, name)
        original = self._named[self._key(name)]
        if original is None or self._dialect.turns_copied_warps or _facing(header) is not None:
            self._require_facing(header)
        if original is None:
            self._name(header, None)
        elif spans := _SPANS.match(header.fields[3]):
            self._add_warp(header, _pair(spans, 1), original.to_map, original.to, original.state)
        else:
            raise _SkipError(Trouble.BAD_WARP)

    def _spawn(self, header: Header) -> None:
        position, type, name, what = header.fields
        area, monster = self._dialect.spawn_area.match(position), self._dialect.spawn_monster.match(what)
        named = _SPAWN_NAME.match(name)
        if not area or not monster or not named or position == _FLOATING:
            raise _SkipError(Trouble.BAD_SPAWN)
        has_bad_delay = not all(0 <= delay <= _LONGEST_DELAY for delay in _pair(monster, 3))
        if not 1 <= int(monster[2]) <= _MOST_MONSTERS or has_bad_delay or int(named[2] or 1) == 0:
            raise _SkipError(Trouble.BAD_SPAWN_NUMBER)
        is_boss = type.lower() == "boss_monster"
        at, spans = _pair(area, 2), _pair(area, 4)
        self.scripts.spawns.append(
            Spawn(header.place, _spawn_name(header), map_name(area[1]), at, spans, monster[1], is_boss)
        )

    def _map_flag(self, header: Header) -> None:
        position, _, name, *value = header.fields
        map = map_name(position.partition(",")[0])
        if self._knows_map(header, map):
            self.scripts.flags.append(MapFlag(header.place, map, name.strip().lower(), "".join(value).strip()))

    def _require_facing(self, header: Header) -> None:
        facing = _facing(header)
        if facing is None:
            raise _SkipError(Trouble.NO_FACING)
        if not self._can_face(facing):
            raise _SkipError(Trouble.BAD_FACING)

    def _can_face(self, facing: int) -> bool:
        return self._dialect.facings is None or facing in self._dialect.facings

    def _name(self, header: Header, warp: Warp | None) -> None:
        """The first of a name keeps it."""
        self._named.setdefault(self._key(_unique_name(header)), warp)

    def _key(self, name: str) -> str:
        return name[: self._dialect.longest_name]


_ONE_LINE_READERS = {
    Type.WARP: ScriptReader._warp,
    Type.SHOP: ScriptReader._shop,
    Type.DUPLICATE: ScriptReader._duplicate,
    Type.SPAWN: ScriptReader._spawn,
    Type.MAP_FLAG: ScriptReader._map_flag,
}


def _why_nothing_loads(data: bytes) -> Trouble | None:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return Trouble.UTF_16
    if data.startswith(codecs.BOM_UTF8):
        return Trouble.MARKED
    return Trouble.CR_ONLY if b"\n" not in data and b"\r" in data.rstrip() else None


def _facing(header: Header) -> int | None:
    if header.fields[0] == _FLOATING:
        return 0
    position = _POSITION.match(header.fields[0])
    return int(position[4]) if position and position[4] else None


def _original_of(duplicate: Header) -> str:
    type = duplicate.fields[1]
    return type.removeprefix("duplicate(")[:-1] if type.endswith(")") else ""


def _unique_name(header: Header) -> str:
    return header.fields[2].split("::", 1)[-1]


def _spawn_name(header: Header) -> str:
    name, monster = (written.partition(",")[0] for written in header.fields[2:])
    return monster.lstrip() if name in _NAMED_BY_DATABASE else name


def _pair(found: re.Match[str], first_group: int) -> Point:
    return int(found[first_group] or 0), int(found[first_group + 1] or 0)
