"""Loading scripts as the server does: it skips some faulty statements, and at others gives up on the file."""

import codecs
from dataclasses import dataclass, field, replace
from functools import cache, cached_property

from rogue_path.formats.athena.faults import Fault, Loss, Place, fault_of_line_ends, fault_of_wide_text, save_as_utf_8
from rogue_path.formats.athena.script import Code, Header, ScriptText
from rogue_path.server import headers
from rogue_path.server.build import built_number
from rogue_path.server.checkout import Checkout
from rogue_path.server.code.commands import LoadedCode, Program
from rogue_path.server.constants import read_constants
from rogue_path.server.dialects import DIALECTS, Type
from rogue_path.server.headers import SkipError, StopError, Where
from rogue_path.server.map_list import MapList
from rogue_path.server.statements import ANYWHERE, UNSEEN_SPRITES, MapFlag, Mention, Npc, OffMap, Spawn, Warp
from rogue_path.wording import counted, phrase

_LONGEST_SUBJECT, _LONGEST_PLAYER_NAME = 80, 24
_OF_ONE_MAP, _WITH_CODE = (Type.SPAWN, Type.MAP_FLAG), (Type.SCRIPT, Type.TRADER)
NO_MAP = "\0"
"""As `only_on`, this leaves out every spawn and flag."""
_BAD_TYPE = phrase("the second field is no type that this server knows, or there is a tab too many")


@dataclass
class Scripts:
    """What the server loads, and then what it skips because of a map."""

    longest_name: int
    code: LoadedCode = field(default_factory=LoadedCode)
    warps: list[Warp] = field(default_factory=list)
    npcs: list[Npc] = field(default_factory=list)
    spawns: list[Spawn] = field(default_factory=list)
    flags: list[MapFlag] = field(default_factory=list)
    dead_ends: list[Warp] = field(default_factory=list)
    """The warps to a map that the server knows and has not loaded."""
    unknown_maps: list[Mention] = field(default_factory=list)
    off_map: list[OffMap] = field(default_factory=list)
    named: dict[str, Warp | Npc] = field(default_factory=dict)
    """Each warp and NPC by as much of its unique name as the server keeps. The first of a name keeps it."""
    named_twice: list[tuple[Warp | Npc, Warp | Npc]] = field(default_factory=list)
    """The first of a name, with each later one."""
    skipped_names: set[str] = field(default_factory=set)
    """The unique names in the statements that the server skips."""

    @property
    def functions(self) -> dict[str, Program]:
        return self.code.functions

    def find(self, name: str) -> Warp | Npc | None:
        return self.named.get(name[: self.longest_name])

    def enter_name(self, loaded: Warp | Npc) -> None:
        if (first := self.named.setdefault(loaded.name[: self.longest_name], loaded)) is not loaded:
            self.named_twice.append((first, loaded))

    def without(self, files: set[str]) -> "Scripts":
        """What is left without these files, and without the duplicates of their NPCs."""
        functions = {name: program for name, program in self.functions.items() if program.file not in files}
        left = Scripts(self.longest_name, replace(self.code, functions=functions), skipped_names=self.skipped_names)
        for name in ("warps", "npcs", "spawns", "flags", "dead_ends", "unknown_maps", "off_map"):
            setattr(left, name, [each for each in getattr(self, name) if each.place.file not in files])
        left.npcs = [npc for npc in left.npcs if not npc.program or npc.program.file not in files]
        standing = set(map(id, (*left.warps, *left.npcs, *left.dead_ends)))
        for each in (*self.named.values(), *(later for _, later in self.named_twice)):
            if id(each) in standing:
                left.enter_name(each)
        return left


