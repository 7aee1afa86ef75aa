"""Rules in words: a short name for output, and a commented file."""

from collections.abc import Iterator
from functools import lru_cache

from rogue_path.rules import CHOICES, NAMED, ONE_CLICK, Rules
from rogue_path.views.display import Display
from rogue_path.views.locale import Language
from rogue_path.views.report import Record, Report

SavedValue = int | float | str
"""A rule's value as a file or a record holds it."""


class RulesReport(Report):
    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    def text(self, display: Display) -> Iterator[str]:
        return toml_lines(display.language, self.rules)

    def records(self) -> Iterator[dict[str, SavedValue]]:
        yield record(self.rules)


def plain(value: object) -> str:
    """A rule's value as `--set` takes it."""
    return str(value).lower() if value is None or isinstance(value, bool) else str(value)


@lru_cache(maxsize=16)
def label(rules: Rules) -> str:
    """The nearest named set and the changes from it, as in `ragnarok, max_nodes=80`."""
    nearest = min(NAMED, key=lambda name: len(rules.differences(NAMED[name])))
    changes = [f"{key}={plain(value)}" for key, value in rules.differences(NAMED[nearest]).items()]
    return ", ".join([nearest, *changes])


def is_default(rules: Rules) -> bool:
    """Whether these are the `one-click` rules, which output does not name."""
    return rules is ONE_CLICK or rules == ONE_CLICK


def notes(language: Language, rules: Rules) -> list[str]:
    return [] if is_default(rules) else [language.say("Rules: {rules}", rules=label(rules))]


def field(rules: Rules) -> Record:
    return {} if is_default(rules) else {"rules": label(rules)}


def saved(value: SavedValue | None) -> SavedValue:
    return "none" if value is None else value


def record(rules: Rules) -> dict[str, SavedValue]:
    return {key: saved(value) for key, value in vars(rules).items()}


def toml_lines(language: Language, rules: Rules) -> Iterator[str]:
    comments = _comments(language)
    yield f"# {label(rules)}"
    yield "# " + language.say("The named sets are {names}.", names=", ".join(NAMED))
    for key, value in record(rules).items():
        choices = f": {', '.join(CHOICES[key])}" if key in CHOICES else ""
        yield ""
        yield f"# {comments[key]}{choices}"
        yield f'{key} = "{value}"' if isinstance(value, str) else f"{key} = {plain(value)}"


def _comments(language: Language) -> dict[str, str]:
    return {
        "algorithm": language.say("which open node comes next"),
        "straight_cost": language.say("what a straight step adds to g"),
        "diagonal_cost": language.say("what a diagonal step adds to g"),
        "heuristic": language.say("h, in units of the costs"),
        "order": language.say("the order of the neighbours; N E S W alone gives four-way movement"),
        "cut_corners": language.say('whether a diagonal step may pass a wall: true, false, or "one" of the two'),
        "ties": language.say("which of the nodes with the smallest f is taken"),
        "revisit": language.say("what a cheaper way to a known cell changes"),
        "max_nodes": language.say('the most nodes, the start included, or "none"'),
        "at_limit": language.say("give up at the limit, or go on without registering more"),
        "max_distance": language.say('the longest move, or "none"'),
        "measure": language.say("what the distance limits count"),
        "max_distance_blocked": language.say('the longest move where the straight line is blocked, or "none"'),
        "dead_edge": language.say("whether the top row and right column of a Ragnarok map are wall, as in the game"),
        "node_table": language.say('the side of the table in which no two nodes may share a slot, or "none"'),
        "range_shape": language.say("the shape of the attacker's range"),
        "range_slack": language.say("what is taken off a distance before it is rounded down, from 0 to 1"),
        "approach": language.say("which cell beside its attacker a monster walks to"),
        "monster_max_distance": language.say('the longest move of a monster, "none", or the "same" as a click'),
        "monster_max_distance_blocked": language.say("the same where the straight line is blocked"),
        "heuristic_weight": language.say("per cent of h that goes into f; above 100 is weighted A*"),
        "rude_hits": language.say("how many hits that it cannot return make a mob teleport"),
        "area_size": language.say('how far an attack can reach along either axis, or "none"'),
        "east_end_blocks": language.say("whether an obstacle at the eastern end of a straight line blocks it"),
        "monster_open_edge": language.say("whether a monster's test for a path may cross the dead edge"),
    }
