"""Which lines are the rows of a map. In doubt a line is a row, since that gives an error and never a wrong map."""

import re
from itertools import groupby, pairwise, takewhile

from rogue_path.errors import MapError
from rogue_path.formats.text.cells import Spelling, spell
from rogue_path.formats.text.drawing import Drawing
from rogue_path.formats.text.labels import without_row_numbers, without_table_labels
from rogue_path.formats.text.legend import BLANK, Legend
from rogue_path.formats.text.lines import HEAD, Line, has_word

_NUMBERS = r"[\d\s,;.x×\-]*\d[\s,;]*"
# Beside words: a number that is not among signs as in "_7|#", a key such as "■=壁", or a rule.
_CAPTION = r"(?!\S*[^a-zA-Z\d\s]{2}\S*$).*\d|\S{1,2} ?[:=] ?\w|([-=*_])\1*$"
_PROSE = r"[a-z]{3}"
_RULER = "0123456789" * (HEAD // 10 + 1)
_MOST_LINES_ABOVE = 4
_MOST_LETTERS = 9
_MOST_LINES_ROUND_A_LONE_ROW = 3


def find_drawn(lines: list[Line], legend: Legend, format: str | None) -> list[Drawing]:
    """The maps among plain lines. Blank lines part them, and titles and notes may stand above and below each."""
    lines = without_row_numbers(lines, legend)
    spelling = spell(lines, legend, format)
    if spelling.separator:
        lines = without_table_labels(lines, spelling)
    blocks = _blocks(lines, spelling)
    found = [drawing for block in blocks if (drawing := _drawing_in(block, spelling))]
    widths = {drawing.rows[0].width for drawing in found if len(drawing.rows) > 1} - {1}
    if maps := [drawing for drawing in found if _is_a_map(drawing, widths)]:
        _doubt_what_the_legend_spells(found, maps, spelling)
        return maps
    if len(found) != 1:
        return []
    rows, filled = found[0].rows, sum(map(len, blocks))
    is_titled_row = filled <= _MOST_LINES_ROUND_A_LONE_ROW and len(set(rows[0].cells.strip(BLANK))) > 1
    return found if len(rows) == filled or is_titled_row else []


def find_evident(lines: list[Line], legend: Legend, format: str | None) -> list[Drawing]:
    """The maps beyond doubt, among lines that are mostly something else."""
    try:
        return [drawing for drawing in find_drawn(lines, legend, format) if drawing.is_evident]
    except MapError:
        return []


def _blocks(lines: list[Line], spelling: Spelling) -> list[list[Line]]:
    """What blank lines and code fences part. A double-spaced file is one block."""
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
    """A spreadsheet's empty row, inside one outer wall. Where blanks are floor it could be a row, so it parts them."""
    ends = upper[0], upper[-1], lower[0], lower[-1]
    top, above, below, bottom = (_is_wall(line, spelling) for line in ends)
    is_one_wall = top and bottom and not (above and below) and len({line.width for line in ends}) == 1
    cells = upper[-1].cells + lower[0].cells
    return is_one_wall and spelling.knows(cells) and not spelling.has_blank_floor(cells)


def _is_wall(line: Line, spelling: Spelling) -> bool:
    return line.width > 2 and not line.cells.strip(BLANK).strip(spelling.meaning("wall"))


def _keep_rows_of_blanks(lines: list[Line], is_filled: list[bool], spelling: Spelling) -> None:
    """A line of blanks is a row of floor if it is as long as the row beside it, and that is no outer wall."""
    if not spelling.has_blank_floor("".join([line.cells for line in lines if spelling.knows(line.cells)])):
        return
    for step, places in ((-1, range(1, len(lines))), (1, range(len(lines) - 2, -1, -1))):
        for place in places:
            line, beside = lines[place], lines[place + step]
            if is_filled[place + step] and not line.width and len(line.cells) == len(beside.cells):
                is_filled[place] |= not _is_wall(beside, spelling) and not has_word(beside.text)


def _drawing_in(block: list[Line], spelling: Spelling) -> Drawing | None:
    """From the first row to the last, with every line between them, and the lines beside them that could be rows."""
    drawn = [place for place in range(len(block)) if _is_drawn(block, place, spelling)] or _equal_lines(block)
    if not drawn:
        return None
    first, last = drawn[0], drawn[-1]
    symbols = set("".join([block[place].cells[:HEAD] for place in drawn]) if len(drawn) < len(block) else "")
    is_one_symbol = len(symbols - {BLANK}) == 1
    symbols.update(spelling.alphabet)
    while first > 0 and _could_be_a_row(block[first - 1], block[first], symbols, spelling):
        first -= 1
    while last + 1 < len(block) and _could_be_a_row(block[last + 1], block[last], symbols, spelling):
        last += 1
    rows = block[first : last + 1]
    captions = [block[place] for place in sorted({*range(first, last + 1)} - {*drawn}) if _is_caption(block[place])]
    if is_one_symbol and any(_is_prose(line.text) for line in captions if rows[0] is not line is not rows[-1]):
        return None  # a banner
    doubtful = {line for line in captions if not _looks_like_a_row(line, symbols, spelling)}
    return _with_its_doubts(rows, doubtful | _ornaments(block, rows, spelling) | _margin(rows, spelling), spelling)


def _is_drawn(block: list[Line], place: int, spelling: Spelling) -> bool:
    """Every symbol has a meaning; or the line is no caption, and is a wall of letters or like a line beside it."""
    line = block[place]
    if spelling.knows(line.cells) or (spelling.kind == "digits" and _is_numbers(line)):
        return True
    if _is_caption(line):
        return False
    symbols = set(line.cells[:HEAD]) - {BLANK}
    if len(block) == 1 or (line.width > 2 and len(symbols) == 1 and line.text.strip().isalpha()):
        return True
    beside = block[max(place - 1, 0) : place] + block[place + 1 : place + 2]
    return any(not has_word(other.text) and symbols.intersection(other.cells[:HEAD]) for other in beside)


def _equal_lines(block: list[Line]) -> list[int]:
    """A map drawn all in letters or names: most of the lines, of one width, whose few symbols recur."""
    for _, group in groupby(range(len(block)), lambda place: block[place].width):
        places = list(group)
        cells = "".join(block[place].cells.strip(BLANK)[:HEAD] for place in places)
        if 2 * len(places) > max(len(block), 2) and 2 * len(set(cells)) <= len(cells) and not _is_prose(cells):
            return places
    return []


def _could_be_a_row(line: Line, row: Line, symbols: set[str], spelling: Spelling) -> bool:
    """All but a caption could, and so could one that is as wide as the row, is mostly cells, or begins with a row."""
    fits = line.width == row.width or len(line.cells) == len(row.cells) > line.width > 1
    start = line.cells.strip(BLANK)[: row.width]
    begins_with_a_row = len(start) == row.width > 2 and spelling.knows(start) and BLANK not in start
    terrain = sum(map(line.cells.count, spelling.meaning("wall", "floor")))
    nearly_fits = abs(line.width - row.width) == 1 and 2 * terrain >= line.width > 2
    return fits or nearly_fits or begins_with_a_row or _is_mostly(symbols, line) or not _is_caption(line)


def _is_caption(line: Line) -> bool:
    return has_word(line.text) or re.match(_CAPTION, line.text.strip()[:HEAD]) is not None


def _is_prose(text: str) -> bool:
    return BLANK in text.strip() and re.search(_PROSE, text[:HEAD]) is not None


def _looks_like_a_row(line: Line, symbols: set[str], spelling: Spelling) -> bool:
    """It is mostly the map's symbols, or has one at both ends. But a spreadsheet's row ends in no empty cells."""
    if spelling.separator and line.cells.endswith(BLANK):
        return False
    cells = line.cells.strip(BLANK)
    return _is_mostly(symbols, line) or (cells[0] == cells[-1] and cells[0] in symbols)


def _is_mostly(symbols: set[str], line: Line) -> bool:
    visible = line.cells.strip(BLANK)[:HEAD].replace(BLANK, "")
    return 2 * sum(symbol in symbols for symbol in visible) > len(visible)


def _is_numbers(line: Line) -> bool:
    return re.fullmatch(_NUMBERS, line.text[:HEAD].rstrip(" ,;.-")) is not None


def _ornaments(block: list[Line], rows: list[Line], spelling: Spelling) -> set[Line]:
    """Rows that may be the line under a title, or the ~ with which collections of Sokoban levels end each."""
    if len(rows) < 3 or rows[-2].width == 1 or "~" in spelling.named:
        return set()
    under_titles = [line for title, line in pairwise(block[:_MOST_LINES_ABOVE]) if not spelling.knows(title.cells)]
    underlines = {line for line in under_titles if line.width != rows[-1].width and re.fullmatch("~+|#", line.text)}
    return {row for row in rows if row.text == "~" or row in underlines}


def _margin(rows: list[Line], spelling: Spelling) -> set[Line]:
    """Lines of blanks beyond what may be an outer wall with a door."""
    margin: set[Line] = set()
    for inwards in (rows, rows[::-1]):
        blank = list(takewhile(lambda row: not row.width, inwards[:-1]))
        edge = inwards[len(blank)].cells
        if blank and 4 * sum(map(edge.count, spelling.meaning("wall"))) > 3 * len(edge):
            margin.update(blank)
    return margin


def _with_its_doubts(rows: list[Line], doubtful: set[Line], spelling: Spelling) -> Drawing:
    """A drawing with a doubtful line is refused, and offers the parts that such lines leave."""
    drawing = Drawing(rows, spelling)
    parts = [list(run) for is_doubtful, run in groupby(rows, doubtful.__contains__) if not is_doubtful]
    parts = [_between_numbers(part, spelling) for part in parts]
    kept = {row for part in parts for row in part}
    drawing.stray = next((row for row in rows if row not in kept), None)
    if all(_is_worth_offering(part, len(parts)) for part in parts):
        drawing.parts = parts
    return drawing


def _is_worth_offering(part: list[Line], parts: int) -> bool:
    """Not a single column, a stray row among other parts, or a list of numbers whose lines differ in length."""
    widths = {row.width for row in part}
    return max(widths) > 1 and (parts == 1 or len(part) > 1) and (len(widths) == 1 or not _is_numbers(part[-1]))


def _between_numbers(rows: list[Line], spelling: Spelling) -> list[Line]:
    """Without the lines of numbers round them, which may be a size or a start whatever a legend makes of them."""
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


def _doubt_what_the_legend_spells(found: list[Drawing], maps: list[Drawing], spelling: Spelling) -> None:
    """A lone line in the legend's symbols is no title, though a blank line parts it from the map below."""
    named, below = spelling.named.keys() - {BLANK}, maps[-1]
    are_maps = set(maps)
    for drawing in reversed(found):
        line = drawing.rows[0]
        if drawing in are_maps:
            below = drawing
        elif not below.stray and spelling.knows(line.cells) and not named.isdisjoint(line.cells):
            below.stray = line


def _is_writing(rows: list[Line], spelling: Spelling) -> bool:
    """Lines of code or prose that happen to be alike: most have words, and more kinds of symbol than a map has."""
    sample = rows[:HEAD]
    cells = "".join([row.cells[:HEAD] for row in sample])
    if spelling.knows(cells) or 2 * sum(has_word(row.text) for row in sample) < len(sample):
        return False
    return len({symbol for symbol in set(cells) if not spelling.knows(symbol)}) > _MOST_LETTERS or 2 * len(
        set(cells)
    ) > len(cells)


def _is_a_map(drawing: Drawing, widths: set[int]) -> bool:
    """Prose has its own lines of signs and numbers. A lone one is a map if it has a marker, or a map's width."""
    rows, spelling = drawing.rows, drawing.spelling
    if len(rows) > 1:
        return max(row.width for row in rows) > 1 and not _is_writing(rows, spelling)
    is_marked = rows[0].width > 1 and any(symbol in rows[0].cells for symbol in spelling.meaning("start", "goal"))
    return spelling.knows(rows[0].cells) and (is_marked or rows[0].width in widths)
