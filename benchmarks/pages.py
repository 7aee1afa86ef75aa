"""Pages beside the last release, and how an audit's page grows with its findings."""

from pathlib import Path

from common import (
    COMMAND,
    compared,
    comparison,
    drawn,
    duration,
    field,
    heading,
    last_release,
    process,
    ratio,
    row,
    side_by_side,
)

COLUMNS = 100


def cells_with_a_monster_each(count):
    """A map with so many monsters that are walled in, each of which is a finding."""
    rows = ["#" * 2 * COLUMNS, "M#" * COLUMNS] * (count // COLUMNS)
    return "\n".join(["S" + "." * (2 * COLUMNS - 1), *rows])


def run(scratch):
    page, file = Path(scratch, "page.html"), Path(scratch, "map.txt")
    comparison("Pages", "last release")
    for side in (100, 200):
        file.write_text(drawn(field(side, side)), encoding="utf-8")
        words = (
            "compare",
            file,
            "--rules",
            "astar",
            "--start",
            f"{side // 2},{side // 2}",
            "--goal",
            "0,0",
            "--to",
            "html",
        )
        (theirs, _), (ours, _) = side_by_side((last_release("rogue-path"), *words), (COMMAND, *words), repeat=3)
        compared(f"`compare`, {side}×{side}", theirs, ours)

    heading("The page of an audit", "findings on one map", "time", "growth", "size")
    before = None
    for count in (500, 5_000, 50_000):
        file.write_text(cells_with_a_monster_each(count), encoding="utf-8")
        seconds, _ = process(COMMAND, "audit", file, "--set", "cut_corners=false", "-o", page)
        row(
            f"{count:,}",
            duration(seconds),
            ratio(seconds / before) if before else "",
            f"{page.stat().st_size // 1024} KiB",
        )
        before = seconds
