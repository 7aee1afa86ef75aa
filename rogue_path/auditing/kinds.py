"""Every kind of finding, in the order in which a summary counts them."""

from collections.abc import Iterable
from importlib import import_module

from rogue_path.auditing.check import Check
from rogue_path.errors import RoguePathError

Named = str | Iterable[str] | None
"""Kinds as a user names them. One string may hold several, with commas between them."""

KINDS = (
    "trap",
    "unreachable",
    "arrival_blocked",
    "trigger_blocked",
    "spawn_blocked",
    "warp_loop",
    "unknown_map",
    "unknown_monster",
    "unreadable",
    "unknown_name",
    "duplicate_name",
    "leaves_instance",
    "arrival_in_trigger",
    "warp_goes_nowhere",
    "overlap",
    "npc_in_wall",
    "mark_misplaced",
    "map_differs",
    "setcell_no_effect",
    "boss_spots",
    "cut_off",
)
"""Each kind's name is also that of its file in `rules/`, and in CamelCase that of its class."""

CHECKS: dict[str, type[Check]] = {
    kind: getattr(import_module(f"rogue_path.auditing.rules.{kind}"), kind.title().replace("_", "")) for kind in KINDS
}


def chosen_kinds(only: Named, skip: Named) -> tuple[frozenset[str], frozenset[str]]:
    """The kinds to seek, and those of them that were asked for by name."""
    named = _kinds_in(only)
    kinds = (named or frozenset(KINDS)) - _kinds_in(skip)
    if not kinds:
        raise RoguePathError("every kind of finding is skipped; leave at least one")
    return kinds, named & kinds


def _kinds_in(given: Named) -> frozenset[str]:
    text = given if isinstance(given, str) else ",".join(given or ())
    names = text.lower().replace("-", "_").replace(",", " ").split()
    for name in names:
        if name not in KINDS:
            raise RoguePathError(f"{name!r} is no kind of finding; choose from {', '.join(KINDS)}")
    return frozenset(names)
