"""Which scripts a server loads."""

from rogue_path.formats.athena.conf import read_entries
from rogue_path.formats.athena.faults import Fault, Place, Trouble
from rogue_path.formats.athena.files import ServerFiles, plain_path
from rogue_path.formats.athena.libconfig import Setting, salvage_config
from rogue_path.server.checkout import Server
from rogue_path.server.layout import EARLY_HERCULES_SETTINGS, RATHENA_SETTINGS

Listed = dict[str, Place]
"""Each script as a list spells it, and where."""

_LIST_WITHOUT_MODES = "npc/scripts_main.conf"
"""eAthena's."""


def listed_scripts(server: Server, faults: list[Fault]) -> list[str]:
    """Those that can be read, in the order in which the server loads them."""
    files, main = server.files, f"npc/{server.mode}/scripts_main.conf"
    if not files.has(main) and files.has(_LIST_WITHOUT_MODES):
        main = _LIST_WITHOUT_MODES
    if not files.may_follow(main, Place(main, 1), faults):
        return []
    read = _libconfig_list if server.uses_libconfig else _athena_list
    listed = read(files, main, faults)
    return list(dict.fromkeys(plain_path(file) for file in listed if files.may_follow(file, listed[file], faults)))


def _athena_list(files: ServerFiles, main: str, faults: list[Fault]) -> Listed:
    listed: Listed = {}
    for source in (RATHENA_SETTINGS, EARLY_HERCULES_SETTINGS, main):
        for key, file, place in read_entries(files, source, faults):
            if (key, file.lower()) in (("npc", "clear"), ("delnpc", "all")):
                listed.clear()
            elif key == "npc":
                listed.setdefault(file, place)
            elif key == "delnpc":
                listed.pop(file, None)
            elif key.strip() in ("npc", "delnpc", "import"):
                faults.append(Fault(place, Trouble.INDENTED, file))
    return listed


def _libconfig_list(files: ServerFiles, main: str, faults: list[Fault]) -> Listed:
    """A file's removals apply to its own list and to those read before it."""
    listed: Listed = {}
    file, seen = main, set()
    while True:
        seen.add(file)
        settings = salvage_config(files, file, faults)
        listed |= {name: place for name, place in _names(settings, "npc_global_list").items() if name not in listed}
        removed = _names(settings, "npc_removed_list")
        listed = {name: place for name, place in listed.items() if name not in removed and "all" not in removed}
        following = settings.find("import")
        if not following or not isinstance(following.value, str):
            break
        if (file := plain_path(following.value)) in seen:
            faults.append(Fault(following.place, Trouble.RING, following.value))
            break
        if not files.may_follow(following.value, following.place, faults):
            break
    return listed


def _names(settings: Setting, key: str) -> Listed:
    found = settings.find(key)
    members = found.members if found else []
    return {member.value: member.place for member in members if isinstance(member.value, str) and member.value}
