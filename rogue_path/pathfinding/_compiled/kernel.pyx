# cython: language_level=3, boundscheck=False, wraparound=False, initializedcheck=False, cdivision=True
include "frontier.py"
include "search.py"
include "sweep.py"
include "tiles.py"
include "tile_walks.py"
include "tile_floods.py"
include "tile_sweep.py"
include "tile_spots.py"
