"""Loading scripts as the server does: it skips some faulty statements, and at others gives up on the file."""

import codecs
from collections.abc import Callable
from dataclasses import dataclass, field

from rogue_path.formats.athena.files import Fault, Loss, Place, fault_of_line_ends
from rogue_path.formats.athena.script import Code, Header, ScriptText
from rogue_path.server import headers
from rogue_path.server.checkout import Checkout
from rogue_path.server.code.commands import Program
from rogue_path.server.dialects import DIALECTS, Type
from rogue_path.server.headers import SkipError, StopError
from rogue_path.server.lists import MapList
from rogue_path.server.statements import MapFlag, Mention, Npc, OffMap, Spawn, Warp
from rogue_path.wording import counted, phrase

ReadCode = Callable[[Code, str], Program | None]
"""Is given a body of code, and its name if it is a function's."""

_LONGEST_SUBJECT = 80
_BAD_TYPE = phrase("the second field is no type that this server knows, or there is a tab too many")


@dataclass
class Scripts:
    """What the server loads, and then what it skips because of a map."""

    warps: list[Warp] = field(default_factory=list)
    npcs: list[Npc] = field(default_factory=list)
    spawns: list[Spawn] = field(default_factory=list)
    flags: list[MapFlag] = field(default_factory=list)
    dead_ends: list[Warp] = field(default_factory=list)
    """Warps to a map that the server knows and has not loaded."""
    unknown_maps: list[Mention] = field(default_factory=list)
    off_map: list[OffMap] = field(default_factory=list)
    functions: dict[str, Program] = field(default_factory=dict)
    named: dict[str, Warp | Npc] = field(default_factory=dict)
    named_twice: list[tuple[Warp | Npc, Warp | Npc]] = field(default_factory=list)
    skipped_names: set[str] = field(default_factory=set)


