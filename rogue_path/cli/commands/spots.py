from functools import partial
from typing import TypedDict, Unpack

import click

from rogue_path.analysis.spots import spots
from rogue_path.cli import mobs, options
from rogue_path.cli.parameters import POINT
from rogue_path.cli.run import LoadedMap, Run
from rogue_path.grid import Point
from rogue_path.views.reports.spots import SpotsReport


class SpotsQuestion(TypedDict):
    """The options that go to `spots` as they are."""

    monster: Point | None
    attacker: Point | None
    attack_range: int


@options.runs(SpotsReport)
@click.option("--monster", type=POINT, help="Put the monster here, not at the map's M.")
@click.option("--attacker", type=POINT, help="Ask instead where monsters teleport when hit from here.")
@options.diff
@options.ranges
@mobs.option
def command(run: Run, diff: bool, monster_range: int, mob: str | None, **asked: Unpack[SpotsQuestion]) -> None:
    """Mark the cells from which a hit makes an idle monster teleport, because no click of its own gets next to the
    attacker.

    \b
    Examples:
      rogue-path spots example:cliff
      rogue-path spots example:cliff --attacker 12,5
      rogue-path spots example:server:cave --mob OGRE --monster 4,4
    """
    attacker = asked["attacker"]
    if asked["monster"] and attacker:
        raise click.UsageError("Give --monster or --attacker, not both.")
    opponents = mobs.Opponents(run, mob, monster_range)

    def answer(loaded: LoadedMap) -> SpotsReport:
        opponent = opponents.on(loaded)
        spots_on = partial(spots, rules=loaded.rules, monster_range=opponents.range, mob=opponent, **asked)
        found, before = spots_on(loaded.grid), None
        if diff:
            could_stand = attacker is None or loaded.had_floor_at(attacker)
            before = spots_on(loaded.unedited) if could_stand else found.emptied()
        return SpotsReport(loaded.name, found, before, opponent)

    run.each_map(answer)
