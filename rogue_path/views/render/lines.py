"""A report as lines: of text, of JSON, or of a table."""

from collections.abc import Callable, Iterable, Iterator

from rogue_path.views.display import Display
from rogue_path.views.points import ManyPoints
from rogue_path.views.report import Record, RecordRun, Report
from rogue_path.views.safe import spreadsheet_text


def text_lines(report: Report, display: Display) -> Iterator[str]:
    for block in report.text(display):
        if isinstance(block, str):
            yield block
        else:
            # Imported late, so that a report of words alone starts sooner.
            import rogue_path.views.render.text as text

            yield from text.block_lines(display, block)


def json_pieces(records: Iterable[Record | RecordRun]) -> Iterator[str]:
    """JSON Lines, with their line ends. A record is one piece, unless it has a list too long to hold."""
    import json

    encode = json.JSONEncoder(check_circular=False).encode
    templates = None
    for record in records:
        if isinstance(record, RecordRun):
            from rogue_path.views.render.json_templates import JsonTemplates

            templates = templates or JsonTemplates(record.grid, encode)
            yield templates.lines(record)
        elif ManyPoints in map(type, record.values()):
            yield from _record_in_pieces(record, encode)
        else:
            yield encode(record) + "\n"


def _record_in_pieces(record: Record, encode: Callable[[object], str]) -> Iterator[str]:
    yield "{"
    for position, (key, value) in enumerate(record.items()):
        yield f"{', ' if position else ''}{encode(key)}: "
        if isinstance(value, ManyPoints):
            yield from _points_in_pieces(value, encode)
        else:
            yield encode(value)
    yield "}\n"


def _points_in_pieces(points: ManyPoints, encode: Callable[[object], str]) -> Iterator[str]:
    yield "["
    for position, chunk in enumerate(points.chunks()):
        without_brackets = encode(chunk)[1:-1]
        yield f", {without_brackets}" if position else without_brackets
    yield "]"


class RowWriter:
    """Rows as TSV or CSV, under one line of column names."""

    def __init__(self, delimiter: str) -> None:
        import csv

        self.has_begun = False
        self.writer = csv.writer(self, delimiter=delimiter, lineterminator="")

    def write(self, line: str) -> str:
        """Stand in for a file's `write`, so that `writerow` returns its line."""
        return line

    def lines(self, rows: Iterable[Record]) -> Iterator[str]:
        for row in rows:
            if not self.has_begun:
                self.has_begun = True
                yield self.writer.writerow(row.keys())
            cells = (spreadsheet_text(value) if isinstance(value, str) else value for value in row.values())
            yield self.writer.writerow(cells)
