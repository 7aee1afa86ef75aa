from rogue_path.cli import options
from rogue_path.cli.output.destination import LineFormat
from rogue_path.cli.run import LoadedMap, Run
from rogue_path.views.reports.show import ShowReport


@options.runs(ShowReport, searches=False)
def command(run: Run) -> None:
    """Draw a map, with its size, floor count and number of regions. What is printed reads back as a map with the same
    coordinates. It also writes a digit grid (.csv), a Moving AI .map and an OpenKore .fld2.

    \b
    Examples:
      rogue-path show maps/dungeon.txt
      rogue-path show maps/dungeon.txt --crop 16,8,27,14 --style ascii
      rogue-path show maps/dungeon.txt -o dungeon.png
    """

    def answer(loaded: LoadedMap) -> ShowReport:
        whole = loaded.grid
        crop = run.options.crop_on(whole)
        report = ShowReport(loaded.name, whole.crop(crop) if crop else whole, cut_from=whole)
        destination = run.destination
        if destination.path or destination.kind:
            loss = report.loss_in(destination.extension)
        else:
            loss = report.hidden_in_print() if destination.format is LineFormat.TEXT else None
        if loss:
            run.tell(loss)
        return report

    run.each_map(answer)
