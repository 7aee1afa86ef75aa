import click

from rogue_path.cli import options
from rogue_path.cli.parameters import POINT, kind_at
from rogue_path.cli.run import LoadedMap, Run
from rogue_path.games.escape import TURNS, escape
from rogue_path.grid import Point
from rogue_path.views.reports.escape import EscapeReport


@options.runs(EscapeReport, searches=False)
@click.option("--turns", type=click.IntRange(1), default=TURNS, show_default=True, metavar="N", help="How far to look.")
@options.player
@click.option("--monster", "monsters", multiple=True, metavar="X,Y", help="Replace the map's monsters; repeatable.")
@click.option("--goal", type=POINT, help="The way out, if not the map's ★.")
def command(run: Run, turns: int, player: Point | None, monsters: tuple[str, ...], goal: Point | None) -> None:
    """Is the player caught, safe or out within so many turns, if everyone plays perfectly? Ctrl-C gives the answer for
    the most turns searched so far.

    \b
    Examples:
      rogue-path escape example:pincer
      rogue-path escape example:pincer -o pincer.gif
      rogue-path escape example:pen --turns 14
    """
    places = [kind_at(text, "")[1] for text in monsters]

    def answer(loaded: LoadedMap) -> EscapeReport:
        found = escape(loaded.grid, turns, player=player, monsters=places, goal=goal, progress=run.show_search)
        run.interrupted = found.interrupted
        return EscapeReport(loaded.name, found)

    run.each_map(answer)
