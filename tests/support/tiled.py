"""Tiled maps for tests, written without the package."""

import base64
import gzip
import json
import struct
import zlib
from xml.sax.saxutils import quoteattr

import zstandard

PACKERS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstandard.compress}
SPELLINGS = [("csv", ""), ("elements", ""), *(("base64", compression) for compression in PACKERS)]


def packed(rows, compression):
    tiles = [tile for row in rows for tile in row]
    return base64.b64encode(PACKERS[compression](struct.pack(f"<{len(tiles)}I", *tiles))).decode()


def _xml_tiles(rows, encoding, compression):
    if encoding == "csv":
        return "\n" + ",\n".join(",".join(map(str, row)) for row in rows) + "\n"
    if encoding == "base64":
        return f"\n   {packed(rows, compression)}\n  "
    return "".join(f'<tile gid="{tile}"/>\n' if tile else "<tile/>" for row in rows for tile in row)


def _xml_layer(name, tiles, encoding, compression):
    """`tiles` are rows, or for an infinite map the rows of each chunk by its corner."""
    if isinstance(tiles, dict):
        size = ""
        body = "".join(
            f'<chunk x="{x}" y="{y}" width="{len(rows[0])}" height="{len(rows)}">'
            f"{_xml_tiles(rows, encoding, compression)}</chunk>\n"
            for (x, y), rows in tiles.items()
        )
    else:
        size, body = f'width="{len(tiles[0])}" height="{len(tiles)}"', _xml_tiles(tiles, encoding, compression)
    how = "" if encoding == "elements" else f'encoding="{encoding}" compression="{compression}"'
    return f"<layer name={quoteattr(name)} {size}><data {how}>{body}</data></layer>\n"


def tmx(layers, encoding="csv", compression="", orientation="orthogonal", extra=""):
    """`layers` are pairs of a name and tiles. All but the first go into a group."""
    first, *rest = (_xml_layer(name, tiles, encoding, compression) for name, tiles in layers)
    return (
        f'<?xml version="1.0" encoding="UTF-8"?>\n<map version="1.10" orientation="{orientation}" tilewidth="8">\n'
        '<tileset firstgid="1" source="absent.tsx"><tile id="1"><objectgroup name="walls"/></tile></tileset>\n'
        f'{first}<group name="more">{"".join(rest)}</group>{extra}</map>\n'
    )


def tmj(layers, encoding="csv", compression="", orientation="orthogonal"):
    def rectangle(rows):
        data = packed(rows, compression) if encoding == "base64" else [tile for row in rows for tile in row]
        return {"width": len(rows[0]), "height": len(rows), "data": data}

    def layer(name, tiles):
        how = {"encoding": encoding, "compression": compression} if encoding == "base64" else {}
        if isinstance(tiles, dict):
            body = {"chunks": [{"x": x, "y": y, **rectangle(rows)} for (x, y), rows in tiles.items()]}
        else:
            body = rectangle(tiles)
        return {"type": "tilelayer", "name": name, **how, **body}

    first, *rest = (layer(*each) for each in layers)
    return json.dumps({"orientation": orientation, "layers": [first, {"type": "group", "layers": rest}]})
