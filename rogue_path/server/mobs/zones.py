"""The maps on which no monster teleports: by a mapflag, or on Hercules by one that a zone sets."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property

from rogue_path.formats.athena.libconfig import Setting, salvage_config
from rogue_path.server.checkout import Server
from rogue_path.server.layout import Emulator
from rogue_path.server.map_flags import flags_in_force, map_flags
from rogue_path.server.script_lists import listed_scripts
from rogue_path.server.scripts import ScriptReader
from rogue_path.server.statements import MapFlag

FlagsOf = Callable[[str], Mapping[str, str]]
"""Gives the mapflags in force on a map."""

_FLAG = "monster_noteleport"
_ZONE_OF_EVERY_MAP = "All"
_ZONES_OF_FLAGS = {"pvp": "PvP", "gvg": "GvG", "cvc": "CvC", "battleground": "Battlegrounds"}


def flags_among(flags: Sequence[MapFlag], name: str) -> Mapping[str, str]:
    return flags_in_force(flag for flag in flags if flag.map == name)


class FlagReader:
    """A `FlagsOf`. For the first map it reads only that map's scripts, and for any more it reads all, once."""

    def __init__(self, server: Server) -> None:
        self._server, self._is_first = server, True

    def __call__(self, name: str) -> Mapping[str, str]:
        was_first, self._is_first = self._is_first, False
        return map_flags(self._server, name) if was_first else flags_among(self._all_flags, name)

    @cached_property
    def _all_flags(self) -> Sequence[MapFlag]:
        reader = ScriptReader(self._server, [])
        for file in listed_scripts(self._server, []):
            reader.read(file)
        return reader.scripts.flags


class NoTeleportMaps:
    """`name in maps` reads only what it takes to answer for that map."""

    def __init__(self, server: Server, flags_of: FlagsOf) -> None:
        self._server, self._flags_of = server, flags_of
        self._answers: dict[str, bool] = {}

    def __contains__(self, name: object) -> bool:
        if not isinstance(name, str):
            return False
        if name not in self._answers:
            flags = self._flags_of(name)
            self._answers[name] = _FLAG in flags or any(map(_forbids_teleports, self._zones_under(flags)))
        return self._answers[name]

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
        files, file = self._server.files, f"db/{self._server.mode}/map_zone_db.conf"
        if self._server.emulator is not Emulator.HERCULES or not files.has(file):
            return {}
        zones = salvage_config(files, file, []).find("zones")
        return {str(zone.get("name")): zone for zone in reversed(zones.members)} if zones else {}


def _strings(zone: Setting, key: str) -> list[str]:
    found = zone.find(key)
    return [str(member.value) for member in found.members] if found else []


def _forbids_teleports(zone: Setting) -> bool:
    return _FLAG in map(str.lower, _strings(zone, "mapflags"))
