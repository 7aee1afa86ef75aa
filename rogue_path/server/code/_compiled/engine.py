"""What follows values along each path through a server's scripts, in parts that build on each other.

Cython calls and reads C types directly only within a module, so `engine.pyx` joins the parts into one binary, which
shadows this file.
"""

from rogue_path.server.code._compiled.follower import Follower
from rogue_path.server.code._compiled.operators import is_exact
from rogue_path.server.code._compiled.reader import CodeReader

__all__ = ["CodeReader", "Follower", "is_exact"]
