"""Part of the loader: loading scripts as the server does, which skips some faulty statements and stops at others."""

import codecs
from functools import cache
from typing import Any

import cython

from rogue_path.formats.athena.faults import Fault, Loss, Place, fault_of_line_ends, fault_of_wide_text, save_as_utf_8
from rogue_path.server.build import built_number
from rogue_path.server.checkout import Checkout
from rogue_path.server.code.commands import Program
from rogue_path.server.dialects import DIALECTS, Type
from rogue_path.server.map_list import MapList
from rogue_path.server.scripts import Scripts
from rogue_path.server.statements import ANYWHERE, UNSEEN_SPRITES, Mention, Npc, OffMap, Warp
from rogue_path.wording import counted, phrase

if not cython.compiled:
    from rogue_path.formats.athena._compiled.script_text import ScriptText
    from rogue_path.server._compiled.headers import NO_FACING, Header, SkipError, StopError, unique_name

_LONGEST_SUBJECT, _LONGEST_PLAYER_NAME = 80, 24
# Asking an enum for a member is slow, and a server has 40,000 statements.
_WARP, _SCRIPT, _TRADER, _SHOP = Type.WARP, Type.SCRIPT, Type.TRADER, Type.SHOP
_DUPLICATE, _SPAWN, _MAP_FLAG = Type.DUPLICATE, Type.SPAWN, Type.MAP_FLAG
_BAD_TYPE = phrase("the second field is no type that this server knows, or there is a tab too many")


