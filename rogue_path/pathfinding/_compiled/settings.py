"""Rules as the small integers that the compiled loops run on. `plan.Plan` makes them."""

from typing import NamedTuple

# More than the nodes or the distance of any search, so a larger limit can stand as this one.
NO_LIMIT = 1 << 30


class Estimate(NamedTuple):
    """h = long·max(dx, dy) + short·min(dx, dy), or with `root`, ⌊root·√(dx² + dy²)⌋; then so many `percent` of that."""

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
    jumps: memoryview | None


class Settings(NamedTuple):
    order: tuple[int, ...]
    """Directions, numbered clockwise from north."""
    direct: bool
    jumping: bool
    straight: int
    diagonal: int
    weighted: bool
    """Whether the terrain's costs multiply those two."""
    g_weight: int
    """f = g·g_weight + h."""
    estimate: Estimate
    tie: int
    """Of equal f: 1 for the first registered, -1 for the last, 0 as the heap falls."""
    improve_open: bool
    improve_closed: bool
    stop_above: int
    skip_from: int
    capacity: int
    """The most nodes that can ever be registered."""
    scanning: bool
    node_bits: int
    """The low bits of a rank, which hold the node's number."""
    dropped_bits: int
    """The low bits of f that a rank has no room for."""
    table_side: int
    """The n of `node_table`, or 0."""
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
        """In a row."""
        return (2 * self.radius_x + 1) // 64 + 1

    @property
    def rows(self) -> int:
        """With the two empty ones."""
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
    """What a tile may decide without a search. A 0 turns a proof off."""

    walk_span: int
    """A free greedy walk proves a goal reached that is no more columns plus rows away."""
    stair_steps: int
    """So does any route of so many straight steps."""
    stairs_follow_walk: bool
    has_head_start: bool
    walls_passed: int
    """How many of the two cells beside a diagonal step need not be floor."""
    click_radius: int
    ruling_steps: int
    """A goal behind an obstacle is refused unless a flood of so many steps covers it."""
    rules_diagonally: bool
    needs_no_search: bool
