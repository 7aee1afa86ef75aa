"""Tiled's XML. It is read as it streams by, since a layer may have an element for each tile."""

from xml.parsers import expat

from rogue_path.errors import MapError
from rogue_path.formats.editors.tiled.document import Chunk, Document, Layer, damaged, says_it_collides

Attributes = dict[str, str]

_MOST_DEPTH = 200


def parse(text: str) -> Document:
    reader = _Reader()
    try:
        reader.parser.Parse(text.encode(errors="replace"), True)
    except expat.ExpatError as error:
        raise damaged(f"the XML is damaged ({expat.ErrorString(error.code)})", error.lineno, error.offset + 1) from None
    return reader.document


class _Reader:
    def __init__(self) -> None:
        self.document = Document()
        self.open_elements: list[str] = []
        self.map: Attributes = {}
        self.layer: Attributes = {}
        self.tileset: Attributes = {}
        self.tile: Attributes = {}
        self.text: list[str] = []
        self.tiles: list[int] = []
        self.parser = expat.ParserCreate("utf-8")
        self.parser.buffer_text = True
        self.parser.StartDoctypeDeclHandler = self._doctype
        self.parser.StartElementHandler = self._start
        self.parser.EndElementHandler = self._end
        self.parser.CharacterDataHandler = self.text.append

    def _doctype(self, name: str, system_id: str | None, public_id: str | None, has_definitions: bool) -> None:
        """Entities and default attributes can make a small file stand for a huge one."""
        if has_definitions:
            raise self._damaged("the DOCTYPE has definitions of its own, such as entities, which are not read")

    def _start(self, element: str, attributes: Attributes) -> None:
        parent = self.open_elements[-1] if self.open_elements else None
        match parent, element:
            case "data" | "chunk", "tile":
                self.tiles.append(self._number({"gid": "0", **attributes}, "gid"))
            case None, "map":
                self.map = attributes
                self.document.orientation = attributes.get("orientation", "orthogonal")
            case None, _:
                raise MapError(f"this XML is a <{element}>, not a Tiled <map>; give the .tmx file")
            case "map" | "group", "objectgroup":
                self.document.object_layers.append(attributes.get("name", ""))
            case "map" | "group", "layer":
                self.layer = attributes
                self.document.layers.append(Layer(attributes.get("name", "")))
            case "layer", "data":
                self._start_data(attributes)
            case "data", "chunk":
                self._start_chunk(*(self._number(attributes, key) for key in ("x", "y", "width", "height")))
            case "map", "tileset":
                self.tileset = attributes
            case "tileset", "tile":
                self.tile = attributes
            case "properties", "property" if says_it_collides(attributes.get("name"), attributes.get("value")):
                self.document.colliding.add(self._number(self.tileset, "firstgid") + self._number(self.tile, "id"))
            case "tile", "properties" if self.open_elements[-2] == "tileset":
                pass
            case "map" | "group", "group":
                pass
            case _:
                element = ""  # so that nothing inside it is taken for part of a layer
        self.open_elements.append(element)
        if len(self.open_elements) > _MOST_DEPTH:
            raise self._damaged(f"the XML is nested more than {_MOST_DEPTH} deep")

    def _start_data(self, attributes: Attributes) -> None:
        layer = self.document.layers[-1]
        layer.encoding, layer.compression = attributes.get("encoding", ""), attributes.get("compression", "")
        self.text.clear()

    def _start_chunk(self, x: int, y: int, width: int, height: int) -> None:
        self.document.layers[-1].chunks.append(Chunk(x, y, width, height))
        self.text.clear()

    def _end(self, _: str) -> None:
        element = self.open_elements.pop()
        if element == "chunk":
            self.document.layers[-1].chunks[-1].data = self._take_data()
        elif element == "data" and (data := self._take_data()):
            width, height = (self._number(self.map | self.layer, key) for key in ("width", "height"))
            self.document.layers[-1].chunks.append(Chunk(0, 0, width, height, data))

    def _take_data(self) -> str | list[int]:
        data = self.tiles or "".join(self.text).strip()
        self.tiles = []
        self.text.clear()
        return data

    def _number(self, attributes: Attributes, key: str) -> int:
        try:
            return int(attributes[key])
        except (KeyError, ValueError):
            raise self._damaged(f"{key} is missing here, or is not a whole number") from None

    def _damaged(self, problem: str) -> MapError:
        return damaged(problem, self.parser.CurrentLineNumber, self.parser.CurrentColumnNumber + 1)
