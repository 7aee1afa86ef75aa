"""The flags that a server's scripts put on a map."""

from collections.abc import Iterable

from rogue_path.server.checkout import Server
from rogue_path.server.script_lists import listed_scripts
from rogue_path.server.scripts import ScriptReader
from rogue_path.server.statements import MapFlag


def map_flags(server: Server, name: str) -> dict[str, str]:
    """As `flags_in_force` gives them. Only the scripts that could hold one are parsed."""
    reader = ScriptReader(server, [])
    written = name.encode(errors="surrogateescape")
    for file in listed_scripts(server, []):
        data = server.files.try_binary(file, [])
        if written in data and b"\tmapflag\t" in data.lower():
            reader.read(file)
    return flags_in_force(flag for flag in reader.scripts.flags if flag.map == name)


def flags_in_force(flags: Iterable[MapFlag]) -> dict[str, str]:
    """The value of each of one map's flags, by its name in lower case. The last line counts, and `off` clears it."""
    values = {flag.name: flag.value for flag in flags}
    return {name: value for name, value in values.items() if value.lower() != "off"}
