"""Reading what a report shows."""

from rogue_path.views.display import Display
from rogue_path.views.render.lines import text_lines


def text_of(report, **display):
    return "\n".join(text_lines(report, Display(**display)))


def mark_at(board, point):
    return board.marks[board.codes[board.place(board.grid.cell(point))]]


def label_at(scene, point):
    """What the key says of the mark on a cell."""
    return dict(scene.key)[mark_at(scene.board, point)]
