"""The rules of a search: one frozen value, its named sets, and rule files."""

from __future__ import annotations

import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, fields, replace
from enum import StrEnum
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Final, Literal, SupportsFloat, TypeVar

from rogue_path.errors import RoguePathError, RulesError, require_whole
from rogue_path.grid import COMPASS, Grid, OwnRules, require_grid

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    Count = TypeVar("Count", int, NDArray[np.int64])

# A route has under 2**24 steps, each multiplied by at most 255, so g and f stay below 2**63.
MAX_COST = 10**9
MAX_HEURISTIC_WEIGHT = 10_000
MAX_FILE_BYTES = 1 << 20

CutCorners = bool | Literal["one"]
"""Whether a diagonal step may pass the walls beside it. "one" lets it pass one, but not go between two."""


class Algorithm(StrEnum):
    ASTAR = "astar"
    DIJKSTRA = "dijkstra"
    GREEDY = "greedy"
    BFS = "bfs"
    DIRECT = "direct"
    JPS = "jps"


class Heuristic(StrEnum):
    MANHATTAN = "manhattan"
    EUCLIDEAN = "euclidean"
    OCTILE = "octile"
    CHEBYSHEV = "chebyshev"


class Ties(StrEnum):
    FIRST = "first"
    LAST = "last"
    HEAP = "heap"


class Revisit(StrEnum):
    REOPEN = "reopen"
    OPEN = "open"
    NEVER = "never"


class AtLimit(StrEnum):
    STOP = "stop"
    SKIP = "skip"


class Measure(StrEnum):
    """What the distance limits count."""

    WALKED = "walked"
    STEPS = "steps"
    SPAN = "span"

    @property
    def follows_route(self) -> bool:
        """Whether the distance depends on the route. A `span` looks only at the two ends, so needs no search."""
        return self is not Measure.SPAN

    @property
    def diagonal_counts(self) -> int:
        """What a diagonal step adds, where a straight one adds 1."""
        return 1 if self is Measure.STEPS else 2

    def of(self, straight_steps: Count, diagonal_steps: Count, span: Count) -> Count:
        """The distance of one move, or of arrays of them."""
        return straight_steps + self.diagonal_counts * diagonal_steps if self.follows_route else span


class RangeShape(StrEnum):
    """The shape of an attacker's range. With its slack, a `circle` can reach a cell further along the axes."""

    CIRCLE = "circle"
    SQUARE = "square"


class Approach(StrEnum):
    """Where a monster aims: at any of the 3×3 cells round its attacker, or at the one facing it."""

    ANY = "any"
    FACING = "facing"


_ENUMS: dict[str, type[StrEnum]] = {
    "algorithm": Algorithm,
    "heuristic": Heuristic,
    "ties": Ties,
    "revisit": Revisit,
    "at_limit": AtLimit,
    "measure": Measure,
    "range_shape": RangeShape,
    "approach": Approach,
}
CHOICES = {key: tuple(member.value for member in enum) for key, enum in _ENUMS.items()}
LIMITS = ("max_nodes", "max_distance", "max_distance_blocked", "node_table")
# Each of a monster's own limits, and the click's limit that it replaces unless it is SAME.
MONSTER_LIMITS = {"monster_max_distance": "max_distance", "monster_max_distance_blocked": "max_distance_blocked"}
SAME: Final = "same"


