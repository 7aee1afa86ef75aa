"""The flags that a map has once the server has started, and the names of flags that a server knows."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property

from rogue_path.formats.athena.libconfig import Setting, read_config
from rogue_path.server.build import source_text
from rogue_path.server.checkout import Checkout
from rogue_path.server.layout import Emulator
from rogue_path.server.statements import MapFlag

ReadFlags = Callable[[], Iterable[MapFlag]]

_ZONES_OF_FLAGS = {"pvp": "PvP", "gvg": "GvG", "cvc": "CvC", "battleground": "Battlegrounds"}
_SHARED_NAMES = """allowks autotrade battleground bexp clouds clouds2 fireworks fog guildlock gvg gvg_castle gvg_dungeon
    gvg_noparty jexp leaves loadevent monster_noteleport nightenabled nobaseexp nobranch nocashshop nochat nocommand
    nodrop noexp noexppenalty noicewall nojobexp noloot nomapchannelautojoin nomemo nomobloot nomvploot nopenalty
    noreturn nosave noskill noteleport notomb notrade novending nowarp nowarpto nozenypenalty partylock pvp
    pvp_nightmaredrop pvp_nocalcrank pvp_noguild pvp_noparty reset sakura snow specialpopup town """
_STOCK_NAMES = {
    Emulator.RATHENA: _SHARED_NAMES
    + """forcemineffect gvg_te gvg_te_castle hidemobhpbar invincible_time nobank nobuyingstore nocostume nodynamicnpc
    nogo noitemconsumption nolockon nomacrochecker nopetcapture norenewaldroppenalty norenewalexppenalty norodex
    nosunmoonstarmiracle nousecart privateairship_destination privateairship_source rain restricted skill_damage
    skill_duration""",
    Emulator.HERCULES: _SHARED_NAMES
    + """adjust_skill_damage adjust_unit_duration cvc invincible_time_inc long_damage_rate magic_damage_rate
    misc_damage_rate noautoloot nogstorage noknockback nopet nosendmail nostorage noviewid pairship_endable
    pairship_startable short_damage_rate src4instance weapon_damage_rate zone""",
}


class MapsWithFlag:
    """The maps that have a flag, by a line of their own or on Hercules by their zone.

    Nothing is read until `name in maps` is first asked.
    """

    def __init__(self, checkout: Checkout, read_flags: ReadFlags, flag: str) -> None:
        self._checkout, self._read_flags, self._flag = checkout, read_flags, flag

    def __contains__(self, name: object) -> bool:
        """A map is in one zone at a time. A line that puts it in another undoes what the earlier zone had set."""
        first_zone: str | None = "PK Mode" if self._checkout.battle_settings["pk_mode"] else "Normal"
        by_line, by_zone = False, None
        for line in self._lines_by_map.get(str(name), ()):
            is_on, zone = line.value.lower() != "off", _ZONES_OF_FLAGS.get(line.name)
            if line.name == self._flag:
                by_line, by_zone = is_on, None
            elif line.name == "pvp" and not is_on:
                first_zone = "Normal"
            elif (zone := line.value if line.name == "zone" else zone if is_on else None) in self._zones:
                first_zone, by_zone = None, self._set_by(zone)
        by_zone = self._set_by(first_zone) if first_zone else by_zone  # The first zone is applied after the scripts.
        return by_line if by_zone is None else by_zone

    def _set_by(self, zone: str | None) -> bool | None:
        """Whether a zone turns the flag on or off, if it does either. Its own word beats those that it inherits."""
        waiting, unseen = [zone, "All"], dict(self._zones)
        while waiting:
            if found := unseen.pop(waiting.pop(0) or "", None):
                for line in found.members_of("mapflags"):
                    flag, _, value = str(line.value).lower().partition("\t")
                    if flag == self._flag:
                        return value != "off"
                waiting[:0] = [str(each.value) for each in found.members_of("inherit")]
        return None

    @cached_property
    def _lines_by_map(self) -> dict[str, list[MapFlag]]:
        by_map = defaultdict(list)
        for flag in self._read_flags():
            by_map[flag.map].append(flag)
        return by_map

    @cached_property
    def _zones(self) -> dict[str, Setting]:
        return read_zones(self._checkout)


def read_zones(checkout: Checkout) -> dict[str, Setting]:
    file = checkout.database(f"{checkout.mode}/map_zone_db.conf")
    if checkout.emulator is not Emulator.HERCULES or not checkout.files.has(file):
        return {}
    return {str(zone.get("name")): zone for zone in reversed(read_config(checkout.files, file).members_of("zones"))}


def stock_flag_names(emulator: Emulator) -> list[str]:
    return _STOCK_NAMES[emulator].split()


def unknown_flags(checkout: Checkout, flags: Iterable[MapFlag]) -> Iterator[MapFlag]:
    """The lines whose flag neither the stock emulator nor this checkout's own source knows."""
    stock = set(stock_flag_names(checkout.emulator))
    if others := [flag for flag in flags if flag.name not in stock]:
        parser, constants = (source_text(checkout.files, f"src/map/{file}") for file in ("npc.c", "script_constants.h"))
        constants += checkout.files.read_optional(checkout.database("import/const.yml")).decode("latin-1")
        own = re.findall(r'w3\s*,\s*"(\w+)"', parser.lower()) + re.findall(r"\bmf_(\w+)", constants.lower())
        yield from (flag for flag in others if flag.name not in own)


def has_plugins(checkout: Checkout) -> bool:
    """Whether Hercules loads any plugin. One may add map flags."""
    file = "conf/plugins.conf"
    return checkout.files.has(file) and bool(read_config(checkout.files, file).members_of("plugins_list"))