class ScriptLoader:
    """Give it the files in the server's order, since a duplicate needs its original.

    With `only_on`, it leaves out the spawns and flags of every other map.
    """

    def __init__(self, checkout: Checkout, maps: MapList, only_on: str | None = None) -> None:
        self._checkout, self._dialect, self._note = checkout, DIALECTS[checkout.emulator], checkout.files.note
        self._maps, self._only_on, self._type_of = maps, only_on, cache(self._dialect.type_of)
        self._map_size = cache(checkout.map_size)
        self.scripts = Scripts(_longest_name(checkout))

    def load_functions(self, file: str, data: bytes, offsets: list[int]) -> None:
        """Load only the functions whose headers are at these offsets."""
        text = ScriptText(file, data, self._checkout.files.encoding)
        for header in map(text.header_at, offsets):
            if header and len(header.fields) == 4 and (code := text.take_body(b"\t{")):
                self.scripts.functions[header.fields[2]] = self.scripts.code.add(code)

    def load(self, file: str, data: bytes) -> None:
        if fault := fault_of_wide_text(data, file) or _fault_of_mark(data, file) or fault_of_line_ends(data, file):
            self._note(fault)
            return
        text, nul, _ = data.partition(b"\0")
        stop = self._load_statements(ScriptText(file, text, self._checkout.files.encoding))
        if nul and not stop:
            stop = Fault(Place(file, text.count(b"\n") + 1), Loss.LINE, phrase("this line holds a NUL byte"))
        if stop:
            lost = data.rstrip().count(b"\n") + 2 - stop.place.line
            words = stop.words + counted(
                "; the server loads no more of the file, and so loses {count} line",
                "; the server loads no more of the file, and so loses {count} lines",
                lost,
            )
            self._note(stop._replace(loss=Loss.REST_OF_FILE, words=words))

    def _load_statements(self, text: ScriptText) -> Fault | None:
        """Load a file's statements, and give the fault that stops it, if one does.

        The server reads the code under a skipped header as more headers. What it meets there is no second fault.
        """
        above_code: Fault | None = None
        while header := text.next_header():
            try:
                self._load(header, text)
            except StopError as stop:
                return above_code or _fault(header, stop)
            except SkipError as skip:
                self.scripts.skipped_names.add(headers.unique_name(header))
                if not above_code and header.leaves_a_brace_open:
                    above_code = _fault(header, skip)
                elif not above_code:
                    self._note_skipped(_fault(header, skip))
            else:
                if above_code:
                    self._note_skipped(above_code)
                    above_code = None
        self._note_skipped(above_code)
        return None

    def _note_skipped(self, fault: Fault | None) -> None:
        if fault:
            self._note(fault._replace(words=fault.words + phrase("; the server skips it")))

    def _load(self, header: Header, text: ScriptText) -> None:
        fields = header.fields
        if len(fields) < 3:
            raise StopError(phrase("this line has fewer than three fields between tabs"))
        type = self._type_of(fields[1])
        if len(fields) < 4 and type is not Type.MAP_FLAG:
            raise SkipError(phrase("this line has only three fields between tabs"))
        if type is None:
            raise SkipError(_BAD_TYPE)
        if self._only_on and type in _OF_ONE_MAP and not fields[0].startswith(self._only_on):
            return
        where, has_code = headers.where_of(header), type in _WITH_CODE
        if has_code and not where.has_cell and type is Type.SCRIPT and self._dialect.fold(fields[0]) == "function":
            self._function(header, text)
        elif fields[0] != "-" and not self._is_on_a_map(header, where, type):
            self._pass_over(header, type, text)
        elif has_code:
            self._script(header, where, type, text)
        elif type is Type.DUPLICATE:
            self._add(headers.duplicate(header, where, self._original(header), self._dialect))
        elif type is Type.WARP:
            self._add(headers.warp(header, where))
        elif type is Type.SHOP:
            self._add(headers.shop(header, where, self._dialect))
        elif type is Type.SPAWN:
            self._add_spawn(headers.spawn(header, self._dialect))
        elif where.map:
            self.scripts.flags.append(headers.map_flag(header, where))
        else:
            self.scripts.unknown_maps.append(Mention(header.place, "-"))

    def _is_on_a_map(self, header: Header, where: Where, type: Type) -> bool:
        """Whether a statement stands on a map that is loaded. If it does not, that is noted."""
        name, (x, y) = where[:2]
        if self._maps.why_not_loaded(name) is not None:
            self.scripts.unknown_maps.append(Mention(header.place, name, type is Type.MAP_FLAG))
            return False
        size = self._map_size(name)
        if size is None or (0 <= x < size[0] and 0 <= y < size[1]):
            return True
        if type is Type.DUPLICATE and isinstance(self.scripts.find(headers.original_name(header)), Warp):
            type = Type.WARP
        subject = headers.spawn_name(header) if type is Type.SPAWN else headers.unique_name(header)
        self.scripts.off_map.append(OffMap(header.place, type, subject, name, (x, y)))
        return False

    def _pass_over(self, header: Header, type: Type, text: ScriptText) -> None:
        self.scripts.skipped_names.add(headers.unique_name(header))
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
        self.scripts.functions[header.fields[2]] = self.scripts.code.add(_body(header, text, b"\t{"))

    def _script(self, header: Header, where: Where, type: Type, text: ScriptText) -> None:
        if where.facing is None:
            raise StopError(headers.NO_FACING)
        if ",{" not in header.fields[3]:
            raise StopError(phrase("this script has no ,{{ on its first line"))
        code = _body(header, text, b",{")
        program = Program(header.place.file, opens_a_shop=type is Type.TRADER)
        try:
            npc = headers.script(header, where, self._dialect, program)
        except SkipError as skip:  # The server has passed the code by then, so it does not take that for headers.
            self.scripts.skipped_names.add(headers.unique_name(header))
            self._note_skipped(_fault(header, skip))
        else:
            self.scripts.code.add(code, program)
            self._add(npc)

    def _original(self, duplicate: Header) -> Warp | Npc:
        if not (name := headers.original_name(duplicate)):
            raise SkipError(_BAD_TYPE)
        if original := self.scripts.find(name):
            return original
        raise SkipError(phrase("nothing named {subject} is loaded before this duplicate"), name)

    def _add(self, loaded: Warp | Npc) -> None:
        if isinstance(loaded, Npc):
            if not self._only_on and loaded.sprite in self._unseen_sprites and loaded.is_visible:
                loaded = loaded._replace(sprite=self._unseen_sprites[loaded.sprite])
            self.scripts.npcs.append(loaded)
        elif not self._maps.why_not_loaded(loaded.to_map):
            self.scripts.warps.append(loaded)
        elif self._maps.is_indexed(loaded.to_map):
            self.scripts.dead_ends.append(loaded)
        else:
            self.scripts.unknown_maps.append(Mention(loaded.place, loaded.to_map))
            self.scripts.skipped_names.add(loaded.name)
            return
        self.scripts.enter_name(loaded)

    def _add_spawn(self, spawn: Spawn) -> None:
        is_forced = self._checkout.battle_settings["force_random_spawn"]
        self.scripts.spawns.append(spawn._replace(at=ANYWHERE, spans=(0, 0)) if is_forced else spawn)

    @cached_property
    def _unseen_sprites(self) -> dict[str, str]:
        """The number of each constant that would be an unseen sprite."""
        return {name: str(value) for name, value in read_constants(self._checkout).items() if value in UNSEEN_SPRITES}


def _longest_name(checkout: Checkout) -> int:
    """How much of an NPC's name the server keeps. A source that does not say keeps as much as of a player's name."""
    has_source = checkout.files.first_of("src/common/mmo.h", "src/common/mmo.hpp")
    usual = _LONGEST_PLAYER_NAME if has_source else DIALECTS[checkout.emulator].longest_name
    return built_number(checkout.files, "src/common/mmo.h", "NPC_NAME_LENGTH", usual)


def _body(header: Header, text: ScriptText, opening: bytes) -> Code:
    if code := text.take_body(opening):
        return code
    raise StopError(phrase("a brace or quote in this script is never closed"), header.text.partition("{")[0].strip())


def _fault(header: Header, error: SkipError) -> Fault:
    return Fault(header.place, Loss.LINE, error.words, error.subject or " ".join(header.fields)[:_LONGEST_SUBJECT])


def _fault_of_mark(data: bytes, file: str) -> Fault | None:
    if not data.startswith(codecs.BOM_UTF8):
        return None
    words = phrase("the file begins with a UTF-8 byte order mark") + phrase("; the server loads none of it")
    return Fault(Place(file, 1), Loss.REFUSED_FILE, words, fix=save_as_utf_8())
