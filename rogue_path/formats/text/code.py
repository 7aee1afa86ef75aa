"""The maps in JSON and source code: arrays of rows, strings of several lines, and rows on lines of their own."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import groupby, pairwise

from rogue_path.encoding import fold
from rogue_path.errors import MapError, NotAMapError
from rogue_path.formats.text.cells import CellSymbols, Spelling, guess_kind, spell
from rogue_path.formats.text.drawn_map import DrawnMap
from rogue_path.formats.text.legend import Legend
from rogue_path.formats.text.lines import HEAD, Line, has_word, split_lines, with_plain_line_ends
from rogue_path.formats.text.literals import COMPUTED, Bracketed, Flat, Literal, String, Word, parse_literals
from rogue_path.formats.text.rows import find_drawn, find_likely
from rogue_path.grid import check_size

Rows = list[Literal]
"""The elements of an array, each of which should be a row."""

_SAMPLE_ROWS = 64
_JSON = r'\s*(\[[\s\[]*)?(\{\s*"[^"]*"\s*:|\[\s*["\d-])'
_PLAIN_CELL = r"""\s*(["']?)(.?|[-+]?[\d.]+(e[-+]?\d+)?)\1\s*"""
_QUOTED_CELLS = r"""\s*[,;]?\s*"[^"]*"\s*[,;\t ]\s*["\d]"""
_PROMPT = r"(?m)^ *>>> \w\w*+[ (.\[]"
_COMMENT_OR_BRACKET = r"\s*(//|# |-- |[\[\]{}();,\s]+$)"


class SourceText:
    def __init__(self, text: str, first_line: int, legend: Legend, format: str | None) -> None:
        self.text, self.first_line, self.legend, self.format = text, first_line, legend, format
        self.is_json = re.match(_JSON, text) is not None and text.rstrip()[-1] in "]}" and "'" not in text[:HEAD]
        self.root = parse_literals(text)
        self.line_starts = [0, *(end.end() for end in re.finditer("\n", text))]
        self.values = CellSymbols()
        self.blocks: list[String] = []
        """The strings of several lines, each of which may hold maps."""
        self.doubtful: list[Rows] = []
        """Arrays that are maps only if the file has no other."""

    def find_maps(self) -> list[DrawnMap]:
        """The maps that the code holds. There are none if the text is better read as plain lines."""
        found = self._in_literals()
        if self.is_json and found:
            return found
        if self.is_json and self.text.lstrip().startswith("{"):
            raise NotAMapError("this JSON holds no array of two or more rows; write the map as a list of rows", 1, 1)
        drawings = self._with_those_beside(found)
        if found:
            return drawings
        return [] if any(drawing.is_evident for drawing in drawings) else self._in_loose_rows()

    def find_beside_other_maps(self) -> list[DrawnMap]:
        """The maps in a part of a file whose other parts have maps too, so that a list of points is none."""
        found = [drawing for drawing in self._in_literals() if drawing.rows[0].width > 2 and drawing.is_likely]
        return found and self._with_those_beside(found)

    def _with_those_beside(self, found: list[DrawnMap]) -> list[DrawnMap]:
        """These maps in literals, and those that are drawn on the other lines."""
        taken = {number for each in found for number in range(each.rows[0].number, each.rows[-1].number + 1)}
        lines = [line for line in split_lines(self.text, self.first_line) if line.number not in taken]
        return sorted(found + find_likely(lines, self.legend, self.format), key=lambda drawing: drawing.rows[0].number)

    def of_all_lines(self) -> DrawnMap | None:
        """The map that has a row on each line, or None unless each line writes exactly one string or list."""
        items = list(_loose_rows(self.root))
        is_a_row_a_line = [self._line(item.at).number for item in items] == [
            line.number for line in split_lines(self.text, self.first_line)
        ]
        return self._drawing(items, *self._rows(items)) if is_a_row_a_line else None

    def _in_literals(self) -> list[DrawnMap]:
        likely = self._arrays_in(self.root)
        in_strings = [drawing for block in self.blocks for drawing in self._in_string(block)]
        # In source code, a list of pairs is points or directions unless there is nothing else.
        wide = [
            [rows for rows in arrays if self.is_json or max(map(_width, rows)) > 2]
            for arrays in (likely, self.doubtful)
        ]
        chosen = wide[0] if wide[0] or in_strings else wide[1] or likely or self.doubtful
        # Every array is split before any is spelled, so that a legend's values are known for the whole file.
        split = [(level, *self._rows(level)) for rows in chosen for level in self._levels(rows)]
        drawings = [self._drawing(*each) for each in split] + in_strings
        return sorted(drawings, key=lambda drawing: (drawing.rows[0].number, drawing.rows[0].column))

    def _arrays_in(self, literal: Literal) -> list[Rows]:
        """The arrays inside a literal that look like maps. This also fills `doubtful` and `blocks`."""
        earlier_doubts = len(self.doubtful)
        if isinstance(literal, String) and "\n" in literal.text.strip():
            self.blocks.append(literal)
        if isinstance(literal, Flat) and len(literal.runs) > 1 and len(literal.runs[0][1]) > 1:
            rows: Rows = [Flat(at, [(at, run)]) for at, run in literal.runs]
            is_possible = self._holds_cells(rows)
            is_likely = is_possible and len(rows) > 2 and _is_rectangle(rows)  # two lines may be one row, wrapped
        elif isinstance(literal, Bracketed):
            rows = literal.items
            inner = [array for item in rows for array in self._arrays_in(item)]
            widths = Counter(filter(None, map(_width, rows))) if literal.is_array and not inner else Counter()
            computed = sum(map(_is_computed, rows))
            if not widths or widths.total() + computed < 2:
                return inner
            has_common_width = 2 * max(widths.values()) > len(rows)
            if _are_strings(rows):
                is_likely, is_possible = self._are_drawn(rows, has_common_width), _is_rectangle(rows) or computed > 0
            else:
                is_possible = self._holds_cells(rows)
                is_likely = is_possible and has_common_width
        else:
            return []
        if is_possible and not is_likely:
            self.doubtful[earlier_doubts:] = [rows]
        return [rows] if is_likely else []

    def _holds_cells(self, rows: Rows) -> bool:
        """Whether the values are mostly numbers, characters and words of the legend, or are a few names that recur."""
        counts = Counter(value for row in rows[:_SAMPLE_ROWS] for value in _fields(row)[:HEAD])
        plain = [
            count for value, count in counts.items() if value.strip() in self.legend or re.fullmatch(_PLAIN_CELL, value)
        ]
        are_names = all(re.fullmatch(r"\s*[\w.]*\s*", value) for value in counts)
        return 2 * sum(plain) > counts.total() or (are_names and 2 * len(counts) <= counts.total())

    def _are_drawn(self, items: Rows, has_common_width: bool) -> bool:
        """Whether strings are the rows of a map, as against words, or quoted cells such as "12" and "1.0"."""
        strings = [item.text for item in items if isinstance(item, String) and item.text.strip()]
        strings[_SAMPLE_ROWS:-1] = []
        if all(
            re.fullmatch(r".?|-?\d{1,2}|-?\d+\.\d+", text) or (text in self.legend and has_word(text))
            for text in strings
        ):
            return False
        drawn = [text for text in strings if not has_word(text) or not text.strip("".join(self.legend))]
        has_wall = any(wall in text for text in drawn for wall in ("##", "■■", "%%", *self.legend))
        is_framed = len(strings) > 2 and not has_word(strings[0]) and not has_word(strings[-1])
        return (2 * len(drawn) >= len(strings) or is_framed) and (has_common_width or has_wall)

    def _levels(self, rows: Rows) -> list[Rows]:
        """Split a flat list into levels at its blank lines and comments, if that leaves each level walled."""
        if not isinstance(rows[0], Flat) or self.text[rows[0].at] in "[{(":
            return [rows]
        numbers = [self._line(row.at).number for row in rows]
        cuts = [place for place in range(1, len(rows)) if numbers[place] > numbers[place - 1] + 1]
        levels = [rows[first:end] for first, end in pairwise([0, *cuts, len(rows)])]
        is_walled = (
            len(level) > 2 and len({*map(str.strip, _fields(level[0]) + _fields(level[-1]))}) == 1 for level in levels
        )
        return levels if all(is_walled) else [rows]

    def _in_string(self, string: String) -> list[DrawnMap]:
        if ">>> " in string.text and re.search(_PROMPT, string.text):  # a docstring's examples are comments
            return []
        lines = split_lines(with_plain_line_ends(fold(string.text)), self._line(string.at).number)
        if not string.text.endswith("\n") and not lines[-1].text.strip():
            lines.pop()  # the indent of the closing quote
        filled = [line for line in lines if line.text]
        has_margin = not filled[0].width and not filled[-1].width and len({len(line.text) for line in filled}) == 1
        if has_margin:  # its author typed those rows of blanks as cells
            return [DrawnMap(filled, spell(filled, self.legend, self.format), is_quoted=True)]
        return [drawing for drawing in find_drawn(lines, self.legend, self.format) if len(drawing.rows) > 1]

    def _in_loose_rows(self) -> list[DrawnMap]:
        """The maps whose rows have no array round them, as where each line is like `print("#..#")`."""
        items = list(_loose_rows(self.root))
        loose = [
            self._line(item.at + 1, item.text if isinstance(item, String) else ",".join(_fields(item)))
            for item in items
        ]
        widths = {len(row.text) for row in loose if not has_word(row.text)}
        loose = [row for row in loose if len(row.text) in widths or row.text.count(",") > 1]
        by_number = {number: list(rows) for number, rows in groupby(loose, lambda row: row.number)}
        lines = split_lines(self.text, self.first_line)
        has_neighbours = any(number + step in by_number for number in by_number for step in (1, 2))
        is_speech = not any(row.text.strip(". ") for row in loose)  # a script's `mes "...";` is dialogue, and no floor
        if is_speech or not (has_neighbours or len(lines) == 1 or (len(lines) <= 3 and "[" in self.text)):
            return []
        unwrapped = []
        for line in lines:
            if line.number in by_number and not re.match(_QUOTED_CELLS, line.text):
                unwrapped += by_number[line.number]
            elif line.number in by_number or not re.match(_COMMENT_OR_BRACKET, line.text):
                unwrapped.append(line)
        return find_drawn(unwrapped, self.legend, self.format)

    def _line(self, at: int, text: str = "") -> Line:
        row = bisect_right(self.line_starts, at) - 1
        return Line(self.first_line + row, text, at - self.line_starts[row] + 1)

    def _rows(self, items: Rows) -> tuple[list[Line], list[Line]]:
        """Split an array's elements into those that are rows and those that are not."""
        check_size(1, len(items))
        are_strings = _are_strings(items)
        rows, strays = [], []
        for item in items:
            if are_strings and isinstance(item, String):
                rows.append(self._line(item.at + 1, fold(item.text).removesuffix("\n")))
            elif not are_strings and (fields := _fields(item)):
                rows.append(self._line(item.at + 1, " ".join(map(str.strip, fields[:_SAMPLE_ROWS]))))
                rows[-1].cells = fold(self.values.row(fields, rows[-1].number))
            else:
                strays.append(
                    self._line(item.at, re.split("[\n,]", self.text[item.at : item.at + HEAD])[0].rstrip("] "))
                )
        return rows, strays

    def _drawing(self, items: Rows, rows: list[Line], strays: list[Line]) -> DrawnMap:
        if are_strings := _are_strings(items):
            spelling = spell(rows, self.legend, self.format)
        else:
            sample = "\n".join(row.text for row in rows[:: len(rows) // _SAMPLE_ROWS + 1])
            spelling = Spelling(self.format or guess_kind(sample), self.legend, ",", self.values, bool(self.format))
        refusal = partial(_no_row_error, strays[0]) if strays else None
        return DrawnMap(rows, spelling, not (are_strings and spelling.separator), refusal)


def _no_row_error(stray: Line) -> MapError:
    problem = f"{stray.text[:40]!r} is not a row like the others in its array; write it out, or remove it"
    return MapError(problem, stray.number, stray.column)


def _loose_rows(literal: Literal) -> Iterator[Literal]:
    """The strings and flat lists that could be rows, wherever they stand."""
    if isinstance(literal, Bracketed):
        for item in literal.items:
            yield from _loose_rows(item)
    elif isinstance(literal, String) and len(text := literal.text.strip("\n")) > 1 and "\n" not in text:
        yield String(literal.at, text)
    elif isinstance(literal, Flat) and len(literal.fields) > 1 and all(literal.fields):
        yield literal


def _fields(item: Literal) -> list[str]:
    """The values of a list that holds only single values. Any other literal has none."""
    if isinstance(item, Bracketed) and item.is_array:
        fields = [value.text for value in item.items if isinstance(value, Word | String)]
        return fields if len(fields) == len(item.items) else []
    return item.fields if isinstance(item, Flat) else []


def _is_computed(item: Literal) -> bool:
    """Whether an element stands for a row without writing it out, as `[1] * 5` and `[0, f(1)]` do."""
    if isinstance(item, Bracketed):
        return item.is_array and not _fields(item) and any(isinstance(each, Word) for each in item.items)
    return isinstance(item, Word) and item.text == COMPUTED


def _width(item: Literal) -> int:
    """How many cells an element would have as a row, or 0 if it cannot be one."""
    return len(item.text) if isinstance(item, String) else len(_fields(item))


def _are_strings(items: Rows) -> bool:
    return 2 * sum(isinstance(item, String) for item in items) > sum(_width(item) > 0 for item in items)


def _is_rectangle(items: Rows) -> bool:
    widths = set(map(_width, items))
    return len(widths) == 1 and min(widths) > 1
