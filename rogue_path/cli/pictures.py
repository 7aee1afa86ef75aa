"""What `--title`, `--crop`, `--frame-ms` and `--font` mean, and the heading that a picture gets without them."""

import os
import re
from collections.abc import Sequence
from dataclasses import replace

from rogue_path.cli.shared import SharedOptions
from rogue_path.cli.status import tell
from rogue_path.encoding import from_command_line
from rogue_path.grid import Box
from rogue_path.loading.sources import STANDARD_INPUT, Source, split_name
from rogue_path.rules import Rules
from rogue_path.views.locale import Language
from rogue_path.views.render.framing import Framing
from rogue_path.views.render.media import Medium
from rogue_path.views.reports import rules
from rogue_path.views.safe import printable

MOST_NAMES = 3


class PictureOptions:
    """The options for pictures. They are checked before any work is done, so that a missing font is known at once."""

    def __init__(self, options: SharedOptions, medium: Medium) -> None:
        self.options = options
        self.language = Language(options.lang)
        self.title = None if options.title is None else printable(from_command_line(options.title))
        self.told: list[str] = []
        """The lines on standard error that bear on the next picture."""
        self.lettering = None
        if medium.needs_fonts:
            from rogue_path.views.render.lettering import Lettering

            self.lettering = Lettering(options.font)
            self.lettering.file_for(self.language.say("wall"))
            self.lettering.file_for(self.title or "")

    def for_result(self, name: str, in_force: Rules, crop: Box | None) -> Framing:
        """The framing of a result on the map that results call `name`."""
        if self.title is not None:
            return self._framing(self.title, crop)
        heading = self.language.say("{name} (rules: {rules})", name=self._name(name), rules=rules.label(in_force))
        return self._framing(heading, crop, said=rules.notes(self.language, in_force))

    def for_maps(self, *names: str) -> Framing:
        """The framing of a picture of these maps, whose heading names no rules."""
        if self.title is not None:
            return self._framing(self.title)
        more = ["..."] if len(names) > MOST_NAMES else []
        return self._framing(", ".join([*map(self._name, names[:MOST_NAMES]), *more]))

    def with_what_was_told(self, framing: Framing, source: Source | None) -> Framing:
        """Have a page repeat standard error, less the name of its one map and the user's folders."""
        lines = self.told
        if source:
            lines = [line.removeprefix(f"{source.label}: ").removeprefix(f"{source.path}: ") for line in lines]
        paths = (split_name(argument)[0].rstrip("/" + os.sep) for argument in self.options.maps)
        for folder in sorted(set(map(os.path.dirname, paths)) - {""}, key=len, reverse=True):
            lines = [re.sub(rf"(?<![\w./\\-]){re.escape(folder)}[/\\]", "", line) for line in lines]
        return replace(framing, told=list(map(from_command_line, lines)))

    def _framing(self, heading: str, crop: Box | None = None, said: Sequence[str] = ()) -> Framing:
        return Framing(self.language, heading, said, crop, self.options.frame_ms, self.options.font)

    def _name(self, name: str) -> str:
        """The map's name without its folders, which are nobody's business where the picture is published."""
        path, inner = split_name(name)
        file = self.language.say("standard input") if path == STANDARD_INPUT else os.path.abspath(path)
        short = printable(from_command_line(os.path.basename(file) + (f":{inner}" if inner else "")))
        if self.lettering and not self.lettering.can_draw(short):
            tell(f"{short}: no font was found that can draw this name; give --font FILE, or --title TEXT")
            short = ascii(short)[1:-1]
        return self.language.say("{name}, edited", name=short) if self.options.has_edits else short
