"""A roguelike's turn and each of its calls beside tcod, over the same recorded turns of generated dungeons.

A turn is the view at radius 8, a step towards the nearest unexplored cell, and a step for each monster towards the
player. tcod's steps cut corners, so ours do too.
"""

import random
import time

import numpy as np
import tcod
from common import compared, comparison, duration, heading, ratio, row

import rogue_path

RADIUS = 8
TURNS = 150
RULES = rogue_path.load_rules("astar").changed(cut_corners=True, order="N NE E SE S SW W NW")
STEPS = np.array([(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)])
STEP_COSTS = np.array([10, 14] * 4)
FAR = np.iinfo(np.int32).max
# tcod's own radius leaves out the cells at exactly that distance.
CIRCLE = np.hypot(*np.ogrid[-RADIUS : RADIUS + 1, -RADIUS : RADIUS + 1]) <= RADIUS


def dungeon(width, height, rng):
    """True for the floor of rooms that do not touch, each joined by a corridor to the nearest before it."""
    floor, rooms, centres = np.zeros((height, width), bool), np.zeros((height, width), bool), []
    for _ in range(width * height // 60):
        across, down = rng.randint(5, 11), rng.randint(5, 9)
        left, top = rng.randint(1, width - across - 1), rng.randint(1, height - down - 1)
        if rooms[top - 1 : top + down + 1, left - 1 : left + across + 1].any():
            continue
        rooms[top : top + down, left : left + across] = True
        x, y = left + across // 2, top + down // 2
        to_x, to_y = min(centres, key=lambda at: abs(at[0] - x) + abs(at[1] - y), default=(x, y))
        floor[y, min(x, to_x) : max(x, to_x) + 1] = floor[min(y, to_y) : max(y, to_y) + 1, to_x] = True
        centres.append((x, y))
    return floor | rooms


class Ours:
    def __init__(self, floor):
        self.grid = rogue_path.Grid.from_array(floor)

    def view(self, player, radius=RADIUS):
        return rogue_path.field_of_view(self.grid, player, radius).mask

    def steps(self, starts, goals, blocked=None):
        return rogue_path.next_steps(self.grid, starts, goals, RULES, blocked=blocked)

    def distances(self, goals):
        return rogue_path.distances(self.grid, goals, RULES)


class Theirs:
    def __init__(self, floor):
        self.floor, self.costs = floor, floor.astype(np.int8)

    def view(self, player, radius=RADIUS):
        """With a radius, tcod is given only the square that can be seen, which is several times as fast."""
        (x, y), algorithm = player, tcod.constants.FOV_SYMMETRIC_SHADOWCAST
        if radius is None:
            return tcod.map.compute_fov(self.floor, (y, x), algorithm=algorithm)
        top, left = max(y - radius, 0), max(x - radius, 0)
        part = np.s_[top : y + radius + 1, left : x + radius + 1]
        near = tcod.map.compute_fov(self.floor[part], (y - top, x - left), algorithm=algorithm)
        seen = np.zeros(self.floor.shape, bool)
        seen[part] = near & CIRCLE[top - y + radius :, left - x + radius :][: near.shape[0], : near.shape[1]]
        return seen

    def distances(self, goals, costs=None):
        least = np.full(self.floor.shape, FAR, np.int32)
        if isinstance(goals, np.ndarray) and goals.dtype == bool:
            least[goals & self.floor] = 0
        else:
            least[tuple(np.asarray(goals).T[::-1])] = 0
        return tcod.path.dijkstra2d(least, self.costs if costs is None else costs, 10, 14, out=least)

    def steps(self, starts, goals, blocked=None):
        starts, costs = np.asarray(starts), None
        if blocked is not None:
            costs = self.costs.copy()
            costs[blocked[:, 1], blocked[:, 0]] = 0
        least = self.distances(goals, costs)
        around = starts[:, None] + STEPS
        totals = least[around[..., 1], around[..., 0]] + STEP_COSTS
        stays = (totals.min(axis=1) > FAR) | (least[starts[:, 1], starts[:, 0]] == 0)
        return np.where(stays[:, None], starts, starts + STEPS[totals.argmin(axis=1)])


def turn(side, player, monsters, unexplored, in_the_way=False):
    unexplored = unexplored & ~side.view(player)
    own_step = side.steps([player], unexplored)
    return unexplored, own_step, side.steps(monsters, [player], monsters if in_the_way else None)


def recorded_turns(floor, monster_count, rng):
    """Turns spread over a whole exploration. A monster that would step onto the player is put down elsewhere."""
    side, cells = Ours(floor), [(x, y) for y, x in np.argwhere(floor).tolist()]
    player, *monsters = rng.sample(cells, 1 + monster_count)
    unexplored, turns = np.ones_like(floor), []
    while (unexplored & floor).any():
        turns.append((player, np.array(monsters), unexplored))
        unexplored, own_step, steps = turn(side, *turns[-1])
        player = tuple(own_step[0].tolist())
        for number, step in enumerate(map(tuple, steps.tolist())):
            while player in (step, monsters[number]):
                step = monsters[number] = rng.choice(cells)
            if step not in monsters:
                monsters[number] = step
    return turns[:: max(len(turns) // TURNS, 1)]


def mean_times(jobs, turns):
    """Each job's mean CPU time over the turns. The jobs take turns, and the best of five rounds counts."""

    def timed(job):
        began = time.process_time()
        for each in turns:
            job(*each)
        return (time.process_time() - began) / len(turns)

    return np.min([list(map(timed, jobs)) for _ in range(5)], axis=0)


def same(ours, theirs):
    if isinstance(ours, tuple):
        return all(map(same, ours, theirs))
    return np.array_equal(ours, np.where(theirs == FAR, -1, theirs))


def floor_points(floor, unexplored):
    return np.argwhere(floor & unexplored)[:, ::-1]


JOBS = {
    "a turn": turn,
    "a turn, with monsters in each other's way": lambda side, *state: turn(side, *state, in_the_way=True),
    "the view at radius 8": lambda side, player, _, __: side.view(player),
    "the view without a radius": lambda side, player, _, __: side.view(player, None),
    "a step towards the unexplored": lambda side, player, _, unexplored: side.steps([player], unexplored),
    "a step for each monster": lambda side, player, monsters, _: side.steps(monsters, [player]),
    "distances to the player": lambda side, player, _, __: side.distances([player]),
    "distances to the unexplored, as a mask": lambda side, _, __, unexplored: side.distances(unexplored),
}


def compare(name, job, floor, turns):
    ours, theirs = Ours(floor), Theirs(floor)
    assert all(same(job(ours, *each), job(theirs, *each)) for each in turns)
    compared(name, *mean_times([lambda *each: job(theirs, *each), lambda *each: job(ours, *each)], turns))


def door_and_turn(floor, turns):
    """A door costs the edit, and whatever the next turn takes longer on the new grid than on one that is in use."""
    used, fresh = Ours(floor), Ours(floor)
    door = tuple(np.argwhere(floor)[0, ::-1].tolist())
    closed = used.grid.with_cells(wall=[door])

    def open_door_and_play(*state):
        fresh.grid = closed.with_cells(floor=[door])
        turn(fresh, *state)

    plain, with_door = mean_times([lambda *state: turn(used, *state), open_door_and_play], turns)
    return with_door - plain, plain


def run(scratch):
    doors = {}
    for width, height, monster_count in ((80, 45, 20), (200, 200, 100)):
        rng = random.Random(width)
        floor = dungeon(width, height, rng)
        turns = recorded_turns(floor, monster_count, rng)
        comparison(f"{width}×{height} with {monster_count} monsters, library calls, CPU time", "tcod")
        for name, job in JOBS.items():
            compare(name, job, floor, turns if "turn" in name else turns[::3])
        listed = [(floor_points(floor, unexplored),) for *_, unexplored in turns[::6]]
        compare("the same, as points", lambda side, goals: side.distances(goals), floor, listed)
        doors[f"{width}×{height}"] = door_and_turn(floor, turns)
    heading("Opening a door", "map", "a door", "a turn", "ratio")
    for size, (door, plain) in doors.items():
        row(size, duration(door), duration(plain), ratio(plain / door))
