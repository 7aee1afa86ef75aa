"""Which lines are the rows of a map. In doubt a line is a row, since that gives an error and never a wrong map."""

import re
from functools import partial
from itertools import groupby, takewhile

from rogue_path.errors import MapError
from rogue_path.formats.text.cells import Spelling, spell
from rogue_path.formats.text.drawn_map import DrawnMap
from rogue_path.formats.text.labels import without_row_numbers, without_table_labels
from rogue_path.formats.text.legend import BLANK, REST, Legend
from rogue_path.formats.text.lines import HEAD, Line, has_word, symbols_in

_NUMBERS = r"[\d\s,;.x×\-]*\d[\s,;]*"
# A line without words is a caption if it has a number (but not as in "_7|#"), is a key such as "■=壁", or is a rule.
_CAPTION = r"(?!\S*[^a-zA-Z\d\s]{2}\S*$).*\d|\S{1,2} ?[:=] ?\w|([-=*_])\1*$"
_PROSE = r"\s\w?[a-z]{3}|[a-z]{3}\s"
_ORNAMENT = re.compile("~+|#")
_RULER = "0123456789" * (HEAD // 10 + 1)
_MOST_LINES_ABOVE = 4
_MOST_LETTERS = 9


def find_drawn(lines: list[Line], legend: Legend, format: str | None) -> list[DrawnMap]:
    """The maps among plain lines. Blank lines part them, and titles and notes may stand above and below each."""
    lines = without_row_numbers(lines, legend)
    spelling = spell(lines, legend, format)
    if spelling.separator:
        lines = without_table_labels(lines, spelling)
    blocks = _blocks(lines, spelling)
    found = [rows for block in blocks if (rows := _rows_in(block, spelling))]
    if len(found) == 1 and found == blocks:
        return [_drawing_of(found[0], spelling)]
    found = [rows for rows in found if len(rows) == 1 or not _is_writing(rows, spelling)]
    widths = {rows[0].width for rows in found if len(rows) > 1} - {1}
    return [_drawing_of(rows, spelling) for rows in found if _is_a_map(rows, widths, spelling)]


def find_likely(lines: list[Line], legend: Legend, format: str | None) -> list[DrawnMap]:
    """The maps, whole or faulty, among lines that are mostly something else, and so may not even split into cells."""
    try:
        return [drawing for drawing in find_drawn(lines, legend, format) if drawing.is_likely]
    except MapError:
        return []


def _blocks(lines: list[Line], spelling: Spelling) -> list[list[Line]]:
    """Split the lines at blank lines and code fences. A double-spaced file is one block."""
    is_filled = [line.width > 0 and not (line.text.startswith("```") and not spelling.knows("`")) for line in lines]
    if not all(is_filled):
        _keep_rows_of_blanks(lines, is_filled, spelling)
    groups = groupby(zip(lines, is_filled, strict=True), lambda pair: pair[1])
    blocks = [[line for line, _ in group] for filled, group in groups if filled]
    if len(blocks) > 2 and all(len(block) == 1 for block in blocks):
        rows = [row for (row,) in blocks]
        if rows[-1].number - rows[0].number == 2 * (len(rows) - 1):
            return [rows]
    joined = blocks[:1]
    for block in blocks[1:]:
        if _are_one_room(joined[-1], block, spelling):
            joined[-1] += block
        else:
            joined.append(block)
    return joined


def _are_one_room(upper: list[Line], lower: list[Line], spelling: Spelling) -> bool:
    """Whether two blocks lie inside one outer wall, so that only a spreadsheet's empty row parts them.

    Where blanks are floor, that line could be a row, so the blocks stay apart.
    """
    ends = upper[0], upper[-1], lower[0], lower[-1]
    top, above, below, bottom = (_is_wall(line, spelling) for line in ends)
    is_one_wall = top and bottom and not (above and below) and len({line.width for line in ends}) == 1
    cells = upper[-1].cells + lower[0].cells
    return is_one_wall and spelling.knows(cells) and not spelling.has_blank_floor(cells)


def _is_wall(line: Line, spelling: Spelling) -> bool:
    return line.width > 2 and not line.cells.strip(BLANK).strip(spelling.meaning("wall"))


def _keep_rows_of_blanks(lines: list[Line], is_filled: list[bool], spelling: Spelling) -> None:
    """Mark a line of blanks as filled if it is as long as the row beside it, and that row is no outer wall."""
    if not spelling.has_blank_floor("".join([line.cells for line in lines if spelling.knows(line.cells)])):
        return
    for step, places in ((-1, range(1, len(lines))), (1, range(len(lines) - 2, -1, -1))):
        for place in places:
            line, beside = lines[place], lines[place + step]
            if is_filled[place + step] and not line.width and len(line.cells) == len(beside.cells):
                is_filled[place] |= not _is_wall(beside, spelling) and not has_word(beside.text)


def _rows_in(block: list[Line], spelling: Spelling) -> list[Line]:
    """A block's lines from its first row to its last, widened by any captions that could be rows."""
    if spelling.knows(symbols_in(block)):
        return block
    drawn = [place for place, line in enumerate(block) if not _is_caption(line, spelling)] or _equal_lines(block)
    if not drawn:
        return []
    first, last = drawn[0], drawn[-1]
    symbols = {*spelling.alphabet, *block[first].cells[:HEAD], *block[last].cells[:HEAD]}
    while first > 0 and _could_be_a_row(block[first - 1], block[first], symbols, spelling):
        first -= 1
    while last + 1 < len(block) and _could_be_a_row(block[last + 1], block[last], symbols, spelling):
        last += 1
    return block[first : last + 1]


def _is_caption(line: Line, spelling: Spelling) -> bool:
    if spelling.knows(line.cells) or (spelling.kind == "digits" and _is_numbers(line)):
        return False
    return has_word(line.text) or re.match(_CAPTION, line.text.strip()[:HEAD]) is not None


def _equal_lines(block: list[Line]) -> list[int]:
    """The places of the rows of a map drawn in letters: most of the lines, of one width, whose few symbols recur."""
    for _, group in groupby(range(len(block)), lambda place: block[place].width):
        places = list(group)
        cells = "".join(block[place].cells.strip(BLANK)[:HEAD] for place in places)
        if 2 * len(places) > max(len(block), 2) and 2 * len(set(cells)) <= len(cells) and not re.search(_PROSE, cells):
            return places
    return []


def _could_be_a_row(line: Line, row: Line, symbols: set[str], spelling: Spelling) -> bool:
    """Whether a line is as wide as the row, is nearly so and half terrain, begins with a row, or is mostly cells."""
    fits = line.width == row.width or len(line.cells) == len(row.cells) > line.width > 1
    terrain = sum(map(line.cells.count, spelling.meaning("wall", "floor")))
    nearly_fits = abs(line.width - row.width) == 1 and 2 * terrain >= line.width > 2
    start = line.cells.strip(BLANK)[: row.width]
    begins_with_a_row = len(start) == row.width > 2 and spelling.knows(start) and BLANK not in start
    return fits or nearly_fits or begins_with_a_row or _is_mostly(symbols, line)


def _is_mostly(symbols: set[str], line: Line) -> bool:
    visible = line.cells.strip(BLANK)[:HEAD].replace(BLANK, "")
    return 2 * sum(symbol in symbols for symbol in visible) > len(visible)


def _is_a_map(rows: list[Line], widths: set[int], spelling: Spelling) -> bool:
    """Whether rows are a map. A lone row needs a start, a goal, a symbol of the legend or another map's width."""
    if len(rows) > 1:
        return any(row.width > 1 for row in rows)
    (row,) = rows
    is_marked = row.width > 1 and any(map(row.cells.__contains__, spelling.meaning("start", "goal")))
    is_named = not spelling.named.keys().isdisjoint(row.cells.replace(BLANK, ""))
    is_spelled = spelling.knows(row.cells) or (
        REST in spelling.legend and row.width in widths and not has_word(row.text)
    )
    if is_spelled:
        return is_marked or is_named or row.width in widths
    has_wall = any(map(row.cells.__contains__, spelling.meaning("wall")))
    return is_marked and has_wall and BLANK not in row.cells.strip(BLANK) and _is_mostly(set(spelling.alphabet), row)


def _is_writing(rows: list[Line], spelling: Spelling) -> bool:
    """Whether rows are a banner of words between two equal lines, or mostly words in more symbols than a map has."""
    sample = rows[:HEAD]
    cells = "".join([row.cells[:HEAD] for row in sample])
    if spelling.knows(cells):
        return False
    signs = [row.text.strip() for row in sample if not has_word(row.text)]
    if len(signs) > 1 and len(set(signs)) == 1 and any(re.search(_PROSE, row.text[:HEAD]) for row in sample):
        return True
    symbols = set(cells)
    has_many_symbols = len(symbols - spelling.alphabet.keys()) > _MOST_LETTERS or 2 * len(symbols) > len(cells)
    return 2 * len(signs) <= len(sample) and has_many_symbols


def _drawing_of(rows: list[Line], spelling: Spelling) -> DrawnMap:
    """The map of these rows. If one may be no row, reading the map raises an error that offers the other parts."""
    doubtful = _captions(rows, spelling) | _ornaments(rows, spelling) | _margin(rows, spelling)
    runs = [list(run) for is_doubtful, run in groupby(rows, doubtful.__contains__) if not is_doubtful]
    parts = [_between_numbers(run, spelling) for run in runs]
    if parts == [rows]:
        return DrawnMap(rows, spelling)
    from rogue_path.formats.text.remedies import stray_error

    kept = {row for part in parts for row in part}
    stray = next(row for row in rows if row not in kept)
    offered = parts if all(_is_worth_offering(part, len(parts)) for part in parts) else []
    return DrawnMap(rows, spelling, refusal=partial(stray_error, stray, offered, rows, spelling))


def _is_worth_offering(part: list[Line], parts: int) -> bool:
    """Whether a part could be a map: not a single column, a lone row among other parts, or ragged numbers."""
    widths = {row.width for row in part}
    return max(widths) > 1 and (parts == 1 or len(part) > 1) and (len(widths) == 1 or not _is_numbers(part[-1]))


def _captions(rows: list[Line], spelling: Spelling) -> set[Line]:
    """The rows that look like captions: they are not mostly the others' symbols, nor framed by one of those."""
    captions = set() if spelling.knows(symbols_in(rows)) else {row for row in rows if _is_caption(row, spelling)}
    if len(captions) in (0, len(rows)):
        return set()
    symbols = {*spelling.alphabet, *"".join([row.cells[:HEAD] for row in rows if row not in captions])} - {BLANK}
    framed = {row for row in captions if row.cells[0] == row.cells[-1] and row.cells[0] in symbols}
    filled_out = {row for row in captions if spelling.separator and row.cells.endswith(BLANK)}  # by a spreadsheet
    return {row for row in captions - framed if not _is_mostly(symbols, row)} | filled_out


def _ornaments(rows: list[Line], spelling: Spelling) -> set[Line]:
    """The rows of ~ or a lone # that lack the map's width. They may underline a title, or end a Sokoban level."""
    signs = {row for row in rows if _ORNAMENT.fullmatch(row.text) and "~" not in spelling.named}
    widths = {row.width for row in rows if row not in signs} if signs else set()
    return {row for row in signs if widths and row.width not in widths}


def _margin(rows: list[Line], spelling: Spelling) -> set[Line]:
    """The blank rows beyond a row that is over three quarters wall, which may be an outer wall with a door."""
    margin: set[Line] = set()
    for inwards in (rows, rows[::-1]):
        blank = list(takewhile(lambda row: not row.width, inwards[:-1]))
        edge = inwards[len(blank)].cells
        if blank and 4 * sum(map(edge.count, spelling.meaning("wall"))) > 3 * len(edge):
            margin.update(blank)
    return margin


def _between_numbers(rows: list[Line], spelling: Spelling) -> list[Line]:
    """The rows without the lines of numbers above and below them, which may be a size or a start."""
    if len(rows) < 2 or not (_is_numbers(rows[0]) or _is_numbers(rows[-1])):
        return rows
    inner = rows[min(len(rows) // 2, _MOST_LINES_ABOVE) : -1] or rows[-1:]
    usual = max(inner, key=lambda row: row.width)
    is_solid = spelling.separator is None and not any(BLANK in row.cells.strip(BLANK) for row in inner[:-1] or inner)
    first, end = 0, len(rows)
    while end > max(len(rows) - _MOST_LINES_ABOVE, 1) and _is_unlike(rows[end - 1], usual, is_solid, spelling):
        end -= 1
    while first < min(_MOST_LINES_ABOVE, end - 1) and _is_unlike(rows[first], usual, is_solid, spelling):
        first += 1
    # A size tells how many lines are rows. But 3,2,0 is also how a monster and a player are saved.
    size = set(re.findall(r"\d+", rows[0].text[:HEAD])[:2]) if first or spelling.separator != "," else set()
    for above in range(max(first, 1), min(_MOST_LINES_ABOVE + 1, end - 1)):
        if size == {str(usual.width), str(end - above)} and all(map(_is_numbers, rows[:above])):
            return rows[above:end]
    return rows[first:end]


def _is_unlike(line: Line, row: Line, is_solid: bool, spelling: Spelling) -> bool:
    """Whether a line is numbers of another shape than a row. The rows of a map that `is_solid` have no blanks."""
    cells = line.cells.strip(BLANK)
    if not _is_numbers(line) or re.fullmatch(r"(\d)\1\1+", line.text.strip()):
        return False
    if spelling.separator and len(line.cells) == len(row.cells):  # a spreadsheet fills a short line with empty cells
        return line.width < row.width and BLANK not in spelling.named and BLANK not in line.cells.rstrip(BLANK)
    is_ruler = spelling.separator is None and len(cells) > 3 and _RULER.startswith(cells[:HEAD])
    return line.width != row.width or is_ruler or (is_solid and re.fullmatch(r"\d+( \d+)+", cells) is not None)


def _is_numbers(line: Line) -> bool:
    return re.fullmatch(_NUMBERS, line.text[:HEAD].rstrip(" ,;.-")) is not None
