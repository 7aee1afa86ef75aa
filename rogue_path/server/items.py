"""The scripts of a server's items.

The databases hold many megabytes, and parsing them would take longer than all the rest of an audit. So the scripts
are picked out of their text, and only those that hold a string, since no other can name a map.
"""

import re
from collections.abc import Iterator

from rogue_path.formats.athena import yaml_db
from rogue_path.formats.athena.files import Fault, Place
from rogue_path.formats.athena.script import Code
from rogue_path.server.checkout import Checkout
from rogue_path.server.layout import Emulator

_IN_YAML = re.compile(
    rb"""\n[ -]++
    (?: Id:\ *+(?P<id>\d++) | (?P<key>\w*Script): (?P<code>[^\n]*+ (?:\n(?:\ {5,}[^\n]*+|\ *+\r?(?=\n)))*+) )""",
    re.VERBOSE,
)
_IN_LIBCONFIG = re.compile(
    rb"""/(?:/[^\n]*+ | \*.*?(?:\*/|\Z)) | \bId\s*+[:=]\s*+(?P<id>\d++)
    | \b(?P<key>\w*Script)\s*+[:=]\s*+<"(?P<code>.*?)(?:">|\Z)""",
    re.VERBOSE | re.DOTALL,
)
_IN_TEXT = re.compile(rb"^(?P<id>\d++),[^{\n]*+(?P<key>)(?P<code>[^\n]*+)", re.MULTILINE)


def item_scripts(checkout: Checkout, faults: list[Fault]) -> list[Code]:
    """A later file's script for an item takes the place of an earlier one's."""
    scripts: dict[tuple[bytes, bytes], Code] = {}
    for file, data, pattern in _databases(checkout, faults):
        item, line, counted_to = b"", 1, 0
        for found in pattern.finditer(data):
            item = found["id"] or item
            if found["code"] is None:
                continue
            scripts.pop((item, found["key"]), None)
            if b'"' in found["code"]:
                line, counted_to = line + data.count(b"\n", counted_to, found.start("code")), found.start("code")
                scripts[item, found["key"]] = Code(Place(file, line), found["code"])
    return list(scripts.values())


def _databases(checkout: Checkout, faults: list[Fault]) -> Iterator[tuple[str, bytes, re.Pattern[bytes]]]:
    files, mode = checkout.files, checkout.mode
    if checkout.emulator is Emulator.RATHENA and files.has("db/item_db.yml"):
        for file, data in yaml_db.unparsed_files(files, "db/item_db.yml", mode, faults):
            yield file, data, _IN_YAML
        return
    if files.has(f"db/{mode}/item_db.conf") or files.has("db/item_db2.conf"):
        names, pattern = [f"db/{mode}/item_db.conf", "db/item_db2.conf"], _IN_LIBCONFIG
    else:
        names, pattern = (
            [f"db/{mode}/item_db.txt", "db/item_db.txt", "db/item_db2.txt", "db/import/item_db.txt"],
            _IN_TEXT,
        )
    for file in names:
        yield file, files.optional_binary(file, faults), pattern
