"""The shortcuts for many goals at once, and the bounds on how far a click goes, each with its proof."""

from functools import cached_property

from rogue_path.grid import COMPASS, MAX_SIDE
from rogue_path.pathfinding._compiled.settings import NO_LIMIT, Layout, Settings, TileProofs, WalkLimits
from rogue_path.pathfinding.plan import BOUNDS, NODE_TABLE, PRIORITY, STEPS, WEIGHTS, WITHOUT_HEURISTIC, Plan
from rogue_path.rules import Algorithm, AtLimit, Heuristic, Measure, Revisit

# A flood's work grows with the cube of its steps, and past these a tile does better to search.
MOST_TILE_FLOOD_STEPS = 48


class SweepPlan(Plan):
    """As in any `Plan`, a shortcut is true only for the rules that its docstring proves."""

    @cached_property
    def needs_no_search(self) -> bool:
        """Regions and straight lines decide every move.

        Proof: every route is found, and no limit looks at which one it is.
        """
        measures_route = self.measure.follows_route and self.blocked_limit < NO_LIMIT
        return self._proof_covers(STEPS | PRIORITY | BOUNDS | WEIGHTS) and self.finds_every_route and not measures_route

    @cached_property
    def reaches_whole_region(self) -> bool:
        """A click reaches exactly its region. Proof: it needs no search, and no distance is limited."""
        return self.needs_no_search and self.blocked_limit == NO_LIMIT

    @cached_property
    def one_search_serves_all(self) -> bool:
        """One search answers every goal. Proof: without a heuristic, the goal decides only when the search stops."""
        return (
            self._proof_covers(STEPS | PRIORITY | BOUNDS | NODE_TABLE | WEIGHTS)
            and self.rules.algorithm in WITHOUT_HEURISTIC
        )

    @cached_property
    def shares_work(self) -> bool:
        """Goals can share the first part of their searches.

        Proof: for goals that lie beyond every registered node on the same side, Manhattan distances differ by a
        constant. So those goals put the nodes in the same order, until a single step registers a cell among them.
        """
        estimate = self.estimate
        return (
            self._proof_covers(STEPS | PRIORITY | BOUNDS | NODE_TABLE | WEIGHTS)
            and self.rules.algorithm in (Algorithm.ASTAR, Algorithm.GREEDY, Algorithm.JPS)
            and not self.jumps
            and estimate.long == estimate.short
            and not estimate.root
            and estimate.percent == 100
        )

    @cached_property
    def flood_rules_out(self) -> bool:
        """A goal outside a flood of as many steps as its limit is refused.

        Proof: no search finds a route shorter than the shortest.
        """
        return self._proof_covers(STEPS | PRIORITY | BOUNDS | NODE_TABLE | WEIGHTS) and self.measure.follows_route

    @property
    def _is_plain_manhattan(self) -> bool:
        return (
            self._proof_covers(STEPS | PRIORITY | BOUNDS | NODE_TABLE)
            and self.rules.algorithm == Algorithm.ASTAR
            and self.rules.heuristic == Heuristic.MANHATTAN
        )

    @cached_property
    def follows_direct_walk(self) -> bool:
        """Whether the search expands only the cells of the direct walk (diagonal, then straight) if that is free.

        Proof: with Manhattan h and diagonal < 2·straight, the walk's diagonal steps lower f and its straight ones keep
        it. Every other step from the same cell ends with a greater f. So the walk's next cell, which is always new, has
        the least f of all, whatever the order, the ties and the revisits.
        """
        rules = self.rules
        return self._is_plain_manhattan and not rules.four_way and rules.diagonal_cost < 2 * rules.straight_cost

    @property
    def walk_limits(self) -> WalkLimits:
        # Under `skip`, a goal is lost only if the nodes had run out before the last expansion, which adds up to 8.
        slack = 0 if self.rules.at_limit == AtLimit.STOP else len(COMPASS) - 1
        # A walk's nodes lie from 1 behind its start to its end. Only cells a whole side apart can share a slot.
        most_steps = self.table_side - 2 if self.table_side else MAX_SIDE
        return WalkLimits(most_steps, self.max_nodes, self.max_nodes + slack, self.limit, self.measure.diagonal_counts)

    @property
    def _any_route_bounds_f(self) -> bool:
        """No node is expanded whose f is above the greatest f along any route to the goal.

        Proof: while nodes are reopened and none is skipped, the route always has an open node with no more than its
        own g, and the search never takes a node with a greater f than that.
        """
        skips = self.limits_nodes and self.rules.at_limit == AtLimit.SKIP
        return self._is_plain_manhattan and self.rules.revisit == Revisit.REOPEN and not skips

    @cached_property
    def sure_flood_steps(self) -> int:
        """Every goal that so many straight steps lead to is reached; 0 where that is not proved.

        Proof: along a route of L straight steps, f is at most L·straight. That bounds the cost of the route found, and
        so its measure. If no step is cheaper than a straight one, it also keeps the expanded nodes within L columns
        and rows of each other, and the registered ones within L + 2, so that none share a slot.
        """
        straight, diagonal = self.step_costs
        applies = self._any_route_bounds_f and not self.limits_nodes and self.measure.follows_route
        if not applies or diagonal < straight or self.blocked_limit > self.radius:
            return 0
        steps = self.blocked_limit * self._sure_cost // (2 * straight)
        return max(min(steps, self.table_side - 3), 0) if self.table_side else steps

    @cached_property
    def sure_walk_span(self) -> int:
        """A goal no more columns plus rows away is reached if its *greedy walk* is free; 0 where that is not proved.

        That walk takes the diagonal step towards the goal, or failing that a straight one, unless two are legal.

        Proof: as for the direct walk, its next cell is new and alone has the least f. No measure of it exceeds its
        span. Its first cell has 8 neighbours, and each further column or row brings at most 3 more into view.
        """
        if not self.follows_direct_walk:
            return 0
        return max(min(self.blocked_limit, (self.max_nodes - 6) // 3, self.walk_limits.most_steps), 0)

    def stairs_follow_walk(self, radius: int) -> bool:
        """Within a radius, a goal of span m takes at most m − k steps if straight steps towards it lead there from
        where its greedy walk has made k diagonal ones.

        Proof: call the costs s and d. The search expands that cell, and along the stairs f stays s·m − (2s − d)·k,
        which so bounds the cost of the route found. A route of n steps has at least m − n diagonal ones, and so costs
        at least s·m − (2s − d)·(m − n). As f never passes s·m, no expanded node lies behind the start, or more than
        half the radius beyond the goal, and so none share a slot.
        """
        return (
            self.follows_direct_walk
            and self.sure_flood_steps > 0
            and self.measure is Measure.STEPS
            and self.limit <= MOST_TILE_FLOOD_STEPS
            and (not self.table_side or radius + radius // 2 + 2 < self.table_side)
        )

    @cached_property
    def floods_with_head_start(self) -> bool:
        """For goals of a span within `sure_flood_steps`, that flood may count two diagonal steps as one step each, if
        the route has not turned back before them.

        Proof: along such a route f falls while both axes close, and then only rises. So it is greatest at the start
        or at the goal, and the two diagonals add less than a straight step to the bound, too little for one more.
        """
        straight, diagonal = self.step_costs
        counts_steps = self.measure is Measure.STEPS and not self.rules.four_way
        return self.sure_flood_steps > 0 and counts_steps and 2 * diagonal < 3 * straight

    def tile_proofs(self, radius: int) -> TileProofs:
        """The proofs that a tile may use for goals within a radius."""
        rules_out = self.flood_rules_out and self.blocked_limit <= min(self.radius, MOST_TILE_FLOOD_STEPS)
        return TileProofs(
            walk_span=self.sure_walk_span,
            stair_steps=min(self.sure_flood_steps, MOST_TILE_FLOOD_STEPS),
            # Where most goals are near enough for the stairs from the start, this costs more than it saves.
            stairs_follow_walk=radius >= self.blocked_limit and self.stairs_follow_walk(radius),
            has_head_start=self.floods_with_head_start,
            walls_passed={False: 0, "one": 1, True: 2}[self.rules.cut_corners],
            click_radius=self.radius,
            ruling_steps=self.blocked_limit if rules_out else 0,
            rules_diagonally=self.floods_diagonally,
            needs_no_search=self.needs_no_search,
        )

    @cached_property
    def edit_radius(self) -> int:
        """An edit farther than this from a start, along either axis, does not change what that start reaches.

        Proof: a search that walks, on either map, goes the same way on the other unless it looks at an edited cell.
        Its route bounds f, and so g, and so how many steps from the start it expands a node.
        """
        if self.greatest_walking_f is None:
            return self.sight_radius
        return min(self.greatest_walking_f // min(self.step_costs) + 1, self.sight_radius)

    @cached_property
    def greatest_walking_f(self) -> int | None:
        """A search that walks expands no node with a greater f, and so none with a greater g. None if not proved.

        Proof: each step of its route adds its cost to g, and has h to make up for; f is at most the greater of those.
        """
        if not (self._any_route_bounds_f and self.measure.follows_route):
            return None
        straight, diagonal = self.step_costs
        diagonal_counts = self.measure.diagonal_counts
        return self.limit * max(2 * straight, diagonal) // diagonal_counts

    @cached_property
    def radius(self) -> int:
        """No click reaches a cell farther than this along either axis.

        Proof: a step moves one cell along an axis, adds at least 1 to any measure, and unless it jumps, needs a node.
        """
        if not self._proof_covers(STEPS | PRIORITY | BOUNDS | NODE_TABLE | WEIGHTS):
            return MAX_SIDE
        by_nodes = MAX_SIDE if self.jumps else self.max_nodes - 1
        return min(by_nodes, self.limit, MAX_SIDE)

    @cached_property
    def sight_radius(self) -> int:
        """No search looks at a cell farther than this. Proof: each step away from the start needs a node."""
        if not self._proof_covers(STEPS | PRIORITY | BOUNDS | NODE_TABLE | WEIGHTS) or self.jumps:
            return MAX_SIDE
        return min(self.max_nodes + 1, MAX_SIDE)

    @cached_property
    def most_flood_steps(self) -> int:
        """A flood joins the two ends of any click in so many steps. It takes diagonal ones if `floods_diagonally`.

        Proof: it needs no more than the click's route measures. Unless that jumps, each of its steps needs a node, and
        a diagonal one is two straight ones at most.
        """
        if not self._proof_covers(STEPS | PRIORITY | BOUNDS | NODE_TABLE | WEIGHTS):
            return NO_LIMIT
        by_nodes = NO_LIMIT if self.jumps else (self.max_nodes - 1) * (1 if self.floods_diagonally else 2)
        return min(by_nodes, self.limit if self.flood_rules_out else NO_LIMIT)

    def layout(self, radius: int) -> Layout:
        return Layout(min(radius, self.width - 1), min(radius, self.height - 1))

    def cells_in(self, layout: Layout) -> int:
        """The most cells of the map that one window holds."""
        return min(2 * layout.radius_x + 1, self.width) * min(2 * layout.radius_y + 1, self.height)

    def outline(self, limit: int) -> list[int]:
        """How far east and west the most direct routes reach within a limit: in the start's row, the next, and on."""
        lost_per_row = self.measure.diagonal_counts - 1
        rows = min(limit, self.radius, self.height - 1) + 1
        return [min(limit - lost_per_row * down, self.radius) for down in range(rows)]

    @property
    def floods_diagonally(self) -> bool:
        """Whether a flood needs diagonal steps. It does not if two straight steps can always do as well as one."""
        return self.cuts_between_walls or (self.measure.diagonal_counts == 1 and not self.rules.four_way)

    @cached_property
    def sweep_settings(self) -> Settings:
        """The settings for a sweep, which cannot put queues back when it undoes shared work.

        It needs no reason for a refusal, so it stops past as many nodes as the table has slots, since two then collide.
        """
        settings = self.settings._replace(queueing=self.settings.queueing and not self.shares_work)
        if not self.table_side or self.jumps:
            return settings
        stop_above = min(settings.stop_above, self.table_side**2)
        return settings._replace(stop_above=stop_above, capacity=min(settings.capacity, stop_above + len(COMPASS)))
