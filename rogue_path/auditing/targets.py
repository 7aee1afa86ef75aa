"""Telling what a path that is to be audited stands for: a server, a script of one, or a plain map."""

import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from rogue_path.errors import Argument, RoguePathError, blaming
from rogue_path.loading.sources import is_server, split_name
from rogue_path.server.layout import emulator_of
from rogue_path.wording import phrase

_STATEMENT = re.compile(
    rb"^(?:function|-|[\w@.-]+(?:, ?-?\d+){2,4}|[\w@.-]+(?=\tmapflag))\t[a-z]{4}[^\t\n]*\t", re.MULTILINE
)
_OPENING_BYTES = 1 << 16
_LISTS_AND_DATABASES = (".conf", ".yml")


class ServerTarget(NamedTuple):
    folder: str
    pattern: str | None = None
    """The glob of `SERVER:GLOB`."""
    scripts: tuple[str, ...] = ()
    """The paths of the scripts to add, as the user gave them. If there are any, only they are reported on."""

    def script_files(self) -> list[str]:
        """The scripts' paths from the server's folder, by which findings name them."""
        if self.scripts and self.pattern is not None:
            raise RoguePathError("a script is audited with the whole server; leave out :GLOB")
        return list(dict.fromkeys(map(self._file_of, self.scripts)))

    def _file_of(self, script: str) -> str:
        """A path may also be given from the server's folder, as the server's own lists give it."""
        if not os.path.lexists(script) and os.path.lexists(in_server := os.path.join(self.folder, script)):
            script = in_server
        with blaming(script):
            if not os.path.isfile(script) or script.lower().endswith(_LISTS_AND_DATABASES):
                problem = "this is no script" if os.path.exists(script) else "there is no such file"
                raise RoguePathError(f"{problem}; name a file of scripts, or audit the server's own folder")
        if (path := Path(os.path.abspath(script))).is_relative_to(root := os.path.abspath(self.folder)):
            return path.relative_to(root).as_posix()
        try:
            return Path(os.path.relpath(os.path.realpath(script), os.path.realpath(self.folder))).as_posix()
        except ValueError:  # on Windows, no path leads from one drive to another
            return os.path.abspath(script)


def server_target(argument: str, scripts: Iterable[str] = ()) -> ServerTarget | None:
    """None if the argument is neither a server nor a script, and so names plain maps."""
    path, pattern = split_name(argument)
    if is_server(path):
        return ServerTarget(path, pattern, tuple(scripts))
    folder = _server_above(path)
    if folder is not None and (_is_among_scripts(path, folder) or _holds_statements(path)):
        return ServerTarget(folder, pattern, (path, *scripts))
    if _holds_statements(path):
        with blaming(path):
            call = Argument("audit(SERVER, with_scripts=FILE)", "audit SERVER --with FILE")
            raise RoguePathError(phrase("this is a script, and no server lies above it; use {call}", call=call))
    return None


def merged(targets: Iterable[ServerTarget]) -> list[ServerTarget]:
    """Scripts of one server are audited together, since one may need another."""
    by_server: dict[object, ServerTarget] = {}
    for number, target in enumerate(targets):
        key = (os.path.realpath(target.folder), target.pattern) if target.scripts else number
        earlier = by_server.get(key)
        by_server[key] = earlier._replace(scripts=earlier.scripts + target.scripts) if earlier else target
    return list(by_server.values())


def _server_above(path: str) -> str | None:
    """The nearest folder above the path that is a server's. It is relative if the path is."""
    above = (str(folder) for folder in Path(os.path.abspath(path)).parents) if os.path.exists(path) else ()
    folder = next(filter(emulator_of, above), None)
    return os.path.relpath(folder) if folder and not os.path.isabs(path) else folder


def _is_among_scripts(path: str, server: str) -> bool:
    return Path(os.path.abspath(path)).is_relative_to(os.path.abspath(os.path.join(server, "npc")))


def _holds_statements(path: str) -> bool:
    if not os.path.isfile(path):  # a pipe could be read only once
        return False
    try:
        with open(path, "rb") as file:
            return bool(_STATEMENT.search(file.read(_OPENING_BYTES)))
    except OSError:  # which is reported when the file is read as a map
        return False
