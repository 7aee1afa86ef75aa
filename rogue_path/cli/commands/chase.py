from collections.abc import Iterable, Iterator
from typing import TypedDict, Unpack

import click

from rogue_path.cli import mobs, options
from rogue_path.cli.parameters import POINT, kind_at
from rogue_path.cli.run import LoadedMap, Run
from rogue_path.grid import Point
from rogue_path.monsters.chase import TURNS, Chase, Turn, checked_moves, default_kind
from rogue_path.monsters.kinds import KINDS
from rogue_path.views.reports.chase import ChaseReport
from rogue_path.views.reports.turns import as_drawn


class PassedOn(TypedDict):
    """The options that go to `Chase` as they are."""

    player: Point | None
    seed: int
    allow_reverse: bool
    crystal: Point | None
    lake: Point | None
    attack_range: int
    explain: bool


@options.runs(ChaseReport)
@click.option(
    "--monster", "monsters", multiple=True, metavar="KIND@X,Y", help="Replace the map's monsters; repeatable."
)
@click.option(
    "--kind", type=click.Choice(list(KINDS)), help="The kind of the map's monsters. Default: greedy, or mob with --mob."
)
@options.player
@click.option("--moves", default="", metavar="LETTERS", help="A letter a turn: L R U D, . to wait, A to hit.")
@click.option("--play", is_flag=True, help="Take the player's moves from the keyboard.")
@click.option("--explain", is_flag=True, help="Give each monster's target, and the score of each step.")
@click.option("--turns", type=click.IntRange(0), default=TURNS, show_default=True, metavar="N", help="The most turns.")
@click.option("--seed", type=int, default=0, show_default=True, metavar="N", help="The same seed gives the same run.")
@click.option("--allow-reverse", is_flag=True, help="Let steering monsters turn back.")
@click.option("--crystal", type=POINT, help="What storm circles. Default: bottom right.")
@click.option("--lake", type=POINT, help="Where snow retreats. Default: top right.")
@options.ranges
@mobs.option
def command(
    run: Run,
    monsters: tuple[str, ...],
    kind: str | None,
    moves: str,
    play: bool,
    turns: int,
    monster_range: int,
    mob: str | None,
    **setup: Unpack[PassedOn],
) -> None:
    """Let monsters hunt the player, turn by turn, and see where they get stuck or teleport.

    \b
    Examples:
      rogue-path chase example:pen --kind rain --turns 12
      rogue-path chase example:pen --kind rain --turns 3 --explain
      rogue-path chase example:cliff --kind mob --moves A --turns 2
      rogue-path chase example:pen --monster storm@8,5 --monster snow@11,5 -o chase.gif
    """
    opponents = mobs.Opponents(run, mob, monster_range)
    kind = kind or default_kind(mob is not None)
    placed = [kind_at(text, kind) for text in monsters]
    script = checked_moves(moves)

    def answer(loaded: LoadedMap) -> ChaseReport:
        chase = Chase(
            loaded.grid,
            monsters=placed,
            kind=kind,
            rules=loaded.rules,
            monster_range=opponents.range,
            mob=opponents.on(loaded),
            **setup,
        )
        grid = as_drawn(loaded.grid, chase.turn)
        played = _play(run, chase, script, turns) if play else _with_progress(run, chase.run(script, turns), turns)
        was_watched = play and not run.destination.path
        return ChaseReport(loaded.name, grid, loaded.rules, played, last_turn_only=was_watched)

    run.each_map(answer)


def _with_progress(run: Run, turns: Iterable[Turn], total: int) -> Iterator[Turn]:
    for turn in turns:
        run.progress.show("turns", turn.number, total)
        yield turn


def _play(run: Run, chase: Chase, script: str, most_turns: int) -> list[Turn]:
    if not run.display.is_terminal:
        raise click.UsageError("--play needs a terminal. To script the player, use --moves; to keep a run, -o FILE.")
    from rogue_path.screens.chase import play

    return play(run.language, chase, script, most_turns)
