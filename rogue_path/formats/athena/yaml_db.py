"""rAthena's YAML databases: the entries of a file's `Body`, then those of the files that its `Footer` imports."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

import yaml

from rogue_path.errors import MapError
from rogue_path.formats.athena.faults import Place, damaged, fault_of_wide_text, refused
from rogue_path.formats.athena.files import Import, ServerFiles, as_text, whole_number

_MODE_WORDS = {"re": "Renewal", "pre-re": "Prerenewal"}
_DEEPEST = 32
_MOST_BRACKETS = 2000
"""libyaml takes quadratic time over nested brackets, and only the slower parse stops at `_DEEPEST`."""
# Names are in mixed encodings, which the server's parser lets through and this one would not.
_REFUSED = "[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff\ufffe\uffff]"
_KEYS_OF_EVERY_FILE = ("Header", "Type", "Version", "Clear", "Body", "Footer", "Imports", "Path", "Mode", "Generator")


class Collection(NamedTuple):
    """A sequence, or a mapping with its keys and values in turn. Scalars stay text, so `08` is not a number."""

    items: list[str | Collection]
    line: int

    def fields(self) -> dict[str, str | Collection]:
        """A mapping's values by their keys. Of repeated keys the first counts, as it does for the server."""
        pairs = zip(self.items[::2], self.items[1::2], strict=False)
        return {key: value for key, value in reversed(list(pairs)) if isinstance(key, str)}

    def child(self, key: str) -> Collection:
        found = self.fields().get(key)
        return found if isinstance(found, Collection) else Collection([], self.line)

    def children(self) -> list[Collection]:
        return [item for item in self.items if isinstance(item, Collection)]


class Database(NamedTuple):
    """A database's first file, and what the `Header` of each of its files must say."""

    file: str
    type: str
    versions: range = range(1, 100)
    wanted_keys: tuple[str, ...] = ()
    """If there are any, other keys may be missing from the entries. That makes a large database quick to read."""


def read_body(files: ServerFiles, database: Database, mode: str) -> list[tuple[Place, Collection]]:
    """A file with another header is dropped with its imports. One that says `Clear` drops the entries before it."""

    def own_root(file: str) -> Iterator[tuple[str, Collection] | Import]:
        root = _parsed(files, file, _read(files, file), database.wanted_keys)
        if root and _has_header(files, root, file, database):
            yield file, root
            yield from _imports(root, file, mode)

    entries: list[tuple[Place, Collection]] = []
    for file, root in files.with_imports(database.file, own_root):
        if str(root.child("Header").fields().get("Clear")).lower() == "true":
            entries.clear()
        entries += [(Place(file, entry.line), entry) for entry in root.child("Body").children()]
    return entries


def unparsed_files(files: ServerFiles, first: str, mode: str) -> Iterator[tuple[str, bytes]]:
    """A database's files with their contents, of which only the `Footer` is parsed."""

    def own_data(file: str) -> Iterator[tuple[str, bytes] | Import]:
        yield file, (data := _read(files, file) or b"")
        footer = data.rfind(b"\nFooter:")
        if footer >= 0 and (root := _parsed(files, file, b"\n" * data.count(b"\n", 0, footer) + data[footer:])):
            yield from _imports(root, file, mode)

    return files.with_imports(first, own_data)


def _read(files: ServerFiles, file: str) -> bytes | None:
    data = files.read(file)
    if fault := fault_of_wide_text(data, file):
        files.note(fault)
    return None if fault else data


def _has_header(files: ServerFiles, root: Collection, file: str, database: Database) -> bool:
    header, versions = root.child("Header"), database.versions
    fields = header.fields()
    if fields.get("Type") == database.type and whole_number(fields.get("Version")) in versions:
        return True
    problem = f"its Header needs Type: {database.type} and a Version from {versions[0]} to {versions[-1]}"
    files.note(refused(Place(file, header.line), file, problem))
    return False


def _imports(root: Collection, file: str, mode: str) -> Iterator[Import]:
    for entry in root.child("Footer").child("Imports").children():
        fields = entry.fields()
        is_wanted = fields.get("Mode", _MODE_WORDS[mode]) == _MODE_WORDS[mode] and "Generator" not in fields
        if is_wanted and isinstance(path := fields.get("Path"), str):
            yield Import(path, Place(file, entry.line))


def _parsed(files: ServerFiles, file: str, data: bytes | None, wanted_keys: tuple[str, ...] = ()) -> Collection | None:
    """The file's first document. If the file is not sound to its end, that is noted and there is none."""
    if data is None:
        return None
    text = re.sub(_REFUSED, "_", as_text(data, files.encoding))
    try:
        return (_abridged_document(text, wanted_keys) if wanted_keys else None) or _document(text)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        files.note(damaged(Place(file, line), file, f"YAML: {error.problem}"))
    except MapError as error:
        files.note(damaged(Place(file, error.line or 1), file, error.problem))
    return None


def _abridged_document(text: str, wanted_keys: tuple[str, ...]) -> Collection | None:
    """The document without most of its unwanted keys, or None where that shortcut does not apply.

    Making Python objects takes nine tenths of a parse. So libyaml checks the whole text without making any, and
    each unwanted key is then blanked with the deeper lines below it. Lines with a bracket, comma or quote stay, since
    they may belong to a value that spans lines.
    """
    if not yaml.__with_libyaml__ or text.count("[") + text.count("{") > _MOST_BRACKETS:
        return None
    wanted = "|".join((*wanted_keys, *_KEYS_OF_EVERY_FILE))
    unwanted_key = rf"""(?!(?i:{wanted}):)\w++:[^\n\[\]{{}},"']*+(?:\n\1[ -][^\n]*+|\n#[^\n]*+)*+(?=\n)"""
    abridged = re.sub(rf"\n( ++){unwanted_key}(?:\n\1{unwanted_key})*+", lambda run: "\n" * run[0].count("\n"), text)
    with suppress(yaml.YAMLError, MapError):  # The caller then parses the whole text, and finds its first fault.
        yaml.CBaseLoader(text).raw_parse()
        return _document(abridged)
    return None


def _document(text: str) -> Collection:
    """Build from the parser's events, since its own loader is half as fast, keeps no lines, and overflows its stack."""
    parser = getattr(yaml, "CBaseLoader", yaml.BaseLoader)(text)
    documents = Collection([], 1)
    items = documents.items
    outer: list[list[str | Collection]] = []
    for event in iter(parser.get_event, None):
        if type(event) is yaml.ScalarEvent:
            items.append(event.value)
        elif isinstance(event, yaml.CollectionStartEvent):
            opened = Collection([], event.start_mark.line + 1 if event.start_mark else 1)
            if len(outer) == _DEEPEST:
                raise MapError("YAML: this is nested too deeply", opened.line)
            items.append(opened)
            outer.append(items)
            items = opened.items
        elif isinstance(event, yaml.CollectionEndEvent):
            items = outer.pop()
        elif isinstance(event, yaml.AliasEvent):
            items.append("")
    return next(iter(documents.children()), documents)
