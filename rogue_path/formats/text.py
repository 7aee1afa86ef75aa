"""Drawn maps: ■□ or ASCII text, Pac-Man layouts, and digit grids."""

import re
from collections import Counter

from rogue_path.errors import NotAMapError
from rogue_path.formats.block import find_block
from rogue_path.formats.cells import Row, find_separator, sample, stand_in, to_row
from rogue_path.formats.header import Header, split_header
from rogue_path.formats.legend import ALPHABETS, Legend, parse_legend
from rogue_path.formats.lines import split_lines
from rogue_path.formats.literals import unwrap
from rogue_path.formats.markers import build_grid, check_rectangle
from rogue_path.grid import Grid, check_size


def read_text(text: str, legend: Legend, format: str | None) -> Grid:
    head = text[:4096].lower()
    if "goal" in head and re.search(r"start[ _.-]?x", head) and re.search(r"goal[ _.-]?y", head):
        raise NotAMapError("this is a query table, not a map; give it with check --queries, beside its map")
    header, lines = split_header(split_lines(text))
    legend = parse_legend(header and header.legend) | legend
    if any(mark in text for mark in "[{(\"'"):
        lines = unwrap(lines, "".join(legend))
    heads = sample(lines)
    format = format or _guess_format("\n".join(heads))
    alphabet = ALPHABETS[format] | legend | {stand_in(meaning): meaning for meaning in legend.values()}
    separator = find_separator(heads, alphabet)
    rows = find_block([to_row(line, separator, alphabet) for line in lines], alphabet, header is not None)
    squared, places = _square(rows, alphabet, format)
    return build_grid(squared, places, alphabet | {stand_in("wall"): "wall"}, *(header or Header())[:2])


def _guess_format(drawn: str) -> str:
    drawn = re.sub(r"(?<=\d)\.0", "", drawn) if ".0" in drawn else drawn
    text, digits, pacman = (sum(map(drawn.count, symbols)) for symbols in ("■□#.~☆★SG○×", "0123456789", "%"))
    if pacman > max(digits, drawn.count("#") + drawn.count("■"), 3):
        return "pacman"
    return "digits" if digits > text else "text"


def _square(rows: list[Row], alphabet: Legend, format: str) -> tuple[list[str], list[tuple[int, int]]]:
    """Cut the rows to one length. The question is whether spaces at their ends are cells or only white space."""
    filled = [row for row in rows if row.cells.strip(" ")]
    bare = [row.cells.strip(" ") for row in filled]
    indents = [len(row.cells) - len(row.cells.lstrip(" ")) for row in filled]
    widths = Counter(map(len, bare))
    inner_spaces = any(" " in cells for cells in bare)
    if alphabet.get(" ") == "floor" and (inner_spaces or (len(widths) > 1 and len(set(indents)) > 1)):
        floors = [symbol for symbol, meaning in alphabet.items() if meaning in ("floor", "reached") and symbol != " "]
        ends = [indent + len(cells) for indent, cells in zip(indents, bare, strict=True)]
        if (format == "pacman" and inner_spaces) or not any(symbol in cells for symbol in floors for cells in bare):
            check_size(width := max(ends), len(rows))
            padded = [row.cells[:width].ljust(width, stand_in("wall")) for row in rows]
            return padded, [(row.line.number, row.line.column) for row in rows]
        if inner_spaces and len(widths) > 1:
            left, right = min(indents), Counter(ends).most_common(1)[0][0]
            bare = [row.cells[left : max(right, end)] for row, end in zip(filled, ends, strict=True)]
            indents, widths = [left] * len(filled), Counter(map(len, bare))
    width = widths.most_common(1)[0][0]
    check_size(width, len(filled))
    places = [(row.line.number, row.line.column + indent) for row, indent in zip(filled, indents, strict=True)]
    check_rectangle(bare, places, width)
    return bare, places
