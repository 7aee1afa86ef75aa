"""rAthena's settings files: a `key: value` a line, and `import:` to read another file in that place."""

from collections.abc import Iterator
from typing import NamedTuple

from rogue_path.formats.athena.faults import Fault, Place, Trouble
from rogue_path.formats.athena.files import MOST_IMPORTS, ServerFiles, as_lines, plain_path


class Entry(NamedTuple):
    key: str
    """In lower case. Blanks round it stay, since the server takes them for part of the key."""
    value: str
    place: Place


def read_entries(files: ServerFiles, file: str, faults: list[Fault]) -> Iterator[Entry]:
    """In the order in which the server meets them. An import that cannot be followed is added to `faults`."""
    if not files.has(file):
        return
    reading = {file: _own_entries(files, file, faults)}
    imports = 0
    while reading:
        entry = next(reading[next(reversed(reading))], None)
        if entry is None:
            reading.popitem()
        elif entry.key != "import":
            yield entry
        elif (imported := plain_path(entry.value)) in reading or imports >= MOST_IMPORTS:
            faults.append(Fault(entry.place, Trouble.RING, entry.value))
        elif files.may_follow(entry.value, entry.place, faults):
            imports += 1
            reading[imported] = _own_entries(files, imported, faults)


def _own_entries(files: ServerFiles, file: str, faults: list[Fault]) -> Iterator[Entry]:
    for number, line in enumerate(as_lines(files.try_binary(file, faults), file, faults).split("\n"), 1):
        if line.startswith("//"):
            continue
        key, _, rest = line.partition(":")
        if value := rest.partition("//")[0].strip():
            yield Entry(key.lower(), value, Place(file, number))
