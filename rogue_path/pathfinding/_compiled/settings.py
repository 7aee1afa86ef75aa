"""Rules as the small integers that the compiled loops run on. `Plan` and `SweepPlan` make them."""

from typing import NamedTuple

# No search has so many nodes or so long a route, so this can stand for any larger limit.
NO_LIMIT = 1 << 30


class Estimate(NamedTuple):
    """The heuristic h is long·max(dx, dy) + short·min(dx, dy), or ⌊root·√(dx² + dy²)⌋ if `root` is set.

    Either is then scaled by `percent`.
    """

    long: int = 0
    short: int = 0
    root: int = 0
    percent: int = 100


class Ground(NamedTuple):
    """The tables of a map that a search reads."""

    width: int
    cells: bytes | bytearray
    exits: memoryview | bytearray
    costs: bytes
    jumps: memoryview | None = None


class Settings(NamedTuple):
    order: tuple[int, ...]
    """The directions in the order that they are tried, numbered clockwise from north."""
    direct: bool
    jumping: bool
    straight: int
    diagonal: int
    weighted: bool
    """Whether a cell's cost multiplies `straight` and `diagonal`."""
    g_weight: int
    """f = g·g_weight + h."""
    estimate: Estimate
    tie: int
    """Which of the nodes with equal f is next: 1 the first registered, -1 the last, 0 whichever the heap gives."""
    improve_open: bool
    improve_closed: bool
    stop_above: int
    skip_from: int
    capacity: int
    """The most nodes that can ever be registered."""
    scanning: bool
    queueing: bool
    node_bits: int
    """How many low bits of a rank hold the node's number."""
    dropped_bits: int
    """How many low bits of f a rank has no room for."""
    table_side: int
    """The value of the rule `node_table`, or 0 if no two cells can share a slot."""
    limit: int
    blocked_limit: int
    """The longest move behind an obstacle, which is never more than `limit`."""
    measures_route: bool
    diagonal_counts: int
    sure_cost: int
    """Twice the least g that a unit of distance costs. A low enough g proves a route short without walking it."""


class Layout(NamedTuple):
    """A *window* is a rectangle with a start at its centre. A *mask* has a bit for each cell of a batch of windows.

    A row of a window takes whole 64-bit words, the west in the lowest bit. Its width is odd, so the highest bit is
    spare. An empty row lies above and below each window, so that a shift by one cell needs no test.
    """

    radius_x: int
    radius_y: int

    @property
    def words(self) -> int:
        """The words in one row of a window."""
        return (2 * self.radius_x + 1) // 64 + 1

    @property
    def rows(self) -> int:
        """The rows of a window, with the empty one above it and the one below."""
        return 2 * self.radius_y + 3

    @property
    def size(self) -> int:
        """The words of one window."""
        return self.rows * self.words


class WalkLimits(NamedTuple):
    """How far a direct walk is followed, and what its count of nodes proves."""

    most_steps: int
    sure_nodes: int
    hopeless_above: int
    limit: int
    diagonal_counts: int


class TileProofs(NamedTuple):
    """What a tile may decide without a search. A span or a number of steps that is 0 turns its proof off."""

    walk_span: int
    """A goal no more than so many columns plus rows away is reached if its greedy walk is free."""
    stair_steps: int
    """A goal is reached if so many straight steps lead to it."""
    stairs_follow_walk: bool
    has_head_start: bool
    """Whether the flood of `stair_steps` may begin with two diagonal steps."""
    walls_passed: int
    """How many of the two cells beside a diagonal step need not be floor."""
    click_radius: int
    ruling_steps: int
    """A goal behind an obstacle is refused unless a flood of so many steps covers it."""
    rules_diagonally: bool
    needs_no_search: bool