@dataclass(frozen=True, eq=False, repr=False)
class Rules:
    """How a search runs. The defaults are the `one-click` set; a limit of None is no limit.

    A choice is held as the plain string that users write, which equals the member of its enum.
    """

    algorithm: str = "astar"
    straight_cost: int = 3
    diagonal_cost: int = 5
    heuristic: str = "manhattan"
    order: str = "SE E NE N NW W SW S"
    cut_corners: CutCorners = False
    ties: str = "first"
    revisit: str = "reopen"
    max_nodes: int | None = 60
    at_limit: str = "stop"
    max_distance: int | None = 24
    measure: str = "walked"
    max_distance_blocked: int | None = None
    dead_edge: bool = True
    node_table: int | None = None
    range_shape: str = "circle"
    range_slack: float = 0.1
    approach: str = "any"
    monster_max_distance: int | Literal["same"] | None = SAME
    monster_max_distance_blocked: int | Literal["same"] | None = SAME
    rude_hits: int = 1
    heuristic_weight: int = 100
    area_size: int | None = None
    east_end_blocks: bool = False
    monster_open_edge: bool = False

    def __post_init__(self) -> None:
        for key, value in vars(self).items():
            if value is not getattr(Rules, key):  # a default needs no check
                object.__setattr__(self, key, _READERS[key](key, value))

    # These three are written out, since those of a dataclass are slow both to generate and to run for so many fields.
    def __eq__(self, other: object) -> bool:
        return vars(self) == vars(other) if isinstance(other, Rules) else NotImplemented

    def __hash__(self) -> int:
        return hash(tuple(self.__dict__.values()))

    def __repr__(self) -> str:
        return f"Rules({', '.join(f'{key}={value!r}' for key, value in vars(self).items())})"

    def changed(self, /, **changes: object) -> Rules:
        """These rules with some keys changed. Values may be typed, or text as on the command line."""
        for key in changes:
            if key not in KEYS:
                raise RulesError(f"{key!r} is not a rule; the rules are {', '.join(KEYS)}")
        return replace(self, **changes)  # type: ignore[arg-type]  # __post_init__ checks each value

    # Every refused move asks for these, and checking new rules is slower than a search.
    @lru_cache(maxsize=16)  # noqa: B019
    def without_limits(self) -> Rules:
        return self.changed(**dict.fromkeys(LIMITS), **dict.fromkeys(MONSTER_LIMITS, SAME))

    def applied_to(self, grid: Grid) -> Grid:
        """The map as these rules walk it."""
        return grid.with_edge_walled() if self.dead_edge else grid

    @lru_cache(maxsize=16)  # noqa: B019
    def for_monsters(self) -> Rules:
        """The rules that a monster walks by."""
        own = {click_key: getattr(self, key) for key, click_key in MONSTER_LIMITS.items()}
        return self.changed(**{key: limit for key, limit in own.items() if limit != SAME})

    def differences(self, base: Rules) -> dict[str, object]:
        """The keys in which these rules differ from `base`, with their values here."""
        return {key: value for key, value in vars(self).items() if value != getattr(base, key)}

    @property
    def four_way(self) -> bool:
        return self.order.count(" ") == 3


KEYS = tuple(field.name for field in fields(Rules))


def _word(value: object) -> str | None:
    """The value in lower case and without padding, or None if it is not text."""
    return value.strip().lower() if isinstance(value, str) else None


def _read_choice(key: str, value: object) -> str:
    word = _word(value)
    if word is None or word not in CHOICES[key]:
        raise RulesError(f"{key} must be one of {', '.join(CHOICES[key])}, not {word or value!r}")
    return word


def _read_range_shape(key: str, value: object) -> str:
    """Saved rule files may call the circle `whole_circle`."""
    return _read_choice(key, "circle" if _word(value) == "whole_circle" else value)


def _read_flag(key: str, value: object, allowed: str = "true or false") -> bool:
    if isinstance(value, str):
        value = {"true": True, "false": False}.get(value.strip().lower(), value)
    if not isinstance(value, bool):
        raise RulesError(f"{key} must be {allowed}, not {value!r}")
    return value


def _read_cut_corners(key: str, value: object) -> CutCorners:
    if _word(value) == "one":
        return "one"
    return _read_flag(key, value, allowed='true, false or "one"')


def _read_whole(key: str, value: object, least: int = 1, most: int | None = None, hint: str = "") -> int:
    if isinstance(value, str) and value.strip().lstrip("+-").isdecimal():
        try:
            value = int(value)
        except ValueError:
            raise RulesError(f"{key} cannot be read as a whole number") from None
    try:
        return require_whole(key, value, least, most)
    except RoguePathError as error:
        raise RulesError(error.problem + hint) from None


def _read_limit(key: str, value: object, hint: str = "", least: int = 1) -> int | None:
    if value is None or _word(value) == "none":
        return None
    return _read_whole(key, value, least, hint='; "none" lifts a limit' + hint)


def _read_monster_limit(key: str, value: object) -> int | str | None:
    if _word(value) == SAME:
        return SAME
    return _read_limit(key, value, hint=', and "same" takes that of a click')


def _read_fraction(key: str, value: object) -> float:
    with suppress(TypeError, ValueError, OverflowError):
        if isinstance(value, str | SupportsFloat) and not isinstance(value, bool) and 0 <= float(value) <= 1:
            return float(value)
    raise RulesError(f"{key} must be a number from 0 to 1, not {value!r}")


