"""How a file spells its cells: in which alphabet, and packed or between separators."""

import re
from functools import cached_property

from rogue_path.errors import MapError
from rogue_path.formats.meanings import CODES
from rogue_path.formats.text.legend import (
    ALPHABETS,
    BLANK,
    REST,
    TERRAIN,
    Alphabet,
    Legend,
    join_meaning,
    rest_of_numbers,
    split_meaning,
    symbols_of,
)
from rogue_path.formats.text.lines import HEAD, Line, has_word
from rogue_path.grid import MAX_SIDE

_SEPARATORS = "\t,;"
_SAMPLE_LINES = 64
_FIRST_CONTROL = 0x10
_LONG_TEXT = 2048
"""From this length on, a regular expression tests the symbols faster, though it has to be compiled."""
_MOST_REPLACED = 32
"""With more symbols than this, one `translate` is faster than a `replace` for each."""
_ARROWS = "↑→↓←↖↗↘↙"
_DIAGONALS = "/\\"
"""A trace draws its route's diagonal steps with these."""
# The private-use plane, whose characters stand for cells that are written with several.
_STAND_INS = range(0xF0000, 0xFFFFE)


class CellSymbols(dict[str, str]):
    """Gives each separated cell, as it is written, one character. All spellings of a number share one."""

    def __init__(self) -> None:
        self.names: dict[str, str] = {}
        """For each character that stands in for a longer cell, that cell."""

    def __missing__(self, field: str) -> str:
        name = _plain_name(field)
        if len(name) == 1:
            symbol = name
        elif name != field:
            symbol = self[name]
        elif len(self.names) < len(_STAND_INS):
            symbol = chr(_STAND_INS[len(self.names)])
            self.names[symbol] = name
        else:
            raise MapError(f"this has over {len(_STAND_INS)} different values, so it is no grid of cells")
        self[field] = self[field.strip().strip("\"'") or field] = symbol
        return symbol

    def row(self, fields: list[str], line: int) -> str:
        if len(fields) > 2 * MAX_SIDE:
            raise MapError(f"this row is past the limit of {MAX_SIDE} cells; cut the map into smaller ones", line)
        return "".join(map(self.__getitem__, fields))


def _plain_name(field: str) -> str:
    name = field.strip()
    if len(name) > 1 and name[0] == name[-1] and name[0] in "\"'":
        name = name[1:-1].strip()
    try:
        number = float(name)  # 1.0 and 1e+00, as numpy and spreadsheets write a 1
    except ValueError:
        return name or BLANK
    return str(int(number)) if number.is_integer() and abs(number) < 1e15 else name


