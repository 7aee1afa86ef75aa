"""Tiled's XML, turned into the shape of its JSON as it streams by. A layer may have an element for each tile."""

from typing import Any
from xml.parsers import expat

from rogue_path.errors import MapError

Element = dict[str, Any]

_MOST_DEPTH = 200
_LISTS = {"tileset": "tilesets", "tile": "tiles", "object": "objects", "property": "properties", "chunk": "chunks"}
_LAYER_TYPES = {"layer": "tilelayer", "objectgroup": "objectgroup", "imagelayer": "imagelayer", "group": "group"}


def damaged(problem: str, line: int | None = None, column: int | None = None) -> MapError:
    return MapError(f"{problem}; save it again from Tiled", line, column)


def parse(text: str) -> Element:
    builder = _TreeBuilder()
    try:
        builder.parser.Parse(text.encode(errors="replace"), True)
    except expat.ExpatError as error:
        raise damaged(f"the XML is damaged ({expat.ErrorString(error.code)})", error.lineno, error.offset + 1) from None
    return builder.root


class _TreeBuilder:
    def __init__(self) -> None:
        self.root: Element = {}
        self.open: list[tuple[str, Element]] = []
        self.text: list[str] = []
        self.parser = expat.ParserCreate("utf-8")
        self.parser.buffer_text = True
        self.parser.StartDoctypeDeclHandler = self._doctype
        self.parser.StartElementHandler = self._start
        self.parser.EndElementHandler = self._end
        self.parser.CharacterDataHandler = self.text.append

    def _doctype(self, name: str, system_id: str | None, public_id: str | None, has_definitions: bool) -> None:
        """Refuse entities and default attributes, which can make a small file stand for a huge one."""
        if has_definitions:
            raise self._damaged("the DOCTYPE has definitions of its own, such as entities, which are not read")

    def _start(self, tag: str, element: Element) -> None:
        self.text.clear()
        if not self.open:
            element = self.root = element | {"type": tag}
        else:
            try:
                element = _attach(*self.open[-1], tag, element)
            except (ValueError, AttributeError):
                raise self._damaged(f"this <{tag}> has a value that does not belong there") from None
        self.open.append((tag, element))
        if len(self.open) > _MOST_DEPTH:
            raise self._damaged(f"the XML is nested more than {_MOST_DEPTH} deep")

    def _end(self, _: str) -> None:
        tag, element = self.open.pop()
        if tag in ("data", "chunk") and "data" not in element:
            element["data"] = "".join(self.text).strip()
        self.text.clear()

    def _damaged(self, problem: str) -> MapError:
        return damaged(problem, self.parser.CurrentLineNumber, self.parser.CurrentColumnNumber + 1)


def _attach(parent_tag: str, parent: Element, tag: str, element: Element) -> Element:
    """Put an element where JSON has it, and return the element that takes its children."""
    match parent_tag, tag:
        case "data" | "chunk", "tile":
            parent.setdefault("data", []).append(int(element.get("gid", 0)))
        case "layer", "data":
            parent |= element
            return parent
        case _, "properties":
            return parent
        case "map" | "group", _ if tag in _LAYER_TYPES:
            element["type"] = _LAYER_TYPES[tag]
            parent.setdefault("layers", []).append(element)
        case _, "image":
            parent["image"] = element.get("source")
        case _, "polygon":
            parent[tag] = [dict(zip("xy", each.split(","), strict=True)) for each in element.get("points", "").split()]
        case _ if tag in _LISTS and parent_tag != "template":
            parent.setdefault(_LISTS[tag], []).append(element)
        case _:
            parent[tag] = element
    return element
