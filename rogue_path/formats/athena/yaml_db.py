"""rAthena's YAML databases: the entries of a file's `Body`, then those of the files that its `Footer` imports."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

import yaml

from rogue_path.errors import MapError
from rogue_path.formats.athena.files import Fault, Import, Place, ServerFiles, as_text, damaged, refused, whole_number

_MODE_WORDS = {"re": "Renewal", "pre-re": "Prerenewal"}
_DEEPEST = 32
# Names are in mixed encodings, which the server's parser lets through and this one would not.
_REFUSED = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff\ufffe\uffff]")


class Node(NamedTuple):
    """A sequence, or a mapping with its keys and values in turn. Scalars stay text, so `08` is not a number."""

    items: list[str | Node]
    line: int

    def fields(self) -> dict[str, str | Node]:
        """Of repeated keys the first counts, as it does for the server."""
        pairs = zip(self.items[::2], self.items[1::2], strict=False)
        return {key: value for key, value in reversed(list(pairs)) if isinstance(key, str)}

    def child(self, key: str) -> Node:
        found = self.fields().get(key)
        return found if isinstance(found, Node) else Node([], self.line)

    def children(self) -> list[Node]:
        return [item for item in self.items if isinstance(item, Node)]


class Database(NamedTuple):
    """Its first file, and what the `Header` of each must say."""

    file: str
    type: str
    versions: range = range(1, 100)


def read_body(files: ServerFiles, database: Database, mode: str, faults: list[Fault]) -> list[tuple[Place, Node]]:
    """A file with another header is dropped with its imports. One that says `Clear` drops the entries before it."""

    def own_root(file: str) -> Iterator[tuple[str, Node] | Import]:
        root = _parsed(file, files.try_binary(file, faults), faults)
        if root and _has_header(root, file, database, faults):
            yield file, root
            yield from _imports(root, file, mode)

    entries: list[tuple[Place, Node]] = []
    for file, root in files.with_imports(database.file, own_root, faults):
        if str(root.child("Header").fields().get("Clear")).lower() == "true":
            entries.clear()
        entries += [(Place(file, entry.line), entry) for entry in root.child("Body").children()]
    return entries


def unparsed_files(files: ServerFiles, first: str, mode: str, faults: list[Fault]) -> Iterator[tuple[str, bytes]]:
    """A database's files with their contents, of which only the `Footer` is parsed."""

    def own_data(file: str) -> Iterator[tuple[str, bytes] | Import]:
        yield file, (data := files.try_binary(file, faults))
        above, key, footer = data.rpartition(b"\nFooter:")
        if key and (root := _parsed(file, b"\n" * above.count(b"\n") + key + footer, faults)):
            yield from _imports(root, file, mode)

    return files.with_imports(first, own_data, faults)


def _has_header(root: Node, file: str, database: Database, faults: list[Fault]) -> bool:
    header, versions = root.child("Header"), database.versions
    fields = header.fields()
    if fields.get("Type") == database.type and whole_number(fields.get("Version")) in versions:
        return True
    problem = f"its Header needs Type: {database.type} and a Version from {versions[0]} to {versions[-1]}"
    faults.append(refused(Place(file, header.line), file, problem))
    return False


def _imports(root: Node, file: str, mode: str) -> Iterator[Import]:
    for entry in root.child("Footer").child("Imports").children():
        fields = entry.fields()
        is_wanted = fields.get("Mode", _MODE_WORDS[mode]) == _MODE_WORDS[mode] and "Generator" not in fields
        if is_wanted and isinstance(path := fields.get("Path"), str):
            yield Import(path, Place(file, entry.line))


def _parsed(file: str, data: bytes, faults: list[Fault]) -> Node | None:
    """None for a file that is not sound to its end."""
    documents = Node([], 1)
    try:
        _build(_REFUSED.sub("_", as_text(data)), documents)
        return next(iter(documents.children()), documents)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        faults.append(damaged(Place(file, line), file, f"YAML: {error.problem}"))
    except MapError as error:
        faults.append(damaged(Place(file, error.line or 1), file, error.problem))
    return None


def _build(text: str, documents: Node) -> None:
    """From the parser's events: its own loader takes twice as long, keeps no lines, and overflows on deep nesting."""
    parser = getattr(yaml, "CBaseLoader", yaml.BaseLoader)(text)
    items = documents.items
    outer: list[list[str | Node]] = []
    for event in iter(parser.get_event, None):
        if type(event) is yaml.ScalarEvent:
            items.append(event.value)
        elif isinstance(event, yaml.CollectionStartEvent):
            node = Node([], event.start_mark.line + 1 if event.start_mark else 1)
            if len(outer) == _DEEPEST:
                raise MapError("YAML: this is nested too deeply", node.line)
            items.append(node)
            outer.append(items)
            items = node.items
        elif isinstance(event, yaml.CollectionEndEvent):
            items = outer.pop()
        elif isinstance(event, yaml.AliasEvent):
            items.append("")
