"""The named numbers that a server's scripts may use, as far as its databases and headers give them."""

import re

from rogue_path.formats.athena.files import whole_number
from rogue_path.formats.athena.libconfig import read_config
from rogue_path.server.build import source_text
from rogue_path.server.checkout import Checkout
from rogue_path.server.layout import Emulator

_SPRITE = r"(?m)^\s*(JT_|NPC_RANGE)(\w+)\s*(?:=\s*(-?\d{1,9}))?"
_TEXT_ROW = r"(?m)^(\w+)[ \t,]+(-?\d{1,18}|0x[0-9a-fA-F]{1,16})[ \t]*(?://.*)?\r?$"
"""A row of the older `const.txt`. One with a third column names a parameter of the player, and is no constant."""


def read_constants(checkout: Checkout) -> dict[str, int]:
    """The constants by their names as they are written."""
    files = checkout.files
    constants = _sprites(checkout) if checkout.emulator is Emulator.RATHENA else {}
    if files.has(file := checkout.database("const.yml")):
        from rogue_path.formats.athena.yaml_db import Database, read_body  # A click on Hercules need not load PyYAML.

        for _, entry in read_body(files, Database(file, "CONSTANT_DB"), checkout.mode):
            fields = entry.fields()
            if (value := whole_number(fields.get("Value"))) is not None and fields.get("Parameter") != "true":
                constants[str(fields.get("Name"))] = value
    elif files.has(file := checkout.database("constants.conf")):
        for member in read_config(files, file).members_of("constants_db"):
            given = member.get("Value") if member.members and not member.get("Parameter") else member.value
            if isinstance(given, int):
                constants[str(member.key)] = int(given)
    else:
        rows = re.findall(_TEXT_ROW, files.read_optional(checkout.database("const.txt")).decode("latin-1"))
        constants |= {name: int(written, 16 if "x" in written else 10) for name, written in rows}
    return constants


def _sprites(checkout: Checkout) -> dict[str, int]:
    """rAthena names its NPCs' sprites in an enum, and gives them to scripts without the prefix."""
    enum = source_text(checkout.files, "src/map/npc.h").partition("enum e_job_types")[2].partition("}")[0]
    sprites, number = {}, -1
    for prefix, name, written in re.findall(_SPRITE, enum):
        number = int(written) if written else number + 1
        if prefix == "JT_":
            sprites[name] = number
    return sprites