class Spelling:
    """The alphabet of a map's symbols, with the user's legend on top, and what separates them."""

    def __init__(
        self,
        kind: str,
        legend: Legend,
        separator: str | None = None,
        values: CellSymbols | None = None,
        is_stated: bool = False,
        implied: Legend | None = None,
    ) -> None:
        """`kind` names one of ALPHABETS, and `is_stated` says whether the user chose it.

        `implied` has the meanings of more symbols, which count as part of the legend.
        """
        self.is_stated = is_stated
        self.kind = kind
        self.legend = legend
        self.separator = separator
        self.values = values
        self.named: Alphabet = {}
        self.costs: dict[str, int] = {}
        meanings = symbols_of(legend, values) if legend else {}
        if kind == "digits":  # what 0 to 3 mean is only a guess, so `rest` takes those too
            meanings = rest_of_numbers(legend, values) | meanings
        for symbol, meaning in (meanings | (implied or {})).items():
            plain, cost = split_meaning(meaning)
            self.named[symbol] = plain or _meaning_beside_a_cost(symbol, kind)
            if cost > 1:
                self.costs[symbol] = cost
        self.alphabet = ALPHABETS[kind] | self.named
        self._known = "".join(self.alphabet) + BLANK

    def knows(self, cells: str) -> bool:
        """Whether every symbol but the blanks has a meaning."""
        if cells.isascii():
            return not cells.encode().translate(None, self._known.encode("ascii", "ignore"))
        if len(cells) < _LONG_TEXT:
            return not cells.lstrip(self._known)
        return re.fullmatch(f"[{re.escape(self._known)}]*+", cells) is not None

    def completed_for(self, drawn: str) -> "Spelling | None":
        """This spelling with the legend's `rest` applied to a map, or else with floor for the arrows of a route.

        The result is None if a symbol is still without a meaning. Rows are found before this, as `rest` fits any line.
        """
        if self.knows(drawn):
            return self
        others = set(drawn) - set(self._known)
        if REST in self.legend:
            implied = {symbol: self.legend[REST] for symbol in others if self.name(symbol).isprintable()}
        else:
            implied = {} if others.isdisjoint(_ARROWS) else dict.fromkeys(_ARROWS + _DIAGONALS, "floor")
            implied = {symbol: meaning for symbol, meaning in implied.items() if symbol in others}
        completed = Spelling(self.kind, self.legend, self.separator, self.values, self.is_stated, implied)
        return completed if completed.knows(drawn) else None

    @property
    def given(self) -> Legend:
        """The user's legend, with an entry for each symbol where cells are not separated."""
        if self.values is not None:
            return self.legend
        named = {symbol: join_meaning(meaning, self.costs.get(symbol, 1)) for symbol, meaning in self.named.items()}
        return named | {REST: self.legend[REST]} if REST in self.legend else named

    def name(self, symbol: str) -> str:
        return self.values.names.get(symbol, symbol) if self.values else symbol

    def meaning(self, *meanings: str) -> str:
        """The symbols, blanks aside, that have one of these meanings."""
        return "".join([symbol for symbol, own in self.alphabet.items() if own in meanings and symbol != BLANK])

    def has_blank_floor(self, drawn: str) -> bool:
        """Whether blanks are the floor of these cells: they show no other, or only Pac-Man's food."""
        if self.named.get(BLANK, "floor") != "floor" or (
            self.kind == "digits" and (self.separator or BLANK not in drawn)
        ):
            return False
        has_visible_floor = any(symbol in drawn for symbol in self.meaning("floor", "reached"))
        return not has_visible_floor or (self.kind == "pacman" and BLANK in drawn)

    def leaves_0_in_doubt(self, drawn: str) -> bool:
        """Whether 0 may be the wall, since the legend makes another number the floor and leaves the map no wall."""
        if self.kind != "digits" or "0" in self.named or "0" not in drawn:
            return False
        has_other_floor = any(symbol in drawn for symbol in self.meaning("floor") if symbol not in ("0", *self.costs))
        return has_other_floor and not any(symbol in drawn for symbol in self.meaning("wall"))

    def codes_of(self, symbols: str) -> bytes:
        """The code of each cell's meaning. Going by way of bytes is several times as fast as `str.translate`."""
        controls, codes = self._translation
        if len(controls) > _MOST_REPLACED:
            symbols = symbols.translate(str.maketrans(dict(controls)))
        for symbol, control in () if symbols.isascii() else controls:
            symbols = symbols.replace(symbol, control)
        return symbols.encode("ascii").translate(codes)

    @cached_property
    def _translation(self) -> tuple[list[tuple[str, str]], bytes]:
        """A control character to stand for each symbol beyond ASCII, and the code of every ASCII character."""
        controls, codes = [], bytearray(256)
        for symbol, meaning in self.alphabet.items():
            byte = ord(symbol) if symbol.isascii() else _FIRST_CONTROL + CODES[meaning]
            codes[byte] = CODES[meaning]
            if not symbol.isascii():
                controls.append((symbol, chr(byte)))
        return controls, bytes(codes)

    def costs_of(self, symbols: str) -> bytes:
        if not self.costs:
            return b""
        return symbols.translate({ord(symbol): self.costs.get(symbol, 1) for symbol in self._known}).encode("latin-1")


def _meaning_beside_a_cost(symbol: str, kind: str) -> str:
    """What a symbol means if the legend gives it only a cost. S stays the start, but a digit becomes floor."""
    usual = ALPHABETS["text"].get(symbol, "floor")
    return usual if kind == "text" and usual not in TERRAIN else "floor"


