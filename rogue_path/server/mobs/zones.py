"""The maps on which no monster teleports: by a mapflag, or on Hercules by one that a zone sets."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property

from rogue_path.formats.athena.libconfig import Setting, salvage_config
from rogue_path.server.checkout import Checkout
from rogue_path.server.layout import Emulator
from rogue_path.server.lists import MapList, listed_scripts
from rogue_path.server.scripts import ScriptLoader
from rogue_path.server.statements import MapFlag

ReadFlags = Callable[[], Iterable[MapFlag]]

_FLAG = "monster_noteleport"
_ZONE_OF_EVERY_MAP = "All"
_ZONES_OF_FLAGS = {"pvp": "PvP", "gvg": "GvG", "cvc": "CvC", "battleground": "Battlegrounds"}


def map_flags(checkout: Checkout) -> list[MapFlag]:
    """Only the scripts that could hold one are loaded, and their code is not read."""
    loader = ScriptLoader(checkout, MapList(checkout, []), lambda *_: None, [])
    for file in listed_scripts(checkout, []):
        if b"\tmapflag\t" in (data := checkout.files.try_binary(file, [])).lower():
            loader.load(file, data)
    return loader.scripts.flags


class NoTeleportMaps:
    """Nothing is read until `name in maps` is first asked."""

    def __init__(self, checkout: Checkout, read_flags: ReadFlags) -> None:
        self._checkout, self._read_flags = checkout, read_flags

    def __contains__(self, name: object) -> bool:
        flags = self._flags_by_map.get(str(name), {})
        return _FLAG in flags or any(map(_forbids_teleports, self._zones_under(flags)))

    @cached_property
    def _flags_by_map(self) -> Mapping[str, Mapping[str, str]]:
        """The last line counts, and `off` clears a flag."""
        by_map: defaultdict[str, dict[str, str]] = defaultdict(dict)
        for flag in self._read_flags():
            by_map[flag.map][flag.name] = flag.value
            if flag.value.lower() == "off":
                del by_map[flag.map][flag.name]
        return by_map

    def _zones_under(self, flags: Mapping[str, str]) -> Iterator[Setting]:
        """With those that they inherit."""
        waiting = [_ZONE_OF_EVERY_MAP, flags.get("zone", "")]
        waiting += [zone for flag, zone in _ZONES_OF_FLAGS.items() if flag in flags]
        unseen = dict(self._zones)
        while waiting:
            if zone := unseen.pop(waiting.pop(), None):
                yield zone
                waiting += _strings(zone, "inherit")

    @cached_property
    def _zones(self) -> dict[str, Setting]:
        files, file = self._checkout.files, f"db/{self._checkout.mode}/map_zone_db.conf"
        if self._checkout.emulator is not Emulator.HERCULES or not files.has(file):
            return {}
        return {str(zone.get("name")): zone for zone in reversed(salvage_config(files, file, []).members_of("zones"))}


def _strings(zone: Setting, key: str) -> list[str]:
    return [str(member.value) for member in zone.members_of(key)]


def _forbids_teleports(zone: Setting) -> bool:
    return _FLAG in map(str.lower, _strings(zone, "mapflags"))
