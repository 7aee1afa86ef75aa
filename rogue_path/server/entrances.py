"""The places that a server's settings, databases and source send players to."""

import re
from collections import defaultdict
from collections.abc import Iterator

from rogue_path.account import Reason
from rogue_path.formats.athena.conf import read_conf, switch_value, up_to_tab, whole_rest
from rogue_path.formats.athena.faults import Place
from rogue_path.formats.athena.files import whole_number
from rogue_path.formats.athena.libconfig import read_config, read_with_imports
from rogue_path.formats.athena.yaml_db import Collection, Database, read_body
from rogue_path.server.build import lines_built, source_file, source_text
from rogue_path.server.checkout import Checkout
from rogue_path.server.layout import Emulator, Mode, map_name
from rogue_path.server.statements import Arrival, MapFlag, Mention, Npc
from rogue_path.wording import phrase

NO_START_POINT = Reason(
    "no_start_point", lambda _: phrase("The settings give no start point, so it is not known where players can get to")
)

_PLACE = re.compile(r"\s*([^,:]+),\s*(-?\d{1,9}),\s*(-?\d{1,9})", re.ASCII)
_GO_PLACE = re.compile(r'\s*\{\s*(?:(MAP_\w+)|"(\w[^"]*)")\s*,\s*(\d{1,9})\s*,\s*(\d{1,9})\s*[,}]', re.ASCII)
_GO_FUNCTION = r"ACMD(?:_FUNC)?\(go\)[^\n]*+(?:\n(?!\})[^\n]*+)*+"
_MAP_CONSTANT = re.compile(r'\s*#\s*define\s+(MAP_\w+)\s+"([^"]+)"', re.ASCII)
_KEYS_OF_BARTERS = ("Name", "Map", "X", "Y", "Sprite")

Fields = dict[str, tuple[Place, str | Collection]]
"""The fields of one entry of a database, each with the place of the entry that last gave it."""