def spell(lines: list[Line], legend: Legend, format: str | None) -> Spelling:
    """Find the spelling of some lines, and give each line its cells."""
    heads = _sample(lines)
    longest = max(map(len, heads), default=0)
    kind = format or guess_kind("\n".join(head for head in heads if 2 * len(head) > longest))  # short ones may be sizes
    separator = _find_separator(heads, kind, legend) if heads else None
    if separator is None:
        for line in lines:
            if "\t" in line.text and "\t" not in line.text.strip():  # a tab inside a row is left to be reported
                line.cells = line.text.replace("\t", BLANK)
        return Spelling(kind, legend, is_stated=bool(format))
    values = CellSymbols()
    for line in lines:
        line.cells = _separated_cells(line, separator, values)
    return Spelling(kind, legend, separator, values, bool(format))


def _sample(lines: list[Line]) -> list[str]:
    """The beginnings of some lines that may be rows: those without words, or any if all have words."""
    heads = [line.text[:HEAD] for line in lines[:: len(lines) // _SAMPLE_LINES + 1]]
    heads = [head.strip() for head in heads if head.strip().strip("-=*_`")]
    wordless = [head for head in heads if not has_word(head)]
    return [head for head in wordless if "=" not in head[:3] and ":" not in head[:3]] or wordless or heads


def guess_kind(drawn: str) -> str:
    """The alphabet that has the most of these characters."""
    digits, pacman = sum(map(drawn.count, "0123456789")) if drawn else 0, drawn.count("%")
    if not digits and not pacman:
        return "text"
    if pacman > max(digits, drawn.count("#") + drawn.count("■"), 3):
        return "pacman"
    # Between separators, a dot after a digit is a decimal point.
    is_separated = any(separator in drawn for separator in _SEPARATORS + BLANK)
    points = sum(drawn.count(f"{digit}.") for digit in range(10)) if is_separated else 0
    return "digits" if digits > sum(map(drawn.count, "■□#.~☆★SG○×")) - points else "text"


def _find_separator(heads: list[str], kind: str, legend: Legend) -> str | None:
    """The separator that most of the lines hold, unless the legend makes it a symbol."""
    for separator in _SEPARATORS:
        rows = [row for head in heads if len(row := head.strip(separator + BLANK)) > 1] or heads
        if 2 * sum(separator in row for row in rows) > len(rows) and not any(separator in value for value in legend):
            return separator
    return BLANK if _has_values_between_blanks(heads, kind) else None


def _has_values_between_blanks(heads: list[str], kind: str) -> bool:
    """Whether blanks part numbers or words. Single symbols are left to `blanks.py`, since a blank may be a cell."""
    if has_word(heads[0]):
        rows = [head.split() for head in heads]
        values = [value for row in rows for value in row]
        is_rectangle = len({len(row) for row in rows}) == 1 and min(len(rows), len(rows[0])) > 1
        return is_rectangle and all(map(str.isalnum, values)) and 2 * len(set(values)) <= len(values)
    longest = max(map(len, heads))
    if longest >= HEAD - 1:  # the rows are cut off, and so cannot be counted
        return kind == "digits" and all(BLANK in head for head in heads if len(head) == longest)
    is_solid = any(len(head) == longest and BLANK not in head for head in heads)
    if kind != "digits" or is_solid or len(heads) < 2:
        return False
    # Blanks that are the floor leave the rows with differing numbers of pieces. Short lines may be sizes.
    counts = [len(head.split()) for head in heads if 2 * len(head) > longest]
    usual = max(set(counts), key=counts.count)
    return usual > 1 and (2 * counts.count(usual) > len(counts) or all(_is_one_digit_a_value(head) for head in heads))


def _is_one_digit_a_value(head: str) -> bool:
    return not head[1::2].strip(BLANK) and BLANK not in head[::2]


def _separated_cells(line: Line, separator: str, values: CellSymbols) -> str:
    text = line.text
    if not text.strip(separator):
        return BLANK * (text.count(separator) + 1) if text else ""
    if not text[1::2].strip(separator) and separator not in text[::2]:
        return text[::2] + BLANK * (separator != BLANK and text.endswith(separator))
    return values.row(split_fields(line, separator), line.number)


def split_fields(line: Line, separator: str) -> list[str]:
    if separator == BLANK or '"' not in line.text:
        return line.text.split(None if separator == BLANK else separator, 2 * MAX_SIDE)
    import csv

    try:
        return next(csv.reader([line.text], delimiter=separator, skipinitialspace=True))
    except csv.Error as error:
        raise MapError(f"{error}; look for a quote that is never closed", line.number) from None
