"""GIFs are written a frame at a time, each as what differs from the one before."""

import io
import tracemalloc

import numpy as np
from PIL import Image, ImageSequence
from support.helpers import grid_of

from rogue_path.views.render.framing import Framing
from rogue_path.views.render.gif import gif
from rogue_path.views.scene import marks
from rogue_path.views.scene.blocks import Scene
from rogue_path.views.scene.board import Board

KEY = [(marks.MONSTER, "monster")]


def scene(grid, cell, notes=()):
    board = Board(grid)
    board.put(marks.MONSTER, [cell])
    return Scene(board, f"At {cell}", KEY, notes)


def frames_of(scenes):
    image = Image.open(io.BytesIO(b"".join(gif(scenes, 100, Framing()))))
    return [(np.asarray(frame.convert("RGB"), int), frame.info["duration"]) for frame in ImageSequence.Iterator(image)]


def test_a_frame_looks_as_it_would_with_none_before_it():
    grid = grid_of("....#/.~.../.....")
    scenes = [scene(grid, 0, ["a", "b"]), scene(grid, 3), scene(grid, 3), scene(grid, 12, ["c"])]
    frames = frames_of(scenes)
    assert [duration for _, duration in frames] == [100, 100, 100, 3000]
    for each, (pixels, _) in zip(scenes, frames, strict=True):
        ((alone, _),) = frames_of([each])
        assert abs(pixels[: len(alone)] - alone).max() < 32  # each has a palette of its own
        assert (pixels[len(alone) :] > 240).all()


def test_no_more_scenes_or_pages_are_held_for_more_frames(monkeypatch):
    monkeypatch.setattr("rogue_path.views.render.gif.FRAME_PIXELS", 300)
    grid = grid_of(["." * 300] * 300)

    def peak(count):
        tracemalloc.start()
        for _ in gif((scene(grid, 1000 * number) for number in range(count)), 100, Framing()):
            pass
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    peak(2)  # which fills the caches
    assert peak(40) - peak(5) < 10 * len(grid.cells)
