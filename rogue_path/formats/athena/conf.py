"""rAthena's settings files: a `key: value` a line, and `import:` to read another file in that place."""

from collections.abc import Iterator
from typing import NamedTuple

from rogue_path.formats.athena.files import Fault, Import, Place, ServerFiles, as_text, fault_of_line_ends


class Entry(NamedTuple):
    key: str
    """In lower case. Blanks round it stay, since the server takes them for part of the key."""
    value: str
    place: Place


def read_entries(files: ServerFiles, first: str, faults: list[Fault]) -> Iterator[Entry]:
    """In the order in which the server meets them. There are none if the file is absent."""

    def own_entries(file: str) -> Iterator[Entry | Import]:
        data = files.try_binary(file, faults)
        if fault := fault_of_line_ends(data, file):
            faults.append(fault)
            data = data.replace(b"\r", b"\n")
        for number, line in enumerate(as_text(data).split("\n"), 1):
            key, _, rest = line.partition(":")
            if not line.startswith("//") and (value := rest.partition("//")[0].strip()):
                place = Place(file, number)
                yield Import(value, place) if key.lower() == "import" else Entry(key.lower(), value, place)

    return files.with_imports(first, own_entries, faults) if files.has(first) else iter(())
