"""The places that a server's settings, databases and source send players to."""

import re
from collections import defaultdict
from collections.abc import Iterator

from rogue_path.formats.athena.conf import read_entries
from rogue_path.formats.athena.files import Fault, Place, as_text, whole_number
from rogue_path.formats.athena.libconfig import salvage_config, with_its_imports
from rogue_path.formats.athena.yaml_db import Database, Node, read_body
from rogue_path.server.build import lines_built
from rogue_path.server.checkout import Checkout
from rogue_path.server.layout import Emulator, Mode, map_name
from rogue_path.server.statements import Arrival, MapFlag, Mention, Npc

_PLACE = re.compile(r"\s*([^,:]+),\s*(-?\d{1,9}),\s*(-?\d{1,9})", re.ASCII)
_GO_PLACE = re.compile(r'\s*\{\s*(?:(MAP_\w+)|"(\w[^"]*)")\s*,\s*(\d{1,9})\s*,\s*(\d{1,9})\s*[,}]', re.ASCII)
_MAP_CONSTANT = re.compile(r'\s*#\s*define\s+(MAP_\w+)\s+"([^"]+)"', re.ASCII)

Fields = dict[str, tuple[Place, str | Node]]
"""Those of one entry of a database, each with the place of the entry that last gave it."""


class Entrances:
    def __init__(self, checkout: Checkout, flags: list[MapFlag], faults: list[Fault]) -> None:
        self._checkout, self._faults = checkout, faults
        self.arrivals: list[Arrival] = []
        self.mentions: list[Mention] = []
        """Of every map that is named, with a cell or without."""
        self.barters: list[Npc] = []
        self.instance_maps: set[str] = set()
        self.map_of_instance: dict[str, str] = {}
        """Where each is entered, by the instance's name."""
        if checkout.uses_libconfig:
            self._read_hercules_start_point()
        else:
            self._read_rathena_start_points()
        self.has_start_point = bool(self.arrivals)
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

    def _read_rathena_start_points(self) -> None:
        entries = read_entries(self._checkout.files, "conf/char_athena.conf", self._faults)
        last = {entry.key: entry for entry in entries}
        keys = ("start_point", "start_point_doram") if self._checkout.mode is Mode.RE else ("start_point_pre",)
        for entry in filter(None, map(last.get, keys)):
            for found in _PLACE.finditer(entry.value):
                self._add(entry.place, entry.key, *found.groups())
        if default := last.get("default_map"):
            cell = (last[key].value for key in ("default_map_x", "default_map_y") if key in last)
            self._add(default.place, default.key, default.value, *cell)

    def _read_hercules_start_point(self) -> None:
        files, main = self._checkout.files, "conf/char/char-server.conf"
        key = "start_point_re" if self._checkout.mode is Mode.RE else "start_point_pre"
        roots = with_its_imports(files, main, self._faults) if files.has(main) else ()
        points = [point for root in roots if (point := root.find("char_configuration", "player", "new", key))]
        if points:
            values = {member.key: member.value for point in points for member in point.members}
            self._add(points[-1].place, key, values.get("map"), values.get("x"), values.get("y"))

    def _read_hercules_castles(self) -> None:
        files, file = self._checkout.files, "db/castle_db.conf"
        for castle in salvage_config(files, file, self._faults).members_of("castle_db") if files.has(file) else ():
            position = castle.find("ClientWarp", "Position") if castle.get("EnableClientWarp") else None
            cell = [member.value for member in position.members[:2]] if position else []
            self._add((position or castle).place, str(castle.get("CastleName")), castle.get("MapName"), *cell)

    def _read_rathena_databases(self) -> None:
        for instance in self._entries("db/instance_db.yml", "INSTANCE_DB", "Id"):
            self._add_instance(instance)
        for castle in self._entries("db/castle_db.yml", "CASTLE_DB", "Id"):
            is_enabled = str(_value(castle, "WarpEnabled")).lower() == "true"
            cell = (_value(castle, "WarpX"), _value(castle, "WarpY")) if is_enabled else ()
            self._add(_place(castle, "WarpX"), str(_value(castle, "Name")), _value(castle, "Map"), *cell)
        for battleground in self._entries("db/battleground_db.yml", "BATTLEGROUND_DB", "Id"):
            self._add_battleground(battleground)
        for barter in self._entries("npc/barters.yml", "BARTER_DB", "Name"):
            self._add_barter(barter)

    def _entries(self, file: str, type: str, key: str) -> Iterator[Fields]:
        """A later entry with the same key changes only what it names."""
        merged: defaultdict[str, Fields] = defaultdict(dict)
        if self._checkout.files.has(file):
            for place, entry in read_body(
                self._checkout.files, Database(file, type), self._checkout.mode, self._faults
            ):
                fields = entry.fields()
                merged[str(fields.get(key))] |= {name: (place, value) for name, value in fields.items()}
        return filter(None, merged.values())

    def _add_instance(self, instance: Fields) -> None:
        name, (place, enter) = str(_value(instance, "Name")), _node(instance, "Enter")
        fields = enter.fields()
        self._add(place, name, first := fields.get("Map"), fields.get("X"), fields.get("Y"))
        if isinstance(first, str):
            self.map_of_instance[name] = first
            self.instance_maps.add(first)
        place, others = _node(instance, "AdditionalMaps")
        for other, is_wanted in others.fields().items():
            if str(is_wanted).lower() == "true":
                self._add(place, name, other)
                self.instance_maps.add(other)

    def _add_battleground(self, battleground: Fields) -> None:
        place, locations = _node(battleground, "Locations")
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
        if isinstance(map, str):
            x, y = (whole_number(_value(barter, key)) or 0 for key in "XY")
            self.barters.append(Npc(place, name, map_name(map), (x, y), str(_value(barter, "Sprite") or -1)))

    def _read_go_places(self) -> None:
        """The table of the atcommand `@go`, which is compiled in."""
        constants = {found[1]: found[2] for _, found in self._in_source("src/common/mapindex.h", _MAP_CONSTANT)}
        for place, found in self._in_source("src/map/atcommand.c", _GO_PLACE, "ACMD(go)", "ACMD_FUNC(go)"):
            self._add(place, "@go", found[2] or constants.get(found[1]), found[3], found[4])

    def _in_source(self, c_file: str, pattern: re.Pattern[str], *heads: str) -> Iterator[tuple[Place, re.Match[str]]]:
        """The lines that match, in a C file or its C++ successor; with `heads`, only in the function that has one."""
        for file in (c_file, f"{c_file}pp"):
            text, is_inside = as_text(self._checkout.files.optional_binary(file, self._faults)), not heads
            for number, line in lines_built(text, self._checkout.mode):
                if heads and line.startswith((*heads, "}")):
                    is_inside = line[0] != "}"
                elif is_inside and (found := pattern.match(line)):
                    yield Place(file, number), found


def _value(fields: Fields, key: str) -> str | Node | None:
    return fields[key][1] if key in fields else None


def _place(fields: Fields, key: str) -> Place:
    return (fields.get(key) or next(iter(fields.values())))[0]


def _node(fields: Fields, key: str) -> tuple[Place, Node]:
    place, found = _place(fields, key), _value(fields, key)
    return (Place(place.file, found.line), found) if isinstance(found, Node) else (place, Node([], place.line))
