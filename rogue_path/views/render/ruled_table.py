"""A table as lines of text."""

import io

import rich.table
from rich import box
from rich.console import Console
from rich.text import Text

from rogue_path.views.display import Display
from rogue_path.views.scene.blocks import TextTable

PIPED_COLUMNS = 200


def table_lines(display: Display, table: TextTable) -> list[str]:
    """On a terminal the table is tighter, and cells that still do not fit are folded, so nothing is cut off."""
    ruled = rich.table.Table(
        box=box.ASCII2 if display.ascii else box.SIMPLE_HEAD,
        show_edge=False,
        padding=(0, 0 if display.is_terminal else 1, 0, 1),
    )
    for heading in table.word_headings:
        ruled.add_column(heading, overflow="fold")
    for heading in table.figure_headings:
        ruled.add_column(heading, justify="right", overflow="fold")
    for row in table.rows:
        ruled.add_row(*map(Text, row))  # a bare string would be read as markup
    printed = io.StringIO()
    Console(file=printed, width=display.columns or PIPED_COLUMNS, color_system=None).print(ruled)
    return [line.rstrip() for line in printed.getvalue().splitlines()]
