"""Hercules' dialect of libconfig.

Unlike the standard, a key may begin with a digit or be repeated, `<" ... ">` holds a script, numbers may be binary or
hold `_`, and a list may end in a comma. The path of an `@include` starts in the owner's
`conf/import/include/PROGRAM`, or else at the server's root.
One error, even in an included file, makes the server refuse the whole file.
"""

from __future__ import annotations

import codecs
import re
from collections.abc import Iterator
from functools import cache, partial
from typing import NamedTuple

from rogue_path.errors import MapError
from rogue_path.formats.athena._compiled.config_syntax import ConfigBuilder, ConfigScanner
from rogue_path.formats.athena.faults import Place, fault_of_wide_text, refused
from rogue_path.formats.athena.files import Import, ServerFiles

Scalar = bool | int | float | str

_GRAMMAR = "3rdparty/libconfig/extra/gen/scanner.l"


class Setting(NamedTuple):
    key: str | None
    """The key, which an element of a list or array lacks."""
    value: Scalar | list[Setting]
    file: str
    line: int

    @property
    def place(self) -> Place:
        return Place(self.file, self.line)

    @property
    def members(self) -> list[Setting]:
        """The members of a group, list or array, in order. A key that is repeated is there each time."""
        return self.value if isinstance(self.value, list) else []

    def members_of(self, key: str) -> list[Setting]:
        found = self.find(key)
        return found.members if found else []

    def get(self, *keys: str) -> Scalar | list[Setting] | None:
        found = self.find(*keys)
        return None if found is None else found.value

    def find(self, key: str, *deeper: str) -> Setting | None:
        """The member at a path of keys. Of repeated keys the first counts, as it does for the server."""
        for member in self.members:
            if member.key == key:
                return member.find(*deeper) if deeper else member
        return None


def read_with_imports(files: ServerFiles, first: str, program: str = "map-server") -> Iterator[Setting]:
    """A file's settings, then those of the file that its key `import` names, and so on. An absent file has none."""

    def own_settings(file: str) -> Iterator[Setting | Import]:
        yield (root := read_config(files, file, program))
        if (following := root.find("import")) and isinstance(following.value, str):
            yield Import(following.value, following.place)

    return files.with_imports(first, own_settings) if files.has(first) else iter(())


def read_config(files: ServerFiles, file: str, program: str = "map-server") -> Setting:
    """The settings that `program` gets from a file. If it refuses the file there are none, and the reason is noted."""
    root = Setting(None, [], file, 1)
    builder = ConfigBuilder(Setting, root.members)

    takes_apostrophes = cache(partial(_takes_apostrophes, files))

    def includes_in(part: str) -> Iterator[Import]:
        scanner = ConfigScanner(_checked(files.read(part), part), part, takes_apostrophes)
        while found := builder.read_to_include(scanner):
            written, line = found
            path = files.first_of(f"conf/import/include/{program}/{written}") or written
            is_left_to_owner = path.startswith("conf/import/") and files.is_left_out_by_git("conf/import")
            if not (files.has(path) or files.leads_out(path) or is_left_to_owner):
                raise MapError(f"{written} does not exist; restore it, or remove this line", line, source=part)
            yield Import(path, Place(part, line))

    try:
        list(files.with_imports(file, includes_in))  # The builder keeps the settings, so nothing is yielded.
        builder.finish()
    except MapError as error:
        files.note(refused(Place(error.source or file, error.line or 1), file, error.problem))
        root.members.clear()
    return root


def _takes_apostrophes(files: ServerFiles) -> bool:
    """Whether a key may hold an apostrophe, as `Scorpion's_Tail` does in older servers. Their grammar says so."""
    return files.has(_GRAMMAR) and re.search(rb"(?m)^name\s.*'", files.read(_GRAMMAR)) is not None


def _checked(data: bytes, file: str) -> bytes:
    if data.startswith(codecs.BOM_UTF8):
        raise MapError("the file begins with a byte order mark; save it without one", 1, source=file)
    if fault_of_wide_text(data, file):
        raise MapError("the file is in UTF-16; save it as UTF-8", 1, source=file)
    return data
