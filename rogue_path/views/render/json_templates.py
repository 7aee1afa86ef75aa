"""JSON for runs of records that are alike but for their points: each kind is encoded once, and then filled in."""

from array import array
from collections.abc import Callable, Hashable, Sequence
from operator import mod

from rogue_path.grid import Grid
from rogue_path.views.render._compiled.json_points import PointWriter
from rogue_path.views.report import Record, RecordRun

# This marks where a value goes. No name of a file can hold it.
HOLE = "\0"
MOST_TEMPLATES = 1 << 14


class JsonTemplates:
    """The templates for the runs of records of one map."""

    def __init__(self, grid: Grid, encode: Callable[[object], str]) -> None:
        self.encode = encode
        self.writer = PointWriter(*grid.top_left, grid.width, -1 if grid.y_up else 1)
        self.templates: dict[Hashable, str] = {}
        self.encoded_hole = encode(HOLE)

    def lines(self, run: RecordRun) -> str:
        """The run's records as JSON Lines, each with its line end."""
        if len(self.templates) > MOST_TEMPLATES:
            self.templates.clear()
        columns: dict[str, Sequence[object]] = {**run.numbers}
        columns |= {key: self.writer.points(array("i", cells)) for key, cells in run.points.items()}
        columns |= {key: self.writer.paths(routes.cells, routes.bounds) for key, routes in run.paths.items()}
        holes = dict.fromkeys(columns, HOLE)
        in_order = [columns[key] for key in run.record_at(0) if key in columns]
        templates = [
            self.templates.get(kind) or self._new_template(kind, {**run.record_at(number), **holes})
            for number, kind in enumerate(run.kinds)
        ]
        return "".join(map(mod, templates, zip(*in_order, strict=True)))

    def _new_template(self, kind: Hashable, record: Record) -> str:
        self.templates[kind] = self.encode(record).replace("%", "%%").replace(self.encoded_hole, "%s") + "\n"
        return self.templates[kind]
