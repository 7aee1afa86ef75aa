"""Scenes that follow one another: the frames of a GIF, and the slides of a page."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

MAX_FRAMES = 200
# A page holds only what changes from one frame to the next, and so has room for more frames than a GIF.
MOST_SLIDES = 2000

NodeFacts = tuple[int, Sequence[str]]
"""A node's parent, and its figures as they are shown."""


class SearchState(NamedTuple):
    """What a page tells of a search after one step."""

    figures: Mapping[str, str]
    """The name of each of a node's figures, with a note that explains it. The search orders by the last."""
    changed: dict[int, NodeFacts]
    """The nodes that are new or have changed since the frame before, by cell."""
    waiting: dict[int, NodeFacts]
    """The first nodes of the open list, by cell and in order."""
    heading: str
    why: str


def frame_stride(count: int, most: int = MAX_FRAMES) -> int:
    """The n for which showing every nth of `count` moments takes no more than `most` frames."""
    return count // most + 1
