"""The one best-first search that every rule set, trace and analysis runs, in parts that build on each other.

Cython inlines calls only within a module, so `kernel.pyx` joins the parts into one binary, which shadows this file.
Nothing in them checks bounds or overflow; `Plan`, `Searcher` and `Sweeper` rule both out.
"""

from rogue_path.pathfinding._compiled.clicks import Clicks
from rogue_path.pathfinding._compiled.frontier import MAX_SCANNED_F, MAX_SCANNED_NODES, SCANNED_NODE_BITS
from rogue_path.pathfinding._compiled.search import COMPILED
from rogue_path.pathfinding._compiled.sweep import Sweep
from rogue_path.pathfinding._compiled.tile_spots import TileSpots
from rogue_path.pathfinding._compiled.tile_sweep import TileSweep
from rogue_path.pathfinding._compiled.tiles import STARTS_ACROSS_A_TILE

__all__ = [
    "COMPILED",
    "MAX_SCANNED_F",
    "MAX_SCANNED_NODES",
    "SCANNED_NODE_BITS",
    "STARTS_ACROSS_A_TILE",
    "Clicks",
    "Sweep",
    "TileSpots",
    "TileSweep",
]
