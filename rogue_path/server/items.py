"""The scripts of a server's items.

The databases hold many megabytes, and parsing them would take longer than all the rest of an audit. So the scripts
are picked out of their text, and only those that hold a string, since no other can name a map.
"""

import re
from collections.abc import Iterator

from rogue_path.account import Reason
from rogue_path.formats.athena.faults import Place, fault_of_wide_text
from rogue_path.formats.athena.script import Code
from rogue_path.server.checkout import Checkout
from rogue_path.server.layout import Emulator
from rogue_path.wording import phrase

ITEMS_IN_SQL = Reason("items_in_sql", lambda _: phrase("The server keeps its items in SQL, so they were not checked"))

# Each pattern's groups are an item's id, the key of a script, and its code.
_IN_YAML = rb"(?x) \n[ -]++ (?: Id:\ *+(\d++) | (\w*Script): ([^\n]*+ (?:\n(?:\ {5,}[^\n]*+|\ *+\r?(?=\n)))*+) )"
# Each alternative begins with a plain character, so that the search can skip from one such character to the next.
# The letters before `Script`, as in `OnEquipScript`, stand for the key.
_IN_LIBCONFIG = rb"""(?xs) /(?:/[^\n]*+ | \*.*?(?:\*/|\Z)) | I(?<!\wI)d\s*+[:=]\s*+(\d++)
    | S(?:(?<=(\w{7})S))?cript\s*+[:=]\s*+<"((?:[^"]++|"(?!>))*+)"""
_IN_ROWS = rb"(?m)^(\d++),[^{\n]*+()([^\n]*+)"


def item_scripts(checkout: Checkout) -> list[Code]:
    """A later file's script for an item replaces an earlier file's."""
    scripts: dict[tuple[bytes, bytes], Code] = {}
    for file, data, pattern in _databases(checkout):
        item, line, counted_to = b"", 1, 0
        for found in re.finditer(pattern, data):
            number, key, code = found.groups()
            item = number or item
            if code is not None and b'"' in code:
                line, counted_to = line + data.count(b"\n", counted_to, found.start(3)), found.start(3)
                scripts[item, key] = Code(Place(file, line), code)
            elif code is not None:
                scripts.pop((item, key), None)
    return list(scripts.values())


def _databases(checkout: Checkout) -> Iterator[tuple[str, bytes, bytes]]:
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
            names, pattern = [f"{mode}/item_db.txt", "item_db.txt", "item_db2.txt", "import/item_db.txt"], _IN_ROWS
        for file in map(in_folder, names):
            if fault := fault_of_wide_text(data := files.read_optional(file), file):
                files.note(fault)
            yield file, data, pattern
