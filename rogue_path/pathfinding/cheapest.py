"""The cells that cheapest routes can pass. If a search finds only such routes, few need a test for triggers."""

from array import array
from collections.abc import Iterable, Iterator

from rogue_path.grid import COMPASS, Grid
from rogue_path.pathfinding.costs import least_costs
from rogue_path.pathfinding.plan import Plan
from rogue_path.pathfinding.terrain import terrain_of


def finds_cheapest_routes(plan: Plan) -> bool:
    """Whether every route that the search finds is a cheapest one, on a map without terrain costs.

    Proof: the estimate is a norm that no step changes by more than its cost, and open nodes are improved. So each node
    is expanded with its least cost.
    """
    settings, estimate = plan.settings, plan.estimate
    is_plain = settings.g_weight and settings.tie and settings.improve_open and not settings.dropped_bits
    is_a_norm = estimate.percent == 100 and not estimate.root and 0 <= estimate.short <= estimate.long
    suits_diagonals = plan.rules.four_way or estimate.long + estimate.short <= settings.diagonal
    is_consistent = is_a_norm and estimate.long <= settings.straight and suits_diagonals
    return bool(plan.finds_every_route and plan.dearest_cell == 1 and is_plain and is_consistent)


class CheapestRoutes:
    """All the cheapest routes from one floor cell. Walked backwards, they are all the cheapest routes to it."""

    def __init__(self, grid: Grid, plan: Plan, origin: int) -> None:
        self._least = least_costs(grid, plan.rules, array("i", [origin]))
        self._exits = terrain_of(grid).exits(plan.rules.cut_corners)
        offsets = [down * grid.width + across for across, down in COMPASS.values()]
        self._steps = [(1 << way, offsets[way], plan.step_costs[way % 2]) for way in plan.settings.order]

    def onward_from(self, cells: Iterable[int], barred: Iterable[int] = ()) -> Iterator[int]:
        """These cells and those that the routes go on to without entering a `barred` one, the nearest first."""
        least, waiting = self._least, list(cells)
        seen = {*waiting, *barred}
        for cell in waiting:
            yield cell
            exits, here = self._exits[cell], least[cell]
            for way, offset, cost in self._steps:
                if exits & way and (beside := cell + offset) not in seen and least[beside] == here + cost:
                    seen.add(beside)
                    waiting.append(beside)
