"""The rules of the manual, written the slow and obvious way. It shares no code with the package."""

import heapq
import re
from dataclasses import replace
from functools import cache
from itertools import pairwise
from math import floor, isqrt, sqrt
from types import SimpleNamespace

STEPS = {
    "N": (0, -1),
    "NE": (1, -1),
    "E": (1, 0),
    "SE": (1, 1),
    "S": (0, 1),
    "SW": (-1, 1),
    "W": (-1, 0),
    "NW": (-1, -1),
}


def is_floor(rows, x, y):
    return 0 <= y < len(rows) and 0 <= x < len(rows[0]) and rows[y][x] not in "#~"


def floor_cells(rows):
    return [(x, y) for y in range(len(rows)) for x in range(len(rows[0])) if is_floor(rows, x, y)]


def is_legal(rows, x, y, dx, dy, cut_corners=False):
    free_sides = is_floor(rows, x + dx, y) + is_floor(rows, x, y + dy)
    sides = not (dx and dy) or free_sides >= {True: 0, "one": 1, False: 2}[cut_corners]
    return is_floor(rows, x + dx, y + dy) and sides


def line_is_clear(rows, one, other, blocking, east_end=False):
    (x0, y0), (x1, y1) = (one, other) if one[0] <= other[0] else (other, one)
    dx, north = x1 - x0, y0 - y1
    n = max(abs(dx), abs(north))
    return all(rows[y0 - i * north // n][x0 + i * dx // n] not in blocking for i in range(1, n + (east_end and n > 0)))


def heuristic(rules, at, goal):
    short, long = sorted((abs(at[0] - goal[0]), abs(at[1] - goal[1])))
    straight = rules.straight_cost
    return (
        {
            "manhattan": straight * (short + long),
            "chebyshev": straight * long,
            "octile": rules.diagonal_cost * short + straight * (long - short),
            "euclidean": isqrt(straight**2 * (short**2 + long**2)),
        }[rules.heuristic]
        * rules.heuristic_weight
        // 100
    )


def step_cost(rows, rules, at, to):
    """A digit in a drawn map is that cell's cost."""
    if rules.algorithm == "bfs":
        return 1
    symbol = rows[to[1]][to[0]]
    plain = rules.straight_cost if at[0] == to[0] or at[1] == to[1] else rules.diagonal_cost
    return plain * (int(symbol) if symbol.isdigit() else 1)


def route_cost(rows, rules, path):
    return sum(step_cost(rows, rules, at, to) for at, to in pairwise(path))


def moves(rules, at, goal):
    steps = [STEPS[name] for name in rules.order.split()]
    if rules.algorithm != "direct":
        return steps
    dx, dy = ((b > a) - (b < a) for a, b in zip(at, goal, strict=True))
    return [(dx, dy)] if (dx, dy) in steps else [step for step in steps if step in ((dx, 0), (0, dy))][:1]


class Node:
    def __init__(self, at):
        self.at, self.is_open = at, False

    def __lt__(self, other):
        return self.f < other.f


def search(rows, start, goal, rules, lined=None):
    def result(verdict, path=None):
        return SimpleNamespace(verdict=verdict, nodes=len(nodes), path=path, expanded=expanded, changes=changes)

    def settle(node, g, parent):
        h = 0 if rules.algorithm in ("bfs", "dijkstra") else heuristic(rules, node.at, goal)
        node.g, node.parent, node.f = g, parent, h + (0 if rules.algorithm == "greedy" else g)
        if node.is_open:
            place = frontier.index(node)
            heapq._siftdown(frontier, 0, place)
            heapq._siftup(frontier, place)
        else:
            heapq.heappush(frontier, node)
        node.is_open = True

    nodes, frontier, expanded, skipped = {}, [], [], False
    changes = []  # for each expansion, the (point, g, f) of the nodes that it registered, and of those it improved
    if not is_floor(rows, *goal):
        return result("goal_blocked")
    is_clear = line_is_clear(lined or rows, start, goal, "#~", rules.east_end_blocks)
    limits = [rules.max_distance, None if is_clear else rules.max_distance_blocked]
    limit = min((limit for limit in limits if limit is not None), default=float("inf"))
    if rules.measure == "span" and abs(start[0] - goal[0]) + abs(start[1] - goal[1]) > limit:
        return result("too_far")
    nodes[start] = Node(start)
    settle(nodes[start], 0, None)
    while frontier:
        if rules.ties == "heap":
            node = heapq.heappop(frontier)
        else:
            waiting = [node for node in nodes.values() if node.is_open]
            node = min(waiting if rules.ties == "first" else reversed(waiting))
            frontier.remove(node)
        node.is_open = False
        if node.at == goal:
            path = []
            while node:
                path.insert(0, node.at)
                node = node.parent
            measured = {"walked": distance(path), "steps": len(path) - 1, "span": 0}[rules.measure]
            if measured > limit:
                return result("too_far", path)
            side = rules.node_table
            if side and len({(x + side * -y) % side**2 for x, y in nodes}) < len(nodes):
                return result("node_limit")
            return result("reachable", path)
        expanded.append(node.at)
        changes.append((registered := [], improved := []))
        for dx, dy in moves(rules, node.at, goal):
            if not is_legal(rows, *node.at, dx, dy, rules.cut_corners):
                continue
            at = (node.at[0] + dx, node.at[1] + dy)
            g = node.g + step_cost(rows, rules, node.at, at)
            if at in nodes:
                may_change = rules.revisit == "reopen" or (rules.revisit == "open" and nodes[at].is_open)
                if may_change and g < nodes[at].g:
                    settle(nodes[at], g, node)
                    improved.append((at, g, nodes[at].f))
            elif rules.at_limit == "skip" and len(nodes) == rules.max_nodes:
                skipped = True
            else:
                nodes[at] = Node(at)
                settle(nodes[at], g, node)
                registered.append((at, g, nodes[at].f))
        if rules.max_nodes and len(nodes) > rules.max_nodes:
            return result("node_limit")
    return result("node_limit" if skipped else "no_route")


def distance(path):
    return sum(abs(a[0] - b[0]) + abs(a[1] - b[1]) for a, b in pairwise(path))


def region(rows, start, rules):
    seen, waiting = {start}, [start]
    while waiting:
        x, y = waiting.pop()
        for dx, dy in (STEPS[name] for name in rules.order.split()):
            if is_legal(rows, x, y, dx, dy, rules.cut_corners) and (x + dx, y + dy) not in seen:
                seen.add((x + dx, y + dy))
                waiting.append((x + dx, y + dy))
    return seen


def with_dead_edge(rows):
    return [re.sub("[^~]", "#", rows[0])] + [re.sub("[^~]$", "#", row) for row in rows[1:]]


def in_attack_range(rules, attacker, monster, attack_range):
    dx, dy = attacker[0] - monster[0], attacker[1] - monster[1]
    in_square = max(abs(dx), abs(dy)) <= attack_range
    in_circle = floor(sqrt(dx * dx + dy * dy) - rules.range_slack) <= attack_range
    in_area = rules.area_size is None or max(abs(dx), abs(dy)) <= rules.area_size
    return in_area and {"square": in_square, "circle": in_circle}[rules.range_shape]


def aims(rows, monster, attacker, rules):
    x, y = attacker
    if rules.approach == "any":
        return [(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if is_floor(rows, x + dx, y + dy)]
    facing = tuple((m > a) - (m < a) for m, a in zip(monster, attacker, strict=True))
    steps = [facing] + [STEPS[way] for way in ("S", "SE", "E", "NE", "N", "NW", "W", "SW")]
    return [(x + dx, y + dy) for dx, dy in steps if is_floor(rows, x + dx, y + dy)][:1]


def spots(rows, monster, rules, attack_range=9, monster_range=1, has_dead_edge=False):
    searched = lined = rows = with_dead_edge(rows) if has_dead_edge and rules.dead_edge else rows
    if has_dead_edge and rules.dead_edge and rules.monster_open_edge:
        searched, lined = ([edge * len(rows[0])] + [row[:-1] + edge for row in rows[1:]] for edge in ".~")
    own = {"max_distance": rules.monster_max_distance, "max_distance_blocked": rules.monster_max_distance_blocked}
    walking = replace(rules, **{key: limit for key, limit in own.items() if limit != "same"})
    walks = cache(lambda goal: search(searched, monster, goal, walking, lined).verdict == "reachable")
    return [
        (x, y)
        for x, y in floor_cells(rows)
        if max(abs(x - monster[0]), abs(y - monster[1])) > monster_range
        and in_attack_range(rules, (x, y), monster, attack_range)
        and line_is_clear(lined, (x, y), monster, "#", rules.east_end_blocks)
        and not any(map(walks, aims(rows, monster, (x, y), rules)))
    ]


def clicks(rows, start, rules):
    """The fewest clicks to each cell that any lead to."""
    counts, ring = {start: 0}, [start]
    while ring:
        at = ring.pop(0)
        for goal in floor_cells(rows):
            if goal not in counts and search(rows, at, goal, rules).verdict == "reachable":
                counts[goal] = counts[at] + 1
                ring.append(goal)
    return counts


def least_costs(rows, goals, rules):
    """From each cell to the nearest goal, by improving every cell's cost until none changes."""
    costs, changed = dict.fromkeys(goals, 0), True
    while changed:
        changed = False
        for x, y in floor_cells(rows):
            for dx, dy in (STEPS[name] for name in rules.order.split()):
                to = x + dx, y + dy
                if to in costs and is_legal(rows, x, y, dx, dy, rules.cut_corners):
                    cost = step_cost(rows, rules, (x, y), to) + costs[to]
                    if cost < costs.get((x, y), float("inf")):
                        costs[x, y], changed = cost, True
    return costs


def edited(rows, points, symbol):
    return ["".join(symbol if (x, y) in points else cell for x, cell in enumerate(row)) for y, row in enumerate(rows)]
