"""Where reports go: standard output, one file, or a file for each map in a folder."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterable
from itertools import chain
from typing import TYPE_CHECKING

from rogue_path.cli.output.destination import Destination, LineFormat
from rogue_path.cli.output.progress import ProgressBar
from rogue_path.cli.status import tell
from rogue_path.encoding import from_command_line
from rogue_path.errors import OutputError
from rogue_path.loading.sources import Source
from rogue_path.views.display import Display
from rogue_path.views.locale import Language
from rogue_path.views.render.lines import RowWriter, json_pieces, text_lines
from rogue_path.views.render.media import MEDIA
from rogue_path.views.report import Report
from rogue_path.views.safe import printable

if TYPE_CHECKING:
    from rogue_path.cli.output.guard import Guard
    from rogue_path.files import WholeFile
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
        self,
        destination: Destination,
        guard: Guard | None,
        are_several: Callable[[], bool],
        progress: ProgressBar,
        display: Display,
    ) -> None:
        """`guard` is None only for standard output. `are_several` tells whether there may be more than one map."""
        self.destination = destination
        self.guard = guard
        self._are_several = are_several
        self.progress = progress
        self.display = display if destination.path is None else display.in_a_file()
        self.rows = self._new_row_writer()
        self.names_in_folder: set[str] = set()
        self.has_written = False
        self.has_failed = False
        """Whether any input of the file that is being written has been bad."""
        self.file: WholeFile | None = None
        if guard and destination.path and not destination.is_folder:
            # Opened now, so that a bad path is known before the work and not after it.
            self.file = guard.begin(destination.path)

    def write(self, report: Report, source: Source | None, headed: bool, framing: Framing | None = None) -> None:
        """Write a report, as a picture if it has a `framing`. `headed` names each map where several share one text."""
        destination = self.destination
        if destination.is_folder:
            assert self.guard
            path = self._place_in_folder(source)
            self.guard.check(path, is_made_up=True)
            self.file = self.guard.begin(path)
            self.has_failed = self.has_failed and source is None  # one map's file owes nothing to the maps before it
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
        if self.guard and destination.is_folder:
            self.finish()
            self.guard.note_output(path)

    def also_print(self, report: Report) -> None:
        """Print a report that is to be read now, though the output goes to a file."""
        self.progress.clear()
        sys.stdout.writelines(self._text(report))

    def finish(self) -> None:
        """Put the file in its place. After bad input it may lack something, and so it replaces no earlier file."""
        if (file := self.file) and self.has_written:
            if self.has_failed and file.has_earlier:
                tell(self.display.language.say("{name} was left as it was, since some input was bad", name=file.name))
            elif not (self.has_failed and file.is_empty):
                file.finish()
        self.abandon()

    def abandon(self) -> None:
        if self.file:
            self.file.abandon()
            self.file = None

    def _new_row_writer(self) -> RowWriter | None:
        delimiter = DELIMITERS.get(self.destination.format)
        return RowWriter(delimiter) if delimiter else None

    def _shares_text(self) -> bool:
        """Whether the text of several maps goes to one place."""
        return not self.destination.is_folder and self.destination.format is LineFormat.TEXT and self._are_several()

    def _heading(self, source: Source) -> str:
        heading = f"==> {printable(from_command_line(source.label))} <==\n"
        return f"\n{heading}" if self.has_written else heading

    def _text(self, report: Report) -> Iterable[str]:
        """The report's text in pieces, with the line ends."""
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