class Entrances:
    def __init__(self, checkout: Checkout, flags: list[MapFlag]) -> None:
        self._checkout = checkout
        self.arrivals: list[Arrival] = []
        self.start_points: list[Arrival] = []
        """The arrivals at which new characters begin."""
        self.mentions: list[Mention] = []
        """Every map that is named, with a cell or without."""
        self.barters: list[Npc] = []
        self.barter_names: set[str] = set()
        """The names of all barters, including those that stand on no map."""
        self.instance_maps: set[str] = set()
        self.map_of_instance: dict[str, str] = {}
        """The map on which each instance is entered, by the instance's name."""
        if checkout.configuration.uses_libconfig:
            self._read_hercules_start_point()
        else:
            self._read_athena_start_points()
        self.has_start_point = bool(self.start_points)
        if not self.has_start_point:
            checkout.files.account.enter(NO_START_POINT, "conf", None, "start_point")
        if checkout.emulator is Emulator.RATHENA:
            self._read_rathena_databases()
        else:
            self._read_hercules_castles()
        self._read_go_places()
        for flag in flags:
            if flag.name == "nosave" and (found := _PLACE.match(flag.value)):
                self._add(flag.place, "nosave", *found.groups())

    def _add(self, place: Place, name: str, map: object, x: object = None, y: object = None) -> None:
        if isinstance(map, str):
            self.mentions.append(Mention(place, map_name(map)))
            if (column := whole_number(x)) is not None and (row := whole_number(y)) is not None:
                self.arrivals.append(Arrival(place, name, map_name(map), (column, row)))

    def _read_athena_start_points(self) -> None:
        """Read rAthena's start points, or an early Hercules'. The oldest servers have one key for both modes."""
        files = self._checkout.files
        main = files.first_of("conf/char_athena.conf", "conf/char-server.conf") or "conf/char_athena.conf"
        last = {line.key: line for line in read_conf(files, main, whole_rest)}
        if self._checkout.mode is Mode.RE:
            lines = [last.get("start_point_re") or last.get("start_point"), last.get("start_point_doram")]
        else:
            lines = [last.get("start_point_pre") or last.get("start_point")]
        for line in filter(None, lines):
            for found in _PLACE.finditer(line.value):
                self._add(line.place, line.key, *found.groups())
        self.start_points = list(self.arrivals)
        if default := last.get("default_map"):
            cell = (switch_value(last[key].value) for key in ("default_map_x", "default_map_y") if key in last)
            self._add(default.place, default.key, up_to_tab(default.value), *cell)

    def _read_hercules_start_point(self) -> None:
        roots = read_with_imports(self._checkout.files, "conf/char/char-server.conf", "char-server")
        key = "start_point_re" if self._checkout.mode is Mode.RE else "start_point_pre"
        points = [point for root in roots if (point := root.find("char_configuration", "player", "new", key))]
        if points:
            values = {member.key: member.value for point in points for member in point.members}
            self._add(points[-1].place, key, values.get("map"), values.get("x"), values.get("y"))
        self.start_points = list(self.arrivals)

    def _read_hercules_castles(self) -> None:
        files, file = self._checkout.files, self._checkout.database("castle_db.conf")
        for castle in read_config(files, file).members_of("castle_db") if files.has(file) else ():
            position = castle.find("ClientWarp", "Position") if castle.get("EnableClientWarp") else None
            cell = [member.value for member in position.members[:2]] if position else []
            self._add((position or castle).place, str(castle.get("CastleName")), castle.get("MapName"), *cell)

    def _read_rathena_databases(self) -> None:
        in_folder = self._checkout.database
        for instance in self._entries(in_folder("instance_db.yml"), "INSTANCE_DB", "Id"):
            self._add_instance(instance)
        for castle in self._entries(in_folder("castle_db.yml"), "CASTLE_DB", "Id"):
            is_enabled = str(_value(castle, "WarpEnabled")).lower() == "true"
            cell = (_value(castle, "WarpX"), _value(castle, "WarpY")) if is_enabled else ()
            self._add(_place(castle, "WarpX"), str(_value(castle, "Name")), _value(castle, "Map"), *cell)
        for battleground in self._entries(in_folder("battleground_db.yml"), "BATTLEGROUND_DB", "Id"):
            self._add_battleground(battleground)
        for barter in self._entries("npc/barters.yml", "BARTER_DB", "Name", _KEYS_OF_BARTERS):
            self._add_barter(barter)

    def _entries(self, file: str, type: str, key: str, wanted: tuple[str, ...] = ()) -> Iterator[Fields]:
        """A later entry with the same key changes only what it names."""
        merged: defaultdict[str, Fields] = defaultdict(dict)
        if self._checkout.files.has(file):
            database = Database(file, type, wanted_keys=wanted)
            for place, entry in read_body(self._checkout.files, database, self._checkout.mode):
                fields = entry.fields()
                merged[str(fields.get(key))] |= {name: (place, value) for name, value in fields.items()}
        return filter(None, merged.values())

    def _add_instance(self, instance: Fields) -> None:
        name, (place, enter) = str(_value(instance, "Name")), _collection(instance, "Enter")
        fields = enter.fields()
        self._add(place, name, first := fields.get("Map"), fields.get("X"), fields.get("Y"))
        if isinstance(first, str):
            self.map_of_instance[name] = first
            self.instance_maps.add(first)
        place, others = _collection(instance, "AdditionalMaps")
        for other, is_wanted in others.fields().items():
            if str(is_wanted).lower() == "true":
                self._add(place, name, other)
                self.instance_maps.add(other)

    def _add_battleground(self, battleground: Fields) -> None:
        place, locations = _collection(battleground, "Locations")
        name = str(_value(battleground, "Name"))
        for location in locations.children():
            map = location.fields().get("Map")
            self._add(Place(place.file, location.line), name, map)
            for team in (location.child("TeamA"), location.child("TeamB")):
                x, y = (whole_number(team.fields().get(key)) for key in ("RespawnX", "RespawnY"))
                if isinstance(map, str) and x is not None and y is not None:
                    self.arrivals.append(Arrival(Place(place.file, team.line), name, map_name(map), (x, y)))

    def _add_barter(self, barter: Fields) -> None:
        place, name, map = _place(barter, "Map"), str(_value(barter, "Name")), _value(barter, "Map")
        self._add(place, name, map)
        self.barter_names.add(name)
        if isinstance(map, str):
            x, y = (whole_number(_value(barter, key)) or 0 for key in "XY")
            self.barters.append(Npc(place, name, map_name(map), (x, y), str(_value(barter, "Sprite") or -1)))

    def _read_go_places(self) -> None:
        """Read the table of the atcommand `@go`, which is compiled in."""
        files, mode = self._checkout.files, self._checkout.mode
        header = lines_built(source_text(files, "src/common/mapindex.h"), mode)
        constants = {found[1]: found[2] for _, line in header if (found := _MAP_CONSTANT.match(line))}
        source, file = source_text(files, "src/map/atcommand.c"), source_file(files, "src/map/atcommand.c")
        if file and (function := re.search(_GO_FUNCTION, source)):
            lines_above = source.count("\n", 0, function.start())
            for number, line in lines_built(function[0], mode):
                if found := _GO_PLACE.match(line):
                    place = Place(file, lines_above + number)
                    self._add(place, "@go", found[2] or constants.get(found[1]), found[3], found[4])


def _value(fields: Fields, key: str) -> str | Collection | None:
    return fields[key][1] if key in fields else None


def _place(fields: Fields, key: str) -> Place:
    return (fields.get(key) or next(iter(fields.values())))[0]


def _collection(fields: Fields, key: str) -> tuple[Place, Collection]:
    place, found = _place(fields, key), _value(fields, key)
    found = found if isinstance(found, Collection) else Collection([], place.line)
    return Place(place.file, found.line), found
