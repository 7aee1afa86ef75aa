"""Scenes that follow one another: the frames of a GIF, and the slides of a page."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Generic, NamedTuple, TypeVar

MAX_FRAMES = 200
# A page holds only what changes from one frame to the next, and so has room for more frames than a GIF.
MOST_SLIDES = 2000
LONGEST_RUN_MILLISECONDS = 20_000
QUICKEST_FRAME_MILLISECONDS = 20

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


Frame = TypeVar("Frame", covariant=True)


class Animation(Generic[Frame]):
    """Frames that are made one at a time. Making a frame may spoil the one before it."""

    def __init__(self, frames: Iterable[Frame], frame_milliseconds: int) -> None:
        self.frames = frames
        self.frame_milliseconds = frame_milliseconds

    def pace(self, count: int) -> int:
        """The milliseconds that each of so many frames lasts. A long run is played faster."""
        return max(min(self.frame_milliseconds, LONGEST_RUN_MILLISECONDS // count), QUICKEST_FRAME_MILLISECONDS)


def frame_stride(count: int, most: int = MAX_FRAMES) -> int:
    """The distance between the moments that an animation shows, so that `count` moments give at `most` so many."""
    return count // most + 1
