"""`check --queries`: a table streamed over one map, with its bad rows, its summary and its exit status."""

from collections.abc import Iterator

from rogue_path.analysis.queries import Answers, answer_queries
from rogue_path.cli.output.destination import LineFormat
from rogue_path.cli.run import LoadedMap, Run
from rogue_path.errors import TableError
from rogue_path.formats.tables.queries import read_queries
from rogue_path.formats.tables.query import Query
from rogue_path.pathfinding.batch import Batch, BatchSearcher
from rogue_path.pathfinding.searcher import notice_signals
from rogue_path.rules import Rules
from rogue_path.views.locale import Language
from rogue_path.views.reports.queries import QueriesReport, Tally
from rogue_path.views.reports.verdict import other_verdict


def answer_table(run: Run, loaded: LoadedMap, path: str, with_path: bool, with_nearest: bool) -> QueriesReport:
    grid, tally, line_format = loaded.rules.applied_to(loaded.grid), Tally(), run.destination.format
    rival = run.rival_rules(loaded)

    def good_rows() -> Iterator[Query]:
        for query in read_queries(path, run.options.encoding, grid):
            if isinstance(query, TableError):
                tally.bad_rows += 1
                loaded.reading.explain(query)
                run.complain(query)
            else:
                yield query

    def batches() -> Iterator[Answers]:
        run.owes_verdict = True
        keeps_routes = with_path and line_format is not LineFormat.TEXT
        is_watched = path == "-" and run.display.is_terminal
        for answers in answer_queries(grid, loaded.rules, good_rows(), keeps_routes=keeps_routes, singly=is_watched):
            tally.add(answers)
            if rival and not loaded.advice:
                loaded.advice = _first_other_verdict(run.language, answers.batch, rival)
            if tally.missed:
                run.refuse()
            run.progress.show("queries", tally.queries)
            yield answers
        if tally.refused and not tally.expected:
            run.refuse()
        run.owes_verdict = False
        run.tell(tally.summary(run.language))

    return QueriesReport(loaded.name, batches(), with_path, with_nearest)


def _first_other_verdict(language: Language, batch: Batch, rival: Rules) -> str | None:
    other = BatchSearcher(batch.grid, rival, keeps_routes=False, check_in=notice_signals).run(batch.starts, batch.goals)
    for number, ((verdict, *_), (its_verdict, *_)) in enumerate(zip(batch.figures, other.figures, strict=True)):
        if verdict != its_verdict:
            return other_verdict(language, batch.result(number), rival)
    return None
