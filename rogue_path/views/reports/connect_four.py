"""The score of a Connect Four position."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass

from rogue_path.games.connect_four import FourResult
from rogue_path.games.four_lesson import Branch
from rogue_path.games.four_position import ROWS, SIDES
from rogue_path.views.display import Display
from rogue_path.views.locale import Language
from rogue_path.views.report import Record, Report, attributes
from rogue_path.views.reports.names import interruption_notes

COLUMN_DIGITS = "1234567"
SCORE_WIDTH = 6


@dataclass
class FourReport(Report):
    found: FourResult
    with_board: bool

    def records(self) -> Iterator[Record]:
        found = self.found
        record = attributes(found, "moves", "score", "best", "nodes", "depth", "interrupted")
        record["estimate"] = found.depth is not None
        if found.columns:
            record["columns"] = found.columns
        if found.tree:
            record["minimax_nodes"] = found.minimax_nodes
            record["tree"] = [asdict(branch) for branch in found.tree]
        yield record

    def text(self, display: Display) -> Iterator[str]:
        language, moves = display.language, self.found.moves
        if not self.with_board:
            yield f"{moves}: {self._summary(language)}"
            yield from self._explanation(display)
            return
        yield from _board_lines(moves)
        yield language.say("{side} to move: {summary}", side=SIDES[len(moves) % 2], summary=self._summary(language))
        yield from self._explanation(display)
        yield from interruption_notes(language, self.found.interrupted)

    def _explanation(self, display: Display) -> Iterator[str]:
        language, found = display.language, self.found
        if not found.columns:
            return
        mover, other = SIDES[len(found.moves) % 2], SIDES[1 - len(found.moves) % 2]
        if found.tree:
            yield ""
            yield language.say(
                "Alpha-beta, first plies: {mover} seeks the greatest score, {other} the least.",
                mover=mover,
                other=other,
            )
            for branch in found.tree:
                yield from _branch_lines(display, branch, mover, other)
        yield ""
        yield language.say("The score of each column, for {mover} (- is full):", mover=mover)
        yield "".join(column.rjust(SCORE_WIDTH) for column in COLUMN_DIGITS)
        yield "".join(("-" if score is None else str(score)).rjust(SCORE_WIDTH) for score in found.columns)
        if found.minimax_nodes:
            yield language.say_counted(
                "Plain minimax visits {count} node; this search visited {nodes}.",
                "Plain minimax visits {count} nodes; this search visited {nodes}.",
                found.minimax_nodes,
                nodes=found.nodes,
            )
        elif found.tree and not found.interrupted:
            yield language.say("Plain minimax visits too many nodes to count.")

    def _summary(self, language: Language) -> str:
        found = self.found
        text = language.say_counted(
            "score {score}, best column {best}, {count} node",
            "score {score}, best column {best}, {count} nodes",
            found.nodes,
            score=found.score,
            best=found.best,
        )
        if found.depth is not None:
            text += language.say(" (an estimate from depth {depth})", depth=found.depth)
        return text


def _branch_lines(display: Display, branch: Branch, mover: str, other: str) -> Iterator[str]:
    pruned = [str(reply.column) for reply in branch.replies if reply.pruned]
    yield f"{mover} {branch.column}    {_window(display, branch)} {'<=' if pruned else ' ='} {branch.score}"
    for reply in branch.replies:
        if not reply.pruned:
            yield f"  {other} {reply.column}  {_window(display, reply)}  = {reply.score}"
    if pruned:
        yield f"  {other} " + display.language.say("{columns} pruned", columns=" ".join(pruned))


def _window(display: Display, branch: Branch) -> str:
    alpha, beta, infinity = ("alpha", "beta", "inf") if display.ascii else ("α", "β", "∞")
    low = f"-{infinity}" if branch.alpha is None else branch.alpha
    high = f"+{infinity}" if branch.beta is None else branch.beta
    return f"{alpha} {low:<{SCORE_WIDTH}} {beta} {high:<{SCORE_WIDTH}}"


def _board_lines(moves: str) -> Iterator[str]:
    stacks = dict.fromkeys(COLUMN_DIGITS, "")
    for turn, column in enumerate(moves):
        stacks[column] += SIDES[turn % 2]
    for row in reversed(range(ROWS)):
        yield " ".join(stack.ljust(ROWS, ".")[row] for stack in stacks.values())
    yield " ".join(COLUMN_DIGITS)
