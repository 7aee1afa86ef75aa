"""Which scripts a server loads."""

from collections.abc import Iterable, Iterator

from rogue_path.formats.athena.conf import ConfLine, read_conf
from rogue_path.formats.athena.faults import Fault, Loss, Place
from rogue_path.formats.athena.files import Import, ServerFiles, plain_path
from rogue_path.formats.athena.libconfig import Setting, read_with_imports
from rogue_path.server.checkout import Checkout
from rogue_path.server.map_list import lines_with, names_in, note_empty_list
from rogue_path.wording import phrase

_Listed = dict[str, Place]
"""Each script as a list spells it, and where."""

_KEYS = ("npc", "delnpc")


def listed_scripts(checkout: Checkout) -> list[str]:
    """The scripts that are listed and can be read, in the order in which the server loads them."""
    files, main = checkout.files, f"npc/{checkout.mode}/scripts_main.conf"
    main = files.first_of(main, "npc/scripts_main.conf") or main  # eAthena has no folders for modes.
    with files.watching() as faults:
        if not files.has(main):
            files.may_follow(Import(main, Place(main, 1)))
        if checkout.configuration.uses_libconfig:
            listed = _libconfig_list(read_with_imports(files, main))
        else:
            lines = [*checkout.configuration.map_server.lines, *_checked_lines(files, main)]
            listed = _athena_list(lines_with(files, lines, *_KEYS))
    if not listed and not any(fault.hides_others for fault in faults):
        note_empty_list(files, main, phrase("this list loads no script"))
    there = (file for file, place in listed.items() if files.may_follow(Import(file, place)))
    return list(dict.fromkeys(map(plain_path, there)))


def _checked_lines(files: ServerFiles, main: str) -> Iterator[ConfLine]:
    for line in read_conf(files, main):
        if line.key.strip() in (*_KEYS, "import"):
            yield line
        elif line.value.endswith((".txt", ".conf")):
            words = phrase("this line's key is not npc, delnpc or import; the server ignores it")
            files.note(Fault(line.place, Loss.LINE, words, line.value))


def _athena_list(lines: Iterable[ConfLine]) -> _Listed:
    listed: _Listed = {}
    for key, name, place in lines:
        if (key, name.lower()) in (("npc", "clear"), ("delnpc", "all")):
            listed.clear()
        elif key == "npc":
            listed.setdefault(name, place)
        else:
            listed.pop(name, None)
    return listed


def _libconfig_list(roots: Iterable[Setting]) -> _Listed:
    """A file's removals apply to its own list and to those read before it."""
    listed: _Listed = {}
    for root in roots:
        for name, place in names_in(root, "npc_global_list"):
            listed.setdefault(name, place)
        removed = dict(names_in(root, "npc_removed_list"))
        listed = {name: place for name, place in listed.items() if name not in removed and "all" not in removed}
    return listed
