"""Where reports go: standard output, one file, or a file for each map in a folder."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable
from itertools import chain
from typing import TYPE_CHECKING

from rogue_path.cli.output.destination import Destination, LineFormat
from rogue_path.cli.output.progress import ProgressBar
from rogue_path.encoding import from_command_line
from rogue_path.files import OutputError, WholeFile
from rogue_path.loading.sources import Source
from rogue_path.views.display import Display
from rogue_path.views.locale import Language
from rogue_path.views.render.lines import RowWriter, json_pieces, text_lines
from rogue_path.views.render.media import MEDIA
from rogue_path.views.report import Report
from rogue_path.views.safe import printable

if TYPE_CHECKING:
    from rogue_path.cli.output.guard import Guard
    from rogue_path.views.render.framing import Framing

DELIMITERS = {LineFormat.TSV: "\t", LineFormat.CSV: ","}


def standard_display(language: Language, ascii: bool) -> Display:
    """How standard output shows text."""
    if not sys.stdout.isatty() or os.environ.get("TERM") == "dumb":
        return Display(language, ascii)
    import shutil

    if sys.platform == "win32":
        from colorama import just_fix_windows_console

        just_fix_windows_console()  # which otherwise prints escape codes as they are
    return Display(language, ascii, shutil.get_terminal_size().columns, colour=not os.environ.get("NO_COLOR"))


class Output:
    def __init__(
        self, destination: Destination, guard: Guard | None, several: bool, progress: ProgressBar, display: Display
    ) -> None:
        """There is a `guard` wherever there is a path. `several` is whether there may be more than one map."""
        self.destination = destination
        self.guard = guard
        self.several = several
        self.progress = progress
        self.display = display if destination.path is None else display.in_a_file()
        self.rows = self._new_row_writer()
        self.names_in_folder: set[str] = set()
        self.made: set[str] = set()
        self.has_written = False
        self.has_failed = False
        """Whether any input has been bad."""
        self.file: WholeFile | None = None
        if guard and destination.path and not destination.is_folder:
            # Opened now, so that a bad path is known before the work and not after it.
            self.file = self._open(destination.path)
            guard.watch(destination.path)

    def write(self, report: Report, source: Source | None, headed: bool, framing: Framing | None = None) -> None:
        """`headed` puts the map's name above its text where several share the output. A picture needs its `framing`."""
        destination = self.destination
        if destination.is_folder:
            path = self._place_in_folder(source)
            self.file = self._open(path)
            self.made.add(os.path.realpath(path))
            self.rows = self._new_row_writer()
        if framing:
            self._write_bytes(MEDIA[destination.extension].render(report, framing))
        elif destination.kind:
            self._write_bytes([report.export(destination.kind, self.display.language)])
        elif headed and source and self._shares_text():
            self._write_text(chain([self._heading(source)], self._text(report)))
        else:
            self._write_text(self._text(report))
        self.has_written = True
        if destination.is_folder:
            self.finish()

    def has_made(self, path: str) -> bool:
        """Results may lie among the maps. What this run puts there is no input, nor what it comes to renew."""
        if self.guard is None:
            return False
        is_of_its_kind = not self.destination.is_folder or path.endswith(f".{self.destination.extension}")
        return os.path.realpath(path) in self.made or (is_of_its_kind and self.guard.wrote(path))

    def also_print(self, report: Report) -> None:
        """For a report that is to be read now, though the output goes to a file."""
        self.progress.clear()
        sys.stdout.writelines(self._text(report))

    def finish(self) -> None:
        """If bad input left no result, an earlier file of the same name stays as it was."""
        if self.guard and self.file and self.has_written and not (self.file.is_empty and self.has_failed):
            if not self.destination.is_folder:
                self.guard.check(self.file.name)  # again, now that all the inputs have been read
            self.file.finish()
            self.guard.note_written(self.file.name)
        self.abandon()

    def abandon(self) -> None:
        if self.file:
            self.file.abandon()
            self.file = None

    def _open(self, path: str) -> WholeFile:
        assert self.guard
        self.guard.check(path)
        return WholeFile(path)

    def _new_row_writer(self) -> RowWriter | None:
        delimiter = DELIMITERS.get(self.destination.format)
        return RowWriter(delimiter) if delimiter else None

    def _shares_text(self) -> bool:
        """Whether the text of several maps goes to one place."""
        return self.several and not self.destination.is_folder and self.destination.format is LineFormat.TEXT

    def _heading(self, source: Source) -> str:
        heading = f"==> {printable(from_command_line(source.label))} <==\n"
        return f"\n{heading}" if self.has_written else heading

    def _text(self, report: Report) -> Iterable[str]:
        """In pieces, with the line ends."""
        if self.destination.format is LineFormat.JSON:
            return json_pieces(report.records())
        if self.destination.format in report.own_formats:
            lines = report.lines_in(self.destination.format)
        else:
            lines = self.rows.lines(report.rows()) if self.rows else text_lines(report, self.display)
        return (line + "\n" for line in lines)

    def _write_text(self, pieces: Iterable[str]) -> None:
        if self.file:
            self.file.write(piece.encode(errors="backslashreplace") for piece in pieces)
            return
        shares_terminal = self.progress.wanted and sys.stdout.isatty()
        for piece in pieces:
            if shares_terminal:
                self.progress.clear()
            sys.stdout.write(piece)

    def _write_bytes(self, pieces: Iterable[bytes]) -> None:
        if self.file:
            self.file.write(pieces)
        else:
            sys.stdout.buffer.writelines(pieces)

    def _place_in_folder(self, source: Source | None) -> str:
        from rogue_path.cli.output.names import stem_for, unused_name

        assert self.destination.path
        # Two maps can have one stem: in two formats, or in two folders.
        stem = stem_for(source) if source else "result"
        name = unused_name(stem, self.destination.extension, lambda name: name.lower() in self.names_in_folder)
        self.names_in_folder.add(name.lower())
        path = os.path.join(self.destination.path, name)
        try:
            os.makedirs(os.path.dirname(path), exist_ok=True)
        except OSError as error:
            raise OutputError(f"cannot make the folder {error.filename}: {error.strerror}") from None
        return path