class ScriptLoader:
    """Give it the files in the server's order, since a duplicate needs its original."""

    def __init__(self, checkout: Checkout, maps: MapList, read_code: ReadCode, faults: list[Fault]) -> None:
        self.scripts = Scripts()
        self._checkout, self._dialect = checkout, DIALECTS[checkout.emulator]
        self._maps, self._read_code, self._faults = maps, read_code, faults
        self._named: dict[str, Warp | Npc] = {}
        """By its unique name, all that a duplicate may copy."""

    def load(self, file: str, data: bytes) -> None:
        if fault := _fault_of_encoding(data, file) or fault_of_line_ends(data, file):
            self._faults.append(fault)
            return
        text, nul, _ = data.partition(b"\0")
        stop = self._load_statements(ScriptText(file, text))
        if nul and not stop:
            stop = Fault(Place(file, text.count(b"\n") + 1), Loss.LINE, phrase("this line holds a NUL byte"))
        if stop:
            lost = data.rstrip().count(b"\n") + 2 - stop.place.line
            words = stop.words + counted(
                "; the server loads no more of the file, and so loses {count} line",
                "; the server loads no more of the file, and so loses {count} lines",
                lost,
            )
            self._faults.append(stop._replace(loss=Loss.REST_OF_FILE, words=words))

    def _load_statements(self, text: ScriptText) -> Fault | None:
        """Gives what stops the file. The code under a skipped header is read as headers, and is no second fault."""
        above_code: Fault | None = None
        while header := text.next_header():
            try:
                self._load(header, text)
            except StopError as stop:
                return above_code or _fault(header, stop)
            except SkipError as skip:
                if not above_code and header.leaves_a_brace_open:
                    above_code = _fault(header, skip)
                elif not above_code:
                    self._note_skipped(_fault(header, skip))
            else:
                self._note_skipped(above_code)
                above_code = None
        self._note_skipped(above_code)
        return None

    def _note_skipped(self, fault: Fault | None) -> None:
        if fault:
            self._faults.append(fault._replace(words=fault.words + phrase("; the server skips it")))

    def _load(self, header: Header, text: ScriptText) -> None:
        if len(header.fields) < 3:
            raise StopError(phrase("this line has fewer than three fields between tabs"))
        type = self._dialect.type_of(header.fields[1])
        if type is not Type.MAP_FLAG and len(header.fields) < 4:
            raise SkipError(phrase("this line has only three fields between tabs"))
        if type is None:
            raise SkipError(_BAD_TYPE)
        if type is Type.SCRIPT and self._dialect.fold(header.fields[0]) == "function":
            self._function(header, text)
        elif not headers.floats(header) and not self._is_on_a_map(header, type):
            self._pass_over(header, type, text)
        elif type in (Type.SCRIPT, Type.TRADER):
            self._script(header, type, text)
        elif type is Type.WARP:
            self._add(headers.warp(header))
        elif type is Type.SHOP:
            self._add(headers.shop(header, self._dialect))
        elif type is Type.DUPLICATE:
            self._add(headers.duplicate(header, self._original(header), self._dialect))
        elif type is Type.SPAWN:
            self.scripts.spawns.append(headers.spawn(header, self._dialect))
        elif self._knows_map(Mention(header.place, (flag := headers.map_flag(header)).map)):
            self.scripts.flags.append(flag)

    def _is_on_a_map(self, header: Header, type: Type) -> bool:
        """If it is not, that is noted."""
        name, (x, y) = headers.position(header)
        if not self._knows_map(Mention(header.place, name, type is Type.MAP_FLAG)):
            return False
        size = self._checkout.map_size(name)
        if size is None or (0 <= x < size[0] and 0 <= y < size[1]):
            return True
        if type is Type.DUPLICATE and isinstance(self._named.get(self._key(headers.original_name(header))), Warp):
            type = Type.WARP
        subject = headers.spawn_name(header) if type is Type.SPAWN else headers.unique_name(header)
        self.scripts.off_map.append(OffMap(header.place, type, subject, name, (x, y)))
        return False

    def _knows_map(self, mention: Mention) -> bool:
        if is_unknown := self._maps.why_not_loaded(mention.map) is not None:
            self.scripts.unknown_maps.append(mention)
        return not is_unknown

    def _pass_over(self, header: Header, type: Type, text: ScriptText) -> None:
        if type is Type.SCRIPT:
            _body(header, text, b"{")
            text.skip_rest_of_line()
        elif type is Type.TRADER and header.leaves_a_brace_open:
            raise SkipError(phrase("this trader is on no map, so its code is taken for statements"))

    def _function(self, header: Header, text: ScriptText) -> None:
        if self._dialect.fold(header.fields[1]) != "script":
            raise SkipError(_BAD_TYPE)
        if not header.fields[3].startswith("{"):
            raise StopError(phrase("this function's fourth field does not begin with {{"))
        self._read_code(_body(header, text, b"\t{"), header.fields[2])

    def _script(self, header: Header, type: Type, text: ScriptText) -> None:
        if headers.facing(header) is None:
            raise StopError(headers.NO_FACING)
        if ",{" not in header.fields[3]:
            raise StopError(phrase("this script has no ,{{ on its first line"))
        code = _body(header, text, b",{")
        try:
            npc = headers.script(header, self._dialect)
        except SkipError as skip:  # which leaves no code behind, to be read as headers
            self._note_skipped(_fault(header, skip))
        else:
            program = self._read_code(code, "")
            if program and type is Type.TRADER:
                program.only_runs_events = False  # a click opens its shop
            self._add(npc._replace(program=program))

    def _original(self, duplicate: Header) -> Warp | Npc:
        if not (name := headers.original_name(duplicate)):
            raise SkipError(_BAD_TYPE)
        if original := self._named.get(self._key(name)):
            return original
        raise SkipError(phrase("nothing named {subject} is loaded before this duplicate"), name)

    def _add(self, loaded: Warp | Npc) -> None:
        if isinstance(loaded, Npc):
            self.scripts.npcs.append(loaded)
        elif not self._maps.why_not_loaded(loaded.to_map):
            self.scripts.warps.append(loaded)
        elif self._maps.is_indexed(loaded.to_map):
            self.scripts.dead_ends.append(loaded)
        else:
            self.scripts.unknown_maps.append(Mention(loaded.place, loaded.to_map))
            return
        self._named.setdefault(self._key(loaded.name), loaded)  # the first of a name keeps it

    def _key(self, name: str) -> str:
        return name[: self._dialect.longest_name]


def _body(header: Header, text: ScriptText, opening: bytes) -> Code:
    if code := text.take_body(opening):
        return code
    raise StopError(phrase("a brace or quote in this script is never closed"), header.text.partition("{")[0].strip())


def _fault(header: Header, error: SkipError) -> Fault:
    return Fault(header.place, Loss.LINE, error.words, error.subject or " ".join(header.fields)[:_LONGEST_SUBJECT])


def _fault_of_encoding(data: bytes, file: str) -> Fault | None:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        words = phrase("the file is in UTF-16")
    elif data.startswith(codecs.BOM_UTF8):
        words = phrase("the file begins with a UTF-8 byte order mark")
    else:
        return None
    return Fault(Place(file, 1), Loss.REFUSED_FILE, words + phrase("; the server loads none of it"))
