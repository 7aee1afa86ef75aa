"""Rings of warps, in which each lands in the trigger of the next."""

from collections.abc import Callable
from typing import NamedTuple

from rogue_path.server.statements import Warp


class RingStep(NamedTuple):
    to: Warp
    ring_size: int


class Rings:
    def __init__(self, fired_by: Callable[[Warp], Warp | None]) -> None:
        self._fired_by = fired_by
        self._steps: dict[Warp, RingStep | None] = {}

    def step_from(self, first: Warp) -> RingStep | None:
        """The warp that follows `first` in its ring. It is None if `first` is in no ring, or only leads into one."""
        chain: list[Warp] = []
        warp: Warp | None = first
        while warp and warp not in self._steps:
            self._steps[warp] = None
            chain.append(warp)
            warp = self._fired_by(warp)
        if warp in chain:
            ring = chain[chain.index(warp) :]
            for member, following in zip(ring, ring[1:] + ring[:1], strict=True):
                self._steps[member] = RingStep(following, len(ring))
        return self._steps[first]
