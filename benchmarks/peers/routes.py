"""Times `route` in whichever release runs this. It reads [map, rules, start, goal] and writes [seconds, clicks]."""

import json
import sys
import time

from rogue_path import load, route

for line in sys.stdin:
    name, rules, start, goal = json.loads(line)
    times = []
    for _ in range(2):
        grid = load(name)  # anew, so that the map's tables are part of the time
        began = time.perf_counter()
        found = route(grid, tuple(start), tuple(goal), rules)
        times.append(time.perf_counter() - began)
    print(json.dumps([min(times), found.clicks]))
