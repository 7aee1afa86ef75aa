"""What a server's scripts put on a map, for `show --scripts`: the warps, arrivals, NPCs and spawns."""

from collections.abc import Iterator
from typing import Literal, NamedTuple, NotRequired, TypedDict

from rogue_path.formats.athena.faults import Place
from rogue_path.grid import FLOOR, Grid, Point
from rogue_path.server.code.commands import Command
from rogue_path.server.maps import MapScripts, ServerMap
from rogue_path.server.running import Server
from rogue_path.server.statements import ANYWHERE, Arrival, Npc, Warp
from rogue_path.views.locale import Language
from rogue_path.views.report import Record
from rogue_path.views.safe import printable
from rogue_path.views.scene import marks
from rogue_path.views.scene.blocks import ListedCell
from rogue_path.views.scene.board import Board
from rogue_path.views.scene.key import Key, present
from rogue_path.wording import first_few, xy

Type = Literal["warp", "arrival", "npc", "spawn"]

_MOST_SENDERS_NAMED = 2
# Each has the symbol of a mark that reads back as floor, so that the printout is still a map.
_MARKS: dict[Type, marks.Mark] = {
    "warp": marks.SPOT,
    "arrival": marks.PLAYER_TRAIL._replace(fill=marks.START.fill, ink="#ffffff"),
    "npc": marks.ROUTE._replace(style="bold color(34)", fill="#2e8b46", shape="diamond", ink="#ffffff"),
    "spawn": marks.MONSTER_TRAIL._replace(fill=marks.MONSTER.fill, ink="#ffffff"),
}
_LABEL_MARKS = {
    "W": marks.CLICK._replace(ascii="W", fill="#c2321f"),
    "A": marks.CLICK._replace(ascii="A", fill=marks.START.fill),
}


class Far(TypedDict):
    """The other end of a warp or an arrival. A command that empties a map, or an area of one, has no one cell."""

    name: NotRequired[str]
    map: str
    at: Point | None
    area: NotRequired[tuple[Point, Point]]


class _Item(NamedTuple):
    type: Type
    at: Point
    name: str
    place: Place
    far: Far | None = None
    """Where a warp leads, or where the players who arrive were standing, if that is known without their `senders`."""
    senders: tuple[Far, ...] = ()
    """The NPCs that run an arrival's command."""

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
        items = _items(self._map.scripts)
        self._items = [item for item in items if shown is whole or item.is_anywhere or shown.is_on_map(item.at)]

    def records(self) -> Iterator[Record]:
        for type, at, name, (file, line), far, senders in self._items:
            record: dict[str, object] = {"type": type, "at": at, "name": name, "file": file, "line": line}
            if type == "arrival":
                record["from"] = far or (senders[0] if len(senders) == 1 else None)
                record["senders"] = list(senders)
            elif far:
                record["to"] = far
            yield record

    def mark(self, board: Board, language: Language, is_picture: bool) -> Key:
        """Mark the board and give the key. Text marks only floor, and has no room for labels."""
        grid, labels = self._map.grid, self._labels() if is_picture else {}
        for warp in self._map.scripts.warps:
            trigger = grid.cells_in(self._map.box_round(warp.at, warp.spans))
            board.put(_MARKS["warp"], (cell for cell in trigger if grid.cells[cell] == FLOOR))
        for item in reversed(self._items):
            if self._has_a_cell(item) and (is_picture or grid.is_floor(item.at)):
                board.put_points(_MARKS[item.type], [item.at])
        for at, label in labels.items():
            board.put_points(_LABEL_MARKS[label[0]], [at])
            board.labels[grid.cell(at)] = label
        key = [
            (_LABEL_MARKS["W"], language.say("W and a number: a warp in the list")),
            (_LABEL_MARKS["A"], language.say("A and a number: an arrival in the list")),
            *((_MARKS[type], words) for type, words in _types_in_words(language).items()),
        ]
        return present(key, [board])

    def lines(self, language: Language) -> list[str]:
        return [entry.text for entry in self.listed(language, {})] or [language.say("The scripts put nothing here.")]

    def listed(self, language: Language, labels: dict[Point, str] | None = None) -> list[ListedCell]:
        """An entry for each item. By default a warp or an arrival begins with the label that a picture gives it."""
        labels, types = self._labels() if labels is None else labels, _types_in_words(language)
        entries = []
        for item in self._items:
            label = f"{labels[item.at]}: " if item.is_a_way and item.at in labels else ""
            at = language.say("anywhere") if item.is_anywhere else xy(item.at)
            file, line = item.place
            what = label + types[item.type]
            details = printable(f"{item.name}{_far_end(language, item)} ({file}:{line})")
            cell = self._map.grid.cell(item.at) if self._has_a_cell(item) else None
            entries.append(ListedCell(cell, f"{what} {at}: {details}", f"{what}: {details}"))
        return entries

    def _has_a_cell(self, item: _Item) -> bool:
        return not item.is_anywhere and self._map.grid.is_on_map(item.at)

    def _labels(self) -> dict[Point, str]:
        """W1, W2 for warps and then A3, A4 for arrivals, by which a picture's list points to its map."""
        labels: dict[Point, str] = {}
        for item in self._items:
            if item.is_a_way and self._has_a_cell(item):
                labels.setdefault(item.at, f"{item.type[0].upper()}{len(labels) + 1}")
        return labels


