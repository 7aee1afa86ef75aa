"""Everything that a cell can be drawn as. Each has a symbol or shape of its own, so colour is never the only cue."""

from typing import Literal, NamedTuple

Shape = Literal[
    "triangle", "diamond", "cross", "plus", "band", "bar", "wave", "underline", "frame", "ring", "dot", "speck",
    "halo", "hatch", "letter",
]  # fmt: skip
"""What a picture draws on a cell. The shape "letter" is the mark's `ascii`."""


class Mark(NamedTuple):
    glyph: str
    ascii: str
    style: str
    """The style in a terminal. It has a mid-tone, or sets both colours, so as to read on dark and light backgrounds."""
    fill: str
    """The cell's colour in a picture, on which `shape` is drawn in `ink`."""
    shape: Shape | None = None
    ink: str = "#1b1f27"
    reads_as: str = "floor"
    """What the symbol means when the printout is read back as a map."""
    cost: int = 1
    """The terrain cost that the mark stands for as well."""
    is_label: bool = False
    """Whether the mark is for cells that have one of `Board.labels`, which then takes its colour."""

    def symbol(self, ascii: bool) -> str:
        return self.ascii if ascii else self.glyph


PAPER = "#f6f4ee"
FLOOR = Mark("□", ".", "color(245)", PAPER)
WALL = Mark("■", "#", "", "#3b4252", reads_as="wall")
GAP = Mark("～", "~", "color(223) on color(94)", "#a39587", "hatch", "#5c5047", "gap")
WATER = FLOOR._replace(style="color(153) on color(24)", fill="#b4e0ef", shape="wave", ink="#3f8fb5")
"""In text, water has the symbol of floor, so that a printout reads back as a map."""
START = Mark("☆", "S", "bold color(231) on color(26)", "#1f63c6", "letter", "#ffffff", "start")
GOAL = Mark("★", "G", "bold color(231) on color(161)", "#c81e5b", "letter", "#ffffff", "goal")
PLAYER = START._replace(glyph="＠", ascii="@", reads_as="player")
MONSTER = Mark("Ｍ", "M", "bold color(231) on color(91)", "#7d2fa8", "letter", "#ffffff", "monster")

REACHED = Mark("○", "o", "color(34)", "#b9e2b4", "ring", "#3d8f45", "reached")
UNREACHED = Mark("×", "x", "color(166)", "#f9cfa0", "cross", "#b85c0a", "unreached")
TOO_FAR = Mark("△", "^", "color(33)", "#d5d0f2", "triangle", "#5b4db5", "unreached")
CUT_OFF = Mark("※", "?", "color(133)", "#cfcfcf", "bar", "#555555", "unreached")
REACHED_BUT = Mark("◆", "*", "bold color(166)", "#f5a84f", "diamond", "#7a3a00", "reached")
UNREACHED_BUT = Mark("◇", "+", "bold color(33)", "#8fbdf2", "plus", "#10448a", "unreached")
LOST = Mark("◇", "x", "bold color(133)", "#dcc3ee", "cross", "#5e2487", "unreached")
SPOT = Mark("◎", "!", "bold color(160)", "#f2695c", "dot", "#6e0f08")
IN_SIGHT = Mark("・", ":", "bold color(172)", "#ffe9a8", "speck", "#9a6b00")
RING = Mark("", "", "", PAPER, "halo", "#0b57d0")
"""The entry in a key for the cells of `Board.ringed`."""
CLICK = Mark("", "", "bold color(231) on color(166)", "#d1560b", "letter", "#ffffff", is_label=True)
TRIGGER = Mark("◎", "!", "bold color(200)", PAPER, "frame", "#e0119d")
"""A warp's trigger. Every picture outlines those of its map, over whatever else marks their cells."""

# In the f grid, a node's `ascii` stands before its number.
OPEN = Mark("", " ", "color(16) on color(151)", "#b9e2b4")
CLOSED = Mark("", "_", "color(16) on color(250)", "#c5cad3", "underline", "#7b8290")
CHANGED = Mark("", "+", "bold color(16) on color(221)", "#ffe08a", "frame", "#c79100")
EXPANDED = Mark("", ">", "bold color(231) on color(166)", "#f59a52", "frame", "#8a3c00")
ROUTE = Mark("＊", "*", "bold color(166)", "#ffd9a8", "dot", "#d1560b")
ROUTE_BAND = ROUTE._replace(fill=PAPER, shape="band", ink="#f9b36b")
EXPLORED = Mark("・", ":", "color(34)", "#c9e9c4", "speck", "#3d8f45")
PLAYER_TRAIL = Mark("・", ":", "bold color(33)", "#c4dbf7", "dot", "#1f63c6")
MONSTER_TRAIL = Mark("＋", "+", "color(133)", "#e5cdf2", "plus", "#7d2fa8")

_ARROWS = {
    (0, -1): ("↑", "^"), (1, 0): ("→", ">"), (0, 1): ("↓", "v"), (-1, 0): ("←", "<"),
    (1, 1): ("＼", "\\"), (-1, -1): ("＼", "\\"), (1, -1): ("／", "/"), (-1, 1): ("／", "/"),
}  # fmt: skip


def arrow(step: tuple[int, int], ascii: bool) -> str:
    glyph, plain = _ARROWS[step]
    return plain if ascii else glyph


def full_width(symbol: str) -> str:
    return chr(ord(symbol) + ord("０") - ord("0")) if symbol.isascii() else symbol


def numbered(mark: Mark, digit: int) -> Mark:
    return mark._replace(glyph=full_width(str(digit)), ascii=str(digit), shape="letter")
