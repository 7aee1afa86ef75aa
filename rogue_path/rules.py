"""The rules of a search: one frozen value, its named sets, and rule files."""

from __future__ import annotations

import os
from dataclasses import dataclass, fields, replace
from functools import lru_cache
from typing import Any

from rogue_path.errors import RoguePathError, RulesError, require_whole
from rogue_path.grid import COMPASS

# A route has under 2**24 steps, so g and f stay far below 2**63.
MAX_COST = 10**9
MAX_FILE_BYTES = 1 << 20

CHOICES = {
    "algorithm": ("astar", "dijkstra", "greedy", "bfs", "direct", "jps"),
    "heuristic": ("manhattan", "euclidean", "octile", "chebyshev"),
    "ties": ("first", "last", "heap"),
    "revisit": ("reopen", "open", "never"),
    "at_limit": ("stop", "skip"),
    "measure": ("walked", "steps", "span"),
}
COSTS = ("straight_cost", "diagonal_cost")
LIMITS = ("max_nodes", "max_distance", "max_distance_blocked")


@dataclass(frozen=True)
class Rules:
    """How a search runs. The defaults are the `one-click` set; a limit of None is no limit."""

    algorithm: str = "astar"
    straight_cost: int = 3
    diagonal_cost: int = 5
    heuristic: str = "manhattan"
    order: str = "SE E NE N NW W SW S"
    cut_corners: bool = False
    ties: str = "first"
    revisit: str = "reopen"
    max_nodes: int | None = 60
    at_limit: str = "stop"
    max_distance: int | None = 24
    measure: str = "walked"
    max_distance_blocked: int | None = None

    def __post_init__(self) -> None:
        for key, value in vars(self).items():
            object.__setattr__(self, key, _checked(key, _from_text(key, value)))

    def changed(self, /, **changes: Any) -> Rules:
        """These rules with some keys changed. Values may be typed, or text as on the command line."""
        for key in changes.keys() - KEYS:
            raise RulesError(f"{key!r} is not a rule; the rules are {', '.join(KEYS)}")
        return replace(self, **changes)

    def without_limits(self) -> Rules:
        return _without_limits(self)

    def differences(self, base: Rules) -> dict[str, object]:
        """The keys in which these rules differ from `base`, with their values here."""
        return {key: value for key, value in vars(self).items() if value != getattr(base, key)}

    @property
    def four_way(self) -> bool:
        return self.order.count(" ") == 3


KEYS = tuple(field.name for field in fields(Rules))


@lru_cache(maxsize=16)
def _without_limits(rules: Rules) -> Rules:
    # Kept, because every refused move asks, and checking a new value takes longer than the search.
    return replace(rules, max_nodes=None, max_distance=None, max_distance_blocked=None)


def _from_text(key: str, value: object) -> object:
    if not isinstance(value, str):
        return value
    word = value.strip().lower()
    if key in LIMITS and word == "none":
        return None
    if key in LIMITS + COSTS and word.lstrip("+-").isdecimal():
        try:
            return int(word)
        except ValueError:
            raise RulesError(f"{key} cannot be read as a whole number") from None
    if key == "cut_corners":
        return {"true": True, "false": False}.get(word, value)
    return word if key in CHOICES else value


def _checked(key: str, value: object) -> object:
    if key in CHOICES:
        if value not in CHOICES[key]:
            raise RulesError(f"{key} must be one of {', '.join(CHOICES[key])}, not {value!r}")
        return value
    if key == "cut_corners":
        if not isinstance(value, bool):
            raise RulesError(f"cut_corners must be true or false, not {value!r}")
        return value
    if key == "order":
        names = value.upper().replace(",", " ").split() if isinstance(value, str) else []
        if sorted(names) not in (sorted(COMPASS), sorted("NESW")):
            raise RulesError(f"order must be one string with each of {' '.join(COMPASS)}, or of N E S W, not {value!r}")
        return " ".join(names)
    if key in LIMITS and value is None:
        return None
    try:
        return require_whole(key, value, 1, MAX_COST if key in COSTS else None)
    except RoguePathError as error:
        raise RulesError(error.problem + ('; "none" lifts a limit' if key in LIMITS else "")) from None


ONE_CLICK = Rules()
NAMED = {
    "one-click": ONE_CLICK,
    "ragnarok": Rules(at_limit="skip", measure="span"),
    "hercules": Rules(
        straight_cost=10, diagonal_cost=14, ties="heap",
        max_nodes=None, max_distance=17, measure="steps", max_distance_blocked=14,
    ),
    # The costs are a continued-fraction convergent of √2 whose denominator exceeds the steps of any route,
    # so they put every two routes in the same order as 1 and √2 do.
    "shortest": Rules(
        algorithm="jps", straight_cost=38613965, diagonal_cost=54608393, heuristic="octile", ties="last",
        max_nodes=None, max_distance=None,
    ),
}  # fmt: skip

RulesLike = Rules | str | os.PathLike[str]


def load_rules(rules: RulesLike = "one-click") -> Rules:
    """The rules with this name, or in this TOML file. A `Rules` value is returned as it is."""
    if isinstance(rules, Rules):
        return rules
    if not isinstance(rules, str | os.PathLike):
        raise RulesError(f"rules must be a Rules value, a name or a path, not {rules!r}")
    name = os.fspath(rules)
    if name.lower() in NAMED:
        return NAMED[name.lower()]
    try:
        return _read_file(name)
    except FileNotFoundError:
        raise RulesError(f"no rule set or file is named {name!r}; the sets are {', '.join(NAMED)}") from None
    except (OSError, RoguePathError) as cause:
        error = RulesError(cause.problem if isinstance(cause, RoguePathError) else str(cause.strerror))
        error.source = name
        raise error from None


def _read_file(path: str) -> Rules:
    import tomllib

    from rogue_path.encoding import decode, fold

    with open(path, "rb") as file:
        data = file.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise RulesError("this is larger than 1 MiB, too large for a rule file")
    text = "\n".join(fold(decode(data)).splitlines())
    try:
        table = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise RulesError(f'this is not TOML: {error}; write lines such as max_nodes = 80 or ties = "last"') from None
    if not table:
        raise RulesError("the file holds no rules; `rogue-path rules` prints a set to start from")
    base = str(table.pop("base", "one-click")).lower()
    if base not in NAMED:
        raise RulesError(f"base must be one of {', '.join(NAMED)}, not {base!r}")
    return NAMED[base].changed(**table)
