"""What the text of a body of code shows without following its values."""

import re
from collections.abc import Iterator

from rogue_path.formats.athena.faults import Place
from rogue_path.formats.athena.script import COMMENT, Code
from rogue_path.server.code.commands import Argument, Program
from rogue_path.server.code.follower import Follower
from rogue_path.server.code.signatures import Effect, Signature, parsed_signature

_RUNS_OTHER_CODE = frozenset(
    b"""donpcevent doevent cmdothernpc addtimer atcommand charcommand useatcmd callfunctionofnpc
    instance_create instance_attach instance_init callfunc""".split()
)
_WAITS = frozenset((b"sleep2", b"attachnpctimer", b"addtimer"))
_BEGINS_WITH_AN_EVENT = re.compile(rb"\{ (?:\s++ | %b | end;)*+ On\w++:" % COMMENT, re.VERBOSE)
_ASKS_FOR_RANK = re.compile(rb"F_GM_NPC|getgmlevel|getgroupid")
_OPENING_BYTES = 300
_NAVIGATION_TAG = re.compile(rb"<INFO>([\w@-]++), *+([0-9]{1,9}), *+([0-9]{1,9})[^<\"\n]*+</INFO></NAVI")
_TAG_SIGNATURE = parsed_signature(Effect.MARKS, "map x y")


def describe(program: Program, code: Code, follower: Follower) -> None:
    """Fill in the program's traits."""
    parsed = follower.parsed(program)
    program.labels = tuple(parsed.events)
    has_touch = any(label.lower().startswith("ontouch") for label in program.labels)
    program.only_runs_events = not (has_touch or program.opens_a_shop) and bool(_BEGINS_WITH_AN_EVENT.match(code.text))
    program.is_for_game_masters = bool(_ASKS_FOR_RANK.search(code.text, 0, _OPENING_BYTES))
    program.keeps_hold_of_players = not _WAITS.isdisjoint(parsed.called)
    program.may_move_players = _may_move_players(program, follower)


def _may_move_players(program: Program, follower: Follower) -> bool:
    for code in follower.reached_from(program).values():
        for name in code.called:
            if name in _RUNS_OTHER_CODE or (
                name in follower.commands and follower.commands[name].effect is Effect.SENDS
            ):
                return True
    return False


def navigation_tags(code: Code) -> Iterator[tuple[Place, Signature, dict[str, Argument]]]:
    """The places in the `<NAVI>` tags of a dialogue, which a player clicks to be shown the way."""
    (file, line), counted_to = code.place, 0
    for found in _NAVIGATION_TAG.finditer(code.text) if b"<INFO>" in code.text else ():
        line, counted_to = line + code.text.count(b"\n", counted_to, found.start()), found.start()
        before = code.text[code.text.rfind(b"\n", 0, found.start()) + 1 : found.start()]
        if not before.lstrip().startswith(b"//"):
            yield Place(file, line), _TAG_SIGNATURE, {"map": found[1].decode(), "x": int(found[2]), "y": int(found[3])}
