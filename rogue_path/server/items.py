"""The scripts of a server's items.

The databases hold many megabytes, and parsing them would take longer than all the rest of an audit. So the scripts
are picked out of their text, and only those that hold a string, since no other can name a map.
"""

import re
from collections.abc import Iterator

from rogue_path.account import Reason
from rogue_path.formats.athena.faults import Place
from rogue_path.formats.athena.script import Code
from rogue_path.server.checkout import Checkout
from rogue_path.server.layout import Emulator
from rogue_path.wording import phrase

ITEMS_IN_SQL = Reason("items_in_sql", lambda _: phrase("The server keeps its items in SQL, so they were not checked"))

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


def item_scripts(checkout: Checkout, faults: object = None) -> list[Code]:
    """The scripts that hold a string. A later file's script for an item replaces an earlier file's."""
    scripts: dict[tuple[bytes, bytes], Code] = {}
    for file, data, pattern in item_databases(checkout):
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


def item_databases(checkout: Checkout) -> Iterator[tuple[str, bytes, re.Pattern[bytes]]]:
    """Each file of items with its contents, and the pattern that finds the ids and scripts in it."""
    files, mode, in_folder = checkout.files, checkout.mode, checkout.database
    if place := checkout.configuration.sql_setting("item_db"):
        files.account.enter(ITEMS_IN_SQL, *place, "item_db")
    elif checkout.emulator is Emulator.RATHENA and files.has(in_folder("item_db.yml")):
        from rogue_path.formats.athena.yaml_db import unparsed_files  # Hercules' items need not load PyYAML.

        for file, data in unparsed_files(files, in_folder("item_db.yml"), mode):
            yield file, data, _IN_YAML
    else:
        names, pattern = [f"{mode}/item_db.conf", "item_db2.conf"], _IN_LIBCONFIG
        if not files.first_of(*map(in_folder, names)):
            names, pattern = [f"{mode}/item_db.txt", "item_db.txt", "item_db2.txt", "import/item_db.txt"], _IN_TEXT
        for file in map(in_folder, names):
            yield file, files.read_optional(file), pattern
