"""The maps of `maps/.server`. Run `python -m support.example_server` in `tests/` to write its cache again."""

from pathlib import Path

from support.servers import map_cache

CACHE = Path(__file__).parents[2] / "maps/.server/db/map_cache.dat"
TOWN = """
############
#..........#
#..###.....#
#..###.....#
#..........#
#..........#
############
"""
# A second wall keeps monsters from the top edge, over which they would find a path.
CAVE = """
##############
##############
#......~~....#
#......~~....#
#......~~....#
#......~~....#
#......~~....#
#......~~....#
##############
"""
MAPS = {"town": "/".join(TOWN.split()), "cave": "/".join(CAVE.split())}

if __name__ == "__main__":
    CACHE.write_bytes(map_cache(MAPS))