def _read_order(key: str, value: object) -> str:
    names = value.upper().replace(",", " ").split() if isinstance(value, str) else []
    if sorted(names) not in (sorted(COMPASS), sorted("NESW")):
        raise RulesError(f"{key} must be one string with each of {' '.join(COMPASS)}, or of N E S W, not {value!r}")
    return " ".join(names)


_READERS: dict[str, Callable[[str, object], object]] = {
    **dict.fromkeys(CHOICES, _read_choice),
    **dict.fromkeys(LIMITS, _read_limit),
    "max_distance_blocked": partial(_read_limit, least=0),
    "straight_cost": partial(_read_whole, most=MAX_COST),
    "diagonal_cost": partial(_read_whole, most=MAX_COST),
    "order": _read_order,
    "cut_corners": _read_cut_corners,
    "heuristic_weight": partial(_read_whole, least=0, most=MAX_HEURISTIC_WEIGHT),
    **dict.fromkeys(("dead_edge", "east_end_blocks", "monster_open_edge"), _read_flag),
    "area_size": _read_limit,
    "range_shape": _read_range_shape,
    "range_slack": _read_fraction,
    **dict.fromkeys(MONSTER_LIMITS, _read_monster_limit),
    "rude_hits": _read_whole,
}

ONE_CLICK = Rules()
_RATHENA = Rules(
    straight_cost=10,
    diagonal_cost=14,
    ties="heap",
    max_nodes=None,
    node_table=32,
    max_distance=17,
    measure="steps",
    max_distance_blocked=14,
    approach="facing",
    monster_max_distance=32,
    monster_max_distance_blocked=14,
    area_size=14,
    monster_open_edge=True,
)
_TEXTBOOK = Rules(straight_cost=10, diagonal_cost=14, heuristic="octile", max_nodes=None, max_distance=None)
NAMED = {
    "one-click": ONE_CLICK,
    "ragnarok": Rules(at_limit="skip", measure="span"),
    "rathena": _RATHENA,
    "hercules": _RATHENA.changed(range_slack=0.0625, rude_hits=2, east_end_blocks=True),
    # The costs are a continued-fraction convergent of √2 whose denominator exceeds the steps of any route,
    # so they put every two routes in the same order as 1 and √2 do.
    "shortest": Rules(
        algorithm="jps",
        straight_cost=38613965,
        diagonal_cost=54608393,
        heuristic="octile",
        ties="last",
        max_nodes=None,
        max_distance=None,
        dead_edge=False,
    ),
    **{name: _TEXTBOOK.changed(algorithm=name) for name in ("bfs", "dijkstra", "greedy", "astar")},
}

RulesLike = Rules | str | os.PathLike[str]


def load_rules(rules: RulesLike = "one-click") -> Rules:
    """The rules with this name, or in this TOML file. A `Rules` value is returned as it is.

    >>> rogue_path.load_rules("rathena").max_distance
    17
    """
    if isinstance(rules, Rules):
        return rules
    if not isinstance(rules, str | os.PathLike):
        raise RulesError(f"rules must be a Rules value, a name or a path, not {rules!r}")
    name = os.fspath(rules)
    if name.lower() in NAMED:
        return NAMED[name.lower()]
    try:
        if os.path.isdir(name):
            raise RulesError("this is a folder; give a rule set's name or a TOML file")
        return _read_file(name)
    except FileNotFoundError:
        raise RulesError(f"no rule set or file is named {name!r}; the sets are {', '.join(NAMED)}") from None
    except (OSError, RoguePathError) as cause:
        error = RulesError(cause.problem if isinstance(cause, RoguePathError) else str(cause.strerror))
        error.source = name
        raise error from None


def rules_for(grid: Grid, rules: RulesLike | None) -> Rules:
    """The rules given; or without any, those of the map's server, or else `one-click`."""
    require_grid(grid)
    if rules is not None:
        return load_rules(rules)
    return ONE_CLICK if grid.own_rules is None else own_rules(grid.own_rules)


def in_force(grid: Grid, rules: RulesLike | None) -> tuple[Grid, Rules]:
    """The map as the rules walk it, and the rules themselves, which `rules_for` chooses."""
    rules = rules_for(grid, rules)
    return rules.applied_to(grid), rules


def own_rules(own: OwnRules) -> Rules:
    return _changed_set(own.base, own.changes)


@lru_cache(maxsize=16)
def _changed_set(name: str, changes: tuple[tuple[str, int | None], ...]) -> Rules:
    return NAMED[name].changed(**dict(changes))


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
