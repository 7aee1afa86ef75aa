"""What a reader of a server's files could not read. It notes these and goes on."""

from enum import StrEnum
from typing import NamedTuple


class Place(NamedTuple):
    file: str
    line: int


class Trouble(StrEnum):
    """Each value is its wording."""

    MISSING = "{subject} does not exist; the server goes on without it"
    OUTSIDE = "{subject} leads out of the checkout, and was not read"
    RING = "{subject} imports itself, or is imported without end"
    DAMAGED = "{subject} cannot be read: {detail}"
    REFUSED = "{subject} cannot be read: {detail}; the server loads none of it"
    INDENTED = "this line has a blank round its key; the server ignores it"
    MARKED = "the file begins with a UTF-8 byte order mark; the server loads none of it"
    UTF_16 = "the file is in UTF-16; the server loads none of it"
    CR_ONLY = "the lines end in CR alone; the server takes the whole file for one line"
    NUL = "this line holds a NUL byte"
    FEW_FIELDS = "this line has fewer than three fields between tabs"
    BAD_FIELDS = "this line has only three fields between tabs"
    BAD_TYPE = "the second field is no type that this server knows, or there is a tab too many"
    BAD_WARP = "this warp lacks a number or a map"
    BAD_SHOP = "this shop has no goods"
    BAD_SPAWN = "this spawn lacks a name or a number that this server needs"
    BAD_SPAWN_NUMBER = "this spawn's count is not from 1 to 1000, or its level or a delay is out of range"
    NO_FACING = "the first field is not map,x,y,facing"
    BAD_FACING = "the facing is not from 0 to 7"
    NO_SCRIPT_BRACE = "this script has no ,{{ on its first line"
    NO_FUNCTION_BRACE = "this function's fourth field does not begin with {{"
    LOOSE_TRADER = "this trader is on no map, so its code is taken for statements"
    NO_ORIGINAL = "nothing named {subject} is loaded before this duplicate"
    OPEN_SCRIPT = "a brace or quote in this script is never closed"
    OFF_MAP = "{subject} is off the map at {place}"
    BAD_MOB = "this monster lacks its id or its name; the server skips it"
    BAD_MOB_ID = "this server allows no monster the id {subject}; the server skips it"
    SHORT_MOB = "this monster lacks its id or some columns; the server skips it"


class Fault(NamedTuple):
    place: Place
    trouble: Trouble
    subject: str = ""
    """The file or name at fault, or the line's text."""
    detail: str = ""
    lost: int | None = None
    """For a script's statement: 0 if the server skips it, or else how many lines it leaves unread."""

    @property
    def hides_others(self) -> bool:
        """Whether a file, or the rest of one, went unread."""
        return bool(self.lost) or self.trouble in _OF_WHOLE_FILES


_OF_WHOLE_FILES = {
    Trouble[name] for name in ["MISSING", "OUTSIDE", "RING", "DAMAGED", "REFUSED", "MARKED", "UTF_16", "CR_ONLY"]
}
