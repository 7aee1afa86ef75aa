"""The maps among a client's files, found as the client finds them.

A client opens `NAME.rsw`, and then the `.gat` that it names. Only where a file is missing does it look for a second
name in `resnametable.txt`.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from io import BytesIO
from typing import BinaryIO, NamedTuple

from rogue_path.errors import MapError
from rogue_path.formats.atlas import Atlas, NotedAtlas
from rogue_path.formats.content import Content, ReadOptions
from rogue_path.formats.ragnarok import gat, rsw
from rogue_path.formats.ragnarok.grf import Archive
from rogue_path.formats.reading import Reading

SECOND_NAMES = "resnametable.txt"
ENDINGS = (".gat", ".rsw", SECOND_NAMES)
"""The endings of the files that are read."""


class ClientFile(NamedTuple):
    read: Callable[[], bytes]
    remarks: Callable[[bytes], list[str]] = lambda _: []
    """Gives what the user should be told about the bytes that were read."""


class ClientAtlas(NotedAtlas):
    """A map's name may be in any letter case, and may be written as the name of one of its files."""

    def matching(self, pattern: str) -> list[str]:
        return super().matching(re.sub(r"^data[\\/]|\.(gat|rsw|gnd)$", "", pattern.lower()))


def read(content: Content) -> Atlas:
    return atlas_of(files_in_archive(partial(BytesIO, content.binary)))


def files_in_archive(open_file: Callable[[], BinaryIO]) -> dict[str, ClientFile]:
    archive = Archive(open_file)
    entries = archive.files(tuple(ending.encode() for ending in ENDINGS))
    return {name: ClientFile(partial(archive.read, entry, f"the entry {name}")) for name, entry in entries.items()}


def atlas_of(stored: Mapping[str, ClientFile], faults: Sequence[MapError] = ()) -> Atlas:
    """The maps among the `stored` files of the folder `data`, which are given by their names in lower case."""
    files = dict(stored)
    try:
        leads_to = dict(_second_names(stored[SECOND_NAMES].read())) if SECOND_NAMES in stored else {}
    except MapError as error:  # The maps that have files of their own do not need the table.
        leads_to, faults = {}, [*faults, error]
    leads_to = {name: target for name, target in leads_to.items() if name not in stored}
    while leads_to:
        _follow(leads_to, files)
    names = sorted({name[:-4] for name in files if name.endswith((".gat", ".rsw"))})
    return ClientAtlas({name: partial(_open_map, files, name) for name in names if _is_a_map(files, name)}, faults)


def as_text(data: bytes, encoding: str) -> str:
    """Decode a client's list. It is in this `encoding`, unless Notepad has saved it with a byte order mark."""
    marks = {b"\xff\xfe": "utf-16", b"\xfe\xff": "utf-16", b"\xef\xbb": "utf-8-sig"}
    return data.decode(marks.get(data[:2], encoding), "replace").replace("\r", "\n")


def _is_a_map(files: Mapping[str, ClientFile], name: str) -> bool:
    """Whether a `.gat` goes with the name. An `.rsw` that cannot be read counts, so that opening it reports that."""
    try:
        return f"{name}.gat" in files or rsw.gat_name(files[f"{name}.rsw"].read()) in files
    except MapError:
        return True


def _open_map(files: Mapping[str, ClientFile], name: str) -> Reading:
    world, remarks, own = b"", [], f"{name}.gat"
    try:
        world = files[f"{name}.rsw"].read() if f"{name}.rsw" in files else b""
    except MapError as error:
        if own not in files:
            raise
        remarks.append(f"read from {own} without its water, since {error.problem}")
    if (named := rsw.gat_name(world) or own) not in files:
        remarks.append(f"read from {own}, since {name}.rsw names {named}, which is missing")
    cells = files.get(named) or files[own]
    content = Content(data := cells.read(), ReadOptions())
    if not content.binary.startswith(b"GRAT"):
        raise MapError("its .gat does not begin with GRAT; it is damaged, or locked by a private server's own scheme")
    return Reading(rsw.with_water(gat.read(content), content.binary, world), (*cells.remarks(data), *remarks))


def _second_names(table: bytes) -> Iterator[tuple[str, str]]:
    """The rows `a#b#` that give a map's file a second name. Real tables name many a file as itself."""
    for line in as_text(table, "cp949").lower().split("\n"):
        name, _, rest = line.partition("#")
        name, target = name.strip(), rest.partition("#")[0].strip()
        if name.endswith((".gat", ".rsw")) and name[-4:] == target[-4:] and name != target and name[:2] != "//":
            yield name, target


def _follow(leads_to: dict[str, str], files: dict[str, ClientFile]) -> None:
    """Take one chain of names out of `leads_to`, and give each the file at its end, if there is one."""
    first, name = leads_to.popitem()
    chain = [first]
    while name in leads_to:
        chain.append(name)
        name = leads_to.pop(name)
    if file := ClientFile(partial(_refuse_ring, name)) if name in chain else files.get(name):
        files.update(dict.fromkeys(chain, file))


def _refuse_ring(name: str) -> bytes:
    raise MapError(f"the second names in {SECOND_NAMES} go round in a ring through {name}; remove one of those rows")
