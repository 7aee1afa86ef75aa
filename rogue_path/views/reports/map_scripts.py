"""What a server's scripts put on a map, for `show --scripts`: the warps, arrivals, NPCs and spawns."""

from collections.abc import Iterator
from typing import Literal, NamedTuple, NotRequired, TypedDict

from rogue_path.formats.athena.files import Place
from rogue_path.grid import FLOOR, Grid, Point
from rogue_path.server.code.commands import Command
from rogue_path.server.maps import ServerMap
from rogue_path.server.running import Server
from rogue_path.server.statements import ANYWHERE, Arrival, Npc, Warp
from rogue_path.views.locale import Language
from rogue_path.views.safe import printable
from rogue_path.views.scene import marks
from rogue_path.views.scene.board import Board
from rogue_path.views.scene.key import Key, present
from rogue_path.wording import xy

Type = Literal["warp", "arrival", "npc", "spawn"]

_MOST_NUMBERED = 60
# Each has the symbol of a mark that reads back as floor, so that the printout is still a map.
_MARKS: dict[Type, marks.Mark] = {
    "warp": marks.SPOT,
    "arrival": marks.PLAYER_TRAIL._replace(fill=marks.START.fill, ink="#ffffff"),
    "npc": marks.ROUTE._replace(style="bold color(34)", fill="#2e8b46", shape="diamond", ink="#ffffff"),
    "spawn": marks.MONSTER_TRAIL._replace(fill=marks.MONSTER.fill, ink="#ffffff"),
}


class Far(TypedDict):
    """The other end of a warp or an arrival."""

    name: NotRequired[str]
    map: str
    at: Point


ScriptRecord = TypedDict(
    "ScriptRecord",
    {
        "type": Type,
        "at": Point,
        "name": str,
        "file": str,
        "line": int,
        "to": NotRequired[Far],
        "from": NotRequired[Far | None],
    },
)


class _Item(NamedTuple):
    type: Type
    at: Point
    name: str
    place: Place
    far: Far | None = None

    @property
    def is_anywhere(self) -> bool:
        return self.at == ANYWHERE and self.type in ("arrival", "spawn")

    @property
    def is_a_way(self) -> bool:
        return self.type in ("warp", "arrival") and not self.is_anywhere


class MapScriptsView:
    def __init__(self, server: Server, name: str, whole: Grid, shown: Grid) -> None:
        """`shown` is the `whole` map or a crop of it, which keeps only what stands inside."""
        self._map = ServerMap(name, shown, server.scripts_on(name))
        items = _items(server, self._map)
        self._items = [item for item in items if shown is whole or item.is_anywhere or shown.is_on_map(item.at)]

    def records(self) -> Iterator[ScriptRecord]:
        for type, at, name, (file, line), far in self._items:
            record: ScriptRecord = {"type": type, "at": at, "name": name, "file": file, "line": line}
            if type == "arrival":
                record["from"] = far
            elif far:
                record["to"] = far
            yield record

    def mark(self, board: Board, language: Language, is_picture: bool) -> Key:
        """Text marks only floor, and has no room for labels."""
        grid, labels = self._map.grid, self._labels() if is_picture else {}
        for warp in self._map.scripts.warps:
            trigger = grid.cells_in(self._map.box_round(warp.at, warp.spans))
            floor = (cell for cell in trigger if grid.cells[cell] == FLOOR)
            board.put(_MARKS["warp"], (cell for cell in floor if grid.point(cell) not in labels))
        for item in reversed(self._items):
            is_unlabelled = not item.is_anywhere and grid.is_on_map(item.at) and item.at not in labels
            if is_unlabelled and (is_picture or grid.is_floor(item.at)):
                board.put_points(_MARKS[item.type], [item.at])
        board.labels = {grid.cell(at): label for at, label in labels.items()}
        return present([(_MARKS[type], words) for type, words in _types_in_words(language).items()], [board])

    def lines(self, language: Language, numbered: bool) -> Iterator[str]:
        labels, types = self._labels() if numbered else {}, _types_in_words(language)
        for item in self._items:
            label = f"{labels[item.at]}: " if item.is_a_way and item.at in labels else ""
            at = language.say("anywhere") if item.is_anywhere else xy(item.at)
            file, line = item.place
            yield printable(f"{label}{types[item.type]} {at}: {item.name}{_far_end(language, item)} ({file}:{line})")
        if not self._items:
            yield language.say("The scripts put nothing here.")

    def _labels(self) -> dict[Point, str]:
        """W1, W2 for warps and then A3, A4 for arrivals, for a picture to point from its list to the map."""
        labels: dict[Point, str] = {}
        for item in self._items:
            if item.is_a_way and self._map.grid.is_on_map(item.at) and len(labels) < _MOST_NUMBERED:
                labels.setdefault(item.at, f"{item.type[0].upper()}{len(labels) + 1}")
        return labels


def _items(server: Server, map: ServerMap) -> Iterator[_Item]:
    scripts = map.scripts
    yield from (
        _Item("warp", each.at, each.name, each.place, Far(map=each.to_map, at=each.to)) for each in scripts.warps
    )
    for arrival in sorted(scripts.arrivals, key=lambda arrival: arrival.at):
        sender = _sender(server, arrival)
        origin = Far(name=sender.name, map=sender.map, at=sender.at) if sender else None
        yield _Item("arrival", arrival.at, arrival.name, arrival.place, origin)
    yield from (_Item("npc", npc.at, npc.name, npc.place) for npc in scripts.npcs)
    yield from (_Item("spawn", spawn.at, spawn.name, spawn.place) for spawn in scripts.spawns)


def _sender(server: Server, arrival: Arrival) -> Warp | Npc | None:
    """Of NPCs that share their code, the first."""
    if isinstance(arrival.by, Command):
        return next(iter(server.npcs_that_run(arrival.by.program)), None)
    return arrival.by


def _far_end(language: Language, item: _Item) -> str:
    if not item.far:
        return language.say(", from anywhere") if item.type == "arrival" else ""
    place = f"{item.far['map']} {xy(item.far['at'])}"
    if item.type == "warp":
        return language.say(", to {place}", place=place)
    if item.far["name"] == item.name:
        return language.say(", from {place}", place=place)
    return language.say(", by {npc} at {place}", npc=item.far["name"], place=place)


def _types_in_words(language: Language) -> dict[Type, str]:
    return {
        "warp": language.say("warp"),
        "arrival": language.say("arrival"),
        "npc": language.say("NPC"),
        "spawn": language.say("spawn"),
    }