@cython.final
@cython.cclass
class ScriptLoader:
    """Loads script files, which must come in the server's order, since a duplicate needs its original.

    With `only_on`, it leaves out the spawns and flags of every other map.
    """

    scripts: Scripts
    checkout: Any
    dialect: Any
    maps: Any
    only_on: Any
    type_of: Any
    map_size: Any
    unseen_sprites: Any
    """The number of each constant that would be an unseen sprite, or None until an NPC is met."""

    def __init__(self, checkout: Checkout, maps: MapList, only_on: str | None = None) -> None:
        self.checkout, self.dialect, self.maps, self.only_on = checkout, DIALECTS[checkout.emulator], maps, only_on
        self.type_of, self.map_size = cache(self.dialect.type_of), cache(checkout.map_size)
        self.scripts, self.unseen_sprites = Scripts(_longest_name(checkout)), {} if only_on else None

    def loaded(self) -> Scripts:
        return self.scripts

    def load_functions(self, file: str, data: bytes, offsets: list[int]) -> None:
        """Load only the functions whose headers are at these offsets."""
        text = ScriptText(file, data, self.checkout.files.encoding)
        for offset in offsets:
            if text.next_header(offset) and len(text.fields) == 4 and (code := text.take_body(b"\t{")):
                self.scripts.functions[text.fields[2]] = self.scripts.code.add(code)

    def load(self, file: str, data: bytes) -> None:
        files = self.checkout.files
        if fault := fault_of_wide_text(data, file) or _fault_of_mark(data, file) or fault_of_line_ends(data, file):
            files.note(fault)
            return
        text, nul, _ = data.partition(b"\0")
        stop = self.load_statements(ScriptText(file, text, files.encoding))
        if nul and not stop:
            stop = Fault(Place(file, text.count(b"\n") + 1), Loss.LINE, phrase("this line holds a NUL byte"))
        if stop:
            lost = data.rstrip().count(b"\n") + 2 - stop.place.line
            words = stop.words + counted(
                "; the server loads no more of the file, and so loses {count} line",
                "; the server loads no more of the file, and so loses {count} lines",
                lost,
            )
            files.note(stop._replace(loss=Loss.REST_OF_FILE, words=words))

    @cython.cfunc
    def load_statements(self, text: ScriptText) -> Any:
        """Load a file's statements, and give the fault that stops it, if one does.

        The server reads the code under a skipped header as more headers. What it meets there is no second fault.
        """
        above_code: Any = None
        while text.next_header():
            try:
                self.load_statement(text)
            except StopError as stop:
                return above_code or _fault(text, stop)
            except SkipError as skip:
                self.scripts.skipped_names.add(unique_name(text.fields))
                if not above_code and text.leaves_a_brace_open():
                    above_code = _fault(text, skip)
                elif not above_code:
                    self.note_skipped(_fault(text, skip))
            else:
                self.note_skipped(above_code)
                above_code = None
        self.note_skipped(above_code)
        return None

    @cython.cfunc
    def note_skipped(self, fault: Any) -> None:
        if fault:
            self.checkout.files.note(fault._replace(words=fault.words + phrase("; the server skips it")))

    @cython.cfunc
    def load_statement(self, text: ScriptText) -> None:
        fields = text.fields
        if len(fields) < 3:
            raise StopError(phrase("this line has fewer than three fields between tabs"))
        type = self.type_of(fields[1])
        if len(fields) < 4 and type is not _MAP_FLAG:
            raise SkipError(phrase("this line has only three fields between tabs"))
        if type is None:
            raise SkipError(_BAD_TYPE)
        if self.only_on and type in (_SPAWN, _MAP_FLAG) and not fields[0].startswith(self.only_on):
            return
        header = Header(text.place, fields, self.dialect)
        if not header.has_cell and type is _SCRIPT and self.dialect.fold(fields[0]) == "function":
            self.load_function(text)
        elif fields[0] != "-" and not self.is_on_a_map(header, type):
            self.pass_over(text, type)
        elif type is _DUPLICATE:
            self.add(header.duplicate(self.original_of(header)))
        elif type in (_SCRIPT, _TRADER):
            self.load_script(header, type, text)
        elif type is _WARP:
            self.add(header.warp())
        elif type is _SHOP:
            self.add(header.shop())
        elif type is _SPAWN:
            spawn, is_forced = header.spawn(), self.checkout.battle_settings["force_random_spawn"]
            self.scripts.spawns.append(spawn._replace(at=ANYWHERE, spans=(0, 0)) if is_forced else spawn)
        elif header.map:
            self.scripts.flags.append(header.map_flag())
        else:
            self.scripts.unknown_maps.append(Mention(header.place, "-"))

    @cython.cfunc
    def is_on_a_map(self, header: Header, type: Any) -> cython.bint:
        """Whether a statement stands on a map that is loaded. If it does not, that is noted."""
        if self.maps.why_not_loaded(header.map) is not None:
            self.scripts.unknown_maps.append(Mention(header.place, header.map, type is _MAP_FLAG))
            return False
        size, (x, y) = self.map_size(header.map), header.at
        if size is None or (0 <= x < size[0] and 0 <= y < size[1]):
            return True
        if type is _DUPLICATE and isinstance(self.scripts.find(header.original_name()), Warp):
            type = _WARP
        subject = header.spawn_name() if type is _SPAWN else unique_name(header.fields)
        self.scripts.off_map.append(OffMap(header.place, type, subject, header.map, header.at))
        return False

    @cython.cfunc
    def pass_over(self, text: ScriptText, type: Any) -> None:
        self.scripts.skipped_names.add(unique_name(text.fields))
        if type is _SCRIPT:
            _body(text, b"{")
            text.skip_rest_of_line()
        elif type is _TRADER and text.leaves_a_brace_open():
            raise SkipError(phrase("this trader is on no map, so its code is taken for statements"))

    @cython.cfunc
    def load_function(self, text: ScriptText) -> None:
        if self.dialect.fold(text.fields[1]) != "script":
            raise SkipError(_BAD_TYPE)
        if not text.fields[3].startswith("{"):
            raise StopError(phrase("this function's fourth field does not begin with {{"))
        self.scripts.functions[text.fields[2]] = self.scripts.code.add(_body(text, b"\t{"))

    @cython.cfunc
    def load_script(self, header: Header, type: Any, text: ScriptText) -> None:
        if header.facing is None:
            raise StopError(NO_FACING)
        if ",{" not in header.fields[3]:
            raise StopError(phrase("this script has no ,{{ on its first line"))
        code, program = _body(text, b",{"), Program(text.file, type is _TRADER)
        try:
            npc = header.npc(program)
        except SkipError as skip:  # The server has passed the code by then, so it does not take that for headers.
            self.scripts.skipped_names.add(unique_name(header.fields))
            self.note_skipped(_fault(text, skip))
        else:
            self.scripts.code.add(code, program)
            self.add(npc)

    @cython.cfunc
    def original_of(self, duplicate: Header) -> Any:
        if not (name := duplicate.original_name()):
            raise SkipError(_BAD_TYPE)
        if original := self.scripts.find(name):
            return original
        raise SkipError(phrase("nothing named {subject} is loaded before this duplicate"), name)

    @cython.cfunc
    def add(self, loaded: Any) -> None:
        if isinstance(loaded, Npc):
            self.scripts.npcs.append(loaded := self.with_unseen_sprite_as_number(loaded))
        elif not self.maps.why_not_loaded(loaded.to_map):
            self.scripts.warps.append(loaded)
        elif self.maps.is_indexed(loaded.to_map):
            self.scripts.dead_ends.append(loaded)
        else:
            self.scripts.unknown_maps.append(Mention(loaded.place, loaded.to_map))
            self.scripts.skipped_names.add(loaded.name)
            return
        self.scripts.enter_name(loaded)

    @cython.cfunc
    def with_unseen_sprite_as_number(self, npc: Any) -> Any:
        if self.unseen_sprites is None:
            constants = self.checkout.constants
            self.unseen_sprites = {name: str(value) for name, value in constants.items() if value in UNSEEN_SPRITES}
        number = self.unseen_sprites.get(npc.sprite)
        return npc._replace(sprite=number) if number and npc.is_visible else npc


def _longest_name(checkout: Checkout) -> int:
    """How much of an NPC's name the server keeps. A source that does not say keeps as much as of a player's name."""
    has_source = checkout.files.first_of("src/common/mmo.h", "src/common/mmo.hpp")
    usual = _LONGEST_PLAYER_NAME if has_source else DIALECTS[checkout.emulator].longest_name
    return built_number(checkout.files, "src/common/mmo.h", "NPC_NAME_LENGTH", usual)


@cython.cfunc
def _body(text: ScriptText, opening: bytes) -> Any:
    if code := text.take_body(opening):
        return code
    subject = "\t".join(text.fields).partition("{")[0].strip()
    raise StopError(phrase("a brace or quote in this script is never closed"), subject)


@cython.cfunc
def _fault(text: ScriptText, error: Any) -> Any:
    return Fault(text.place, Loss.LINE, error.words, error.subject or " ".join(text.fields)[:_LONGEST_SUBJECT])


def _fault_of_mark(data: bytes, file: str) -> Fault | None:
    if not data.startswith(codecs.BOM_UTF8):
        return None
    words = phrase("the file begins with a UTF-8 byte order mark") + phrase("; the server loads none of it")
    return Fault(Place(file, 1), Loss.REFUSED_FILE, words, fix=save_as_utf_8())
