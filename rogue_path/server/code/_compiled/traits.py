"""Part of the engine: what the text of a body of code shows without following its values."""

import re
from collections.abc import Iterator
from typing import Any

import cython

from rogue_path.formats.athena.faults import Place
from rogue_path.formats.athena.script import COMMENT, Code
from rogue_path.server.code.commands import Argument
from rogue_path.server.code.signatures import Effect, Signature, parsed_signature

if not cython.compiled:
    from rogue_path.server.code._compiled.follower import Follower

_RUNS_OTHER_CODE = frozenset(
    b"""donpcevent doevent cmdothernpc addtimer atcommand charcommand useatcmd callfunctionofnpc
    instance_create instance_attach instance_init callfunc""".split()
)
_WAITS = frozenset((b"sleep2", b"attachnpctimer", b"addtimer"))
_BEGINS_WITH_AN_EVENT = re.compile(rb"\{ (?:\s++ | %b | end;)*+ On\w++:" % COMMENT, re.VERBOSE)
_OPENING_BYTES = 300
_NAVIGATION_TAG = re.compile(rb"<INFO>([\w@-]++), *+([0-9]{1,9}), *+([0-9]{1,9})[^<\"\n]*+</INFO></NAVI")
_TAG_SIGNATURE = parsed_signature(Effect.MARKS, "map x y")


@cython.cfunc
def describe(program: Any, follower: Follower, moving: set[Any]) -> None:
    """Fill in the program's traits. `moving` has the commands that may move players."""
    parsed, text = follower.parsed(program), follower.code.texts[program].text
    program.labels = tuple(parsed.events)
    if parsed.events and not (program.has_a_touch_label or program.opens_a_shop):
        program.only_runs_events = bool(_BEGINS_WITH_AN_EVENT.match(text))
    program.opening = text[:_OPENING_BYTES]
    program.keeps_hold_of_players = not _WAITS.isdisjoint(parsed.called)
    may_move_players = not moving.isdisjoint(parsed.called)
    for reached in follower.reached_from(program) if parsed.callees else ():
        may_move_players = may_move_players or not moving.isdisjoint(follower.parsed(reached).called)
    program.may_move_players = may_move_players


def moving_commands(commands: dict[bytes, Signature]) -> set[bytes]:
    return {name for name, signature in commands.items() if signature.effect is Effect.SENDS} | _RUNS_OTHER_CODE


@cython.cfunc
def may_have_tags(text: bytes) -> cython.bint:
    """Whether a text has `<INFO>`. Leaping from one `<` to the next is quicker than a search for the whole tag."""
    at: cython.Py_ssize_t = text.find(b"<")
    while at >= 0 and not text.startswith(b"<INFO>", at):
        at = text.find(b"<", at + 1)
    return at >= 0


def navigation_tags(code: Code) -> Iterator[tuple[Place, Signature, dict[str, Argument]]]:
    """The places in the `<NAVI>` tags of a dialogue, which a player clicks to be shown the way."""
    (file, line), counted_to = code.place, 0
    for found in _NAVIGATION_TAG.finditer(code.text):
        line, counted_to = line + code.text.count(b"\n", counted_to, found.start()), found.start()
        before = code.text[code.text.rfind(b"\n", 0, found.start()) + 1 : found.start()]
        if not before.lstrip().startswith(b"//"):
            yield Place(file, line), _TAG_SIGNATURE, {"map": found[1].decode(), "x": int(found[2]), "y": int(found[3])}