def _items(scripts: MapScripts) -> Iterator[_Item]:
    for warp in scripts.warps:
        yield _Item("warp", warp.at, warp.name, warp.place, Far(map=warp.to_map, at=warp.to))
    yield from map(_arrival_item, sorted(scripts.arrivals, key=lambda arrival: arrival.at))
    yield from (_Item("npc", npc.at, npc.name, npc.place) for npc in scripts.npcs)
    yield from (_Item("spawn", spawn.at, spawn.name, spawn.place) for spawn in scripts.spawns)


def _arrival_item(arrival: Arrival) -> _Item:
    item, by = _Item("arrival", arrival.at, arrival.name, arrival.place), arrival.by
    if isinstance(by, Command):
        return item._replace(far=_emptied_by(by), senders=tuple(map(_standing, by.npcs)))
    return item._replace(far=_standing(by)) if by else item


def _standing(sender: Warp | Npc) -> Far:
    return Far(name=sender.name, map=sender.map, at=sender.at)


def _emptied_by(command: Command) -> Far | None:
    """The map or the area whose players a command such as `areawarp` sends away."""
    if not (name := command.map_in("from")):
        return None
    one, other = command.point_in("from_x", "from_y"), command.point_in("from_x2", "from_y2")
    return Far(map=name, at=None, area=(one, other)) if one and other else Far(map=name, at=None)


def _in_words(far: Far) -> str:
    points = far.get("area") or filter(None, [far["at"]])
    return f"{far['map']} {'-'.join(map(xy, points))}".rstrip()


def _far_end(language: Language, item: _Item) -> str:
    if item.type != "arrival":
        return language.say(", to {place}", place=_in_words(item.far)) if item.far else ""
    origin = language.say(", from {place}", place=_in_words(item.far)) if item.far else ""
    return origin + _by_whom(language, item.senders) or language.say(", from anywhere")


def _by_whom(language: Language, senders: tuple[Far, ...]) -> str:
    named = [language.say("{npc} at {place}", npc=sender["name"], place=_in_words(sender)) for sender in senders]
    if len(named) < 2:
        return language.say(", by {npc}", npc=named[0]) if named else ""
    npcs = ", ".join(first_few(named, _MOST_SENDERS_NAMED))
    return language.say(", by one of {several} NPCs: {npcs}", several=len(named), npcs=npcs)


def _types_in_words(language: Language) -> dict[Type, str]:
    return {
        "warp": language.say("warp"),
        "arrival": language.say("arrival"),
        "npc": language.say("NPC"),
        "spawn": language.say("spawn"),
    }
