"""The answers to a table of queries, and their summary."""

from collections.abc import Iterable, Iterator

from rogue_path.analysis.queries import Answers
from rogue_path.views.locale import Language
from rogue_path.views.report import Record, RecordRun
from rogue_path.views.reports.check import Answer, CheckReport


class QueriesReport(CheckReport):
    def __init__(self, name: str, batches: Iterable[Answers], with_path: bool, with_nearest: bool) -> None:
        answers = (_answer(each, number) for each in batches for number in range(len(each.queries)))
        super().__init__(name, answers, with_path, with_nearest)
        self.batches = batches

    def records(self) -> Iterator[Record | RecordRun]:
        """Most rows of a long table come out alike but for their points, and so need no record of their own."""
        for answers in self.batches:
            # A run takes its paths from the batch, which has one even for a click that the server drops.
            if self.with_nearest or answers.walks != answers.batch.walks:
                yield from (self._record(_answer(answers, number)) for number in range(len(answers.queries)))
            else:
                yield self._run(answers)

    def _run(self, answers: Answers) -> RecordRun:
        batch = answers.batch

        def record_at(number: int) -> Record:
            return self._record(_answer(answers, number, with_cells=False))

        points, paths = {"start": batch.starts, "goal": batch.goals}, {"path": batch.routes} if self.with_path else {}
        lengths = [query.length for query in answers.queries]
        if None not in lengths and all(answers.walks) and not answers.diverted:
            # In a scenario no two rows have the same figures, so those are filled in too.
            numbers = {**batch.route_figures(), "expected": lengths}
            return RecordRun(batch.grid, record_at, answers.matches, points, paths, numbers)
        outcomes = batch.outcomes()
        for number, result in answers.diverted.items():
            outcomes[number] = outcomes[number], result.verdict, result.ends
        kinds = zip(outcomes, [query.walks for query in answers.queries], lengths, strict=True)
        return RecordRun(batch.grid, record_at, kinds, points, paths, {})


def _answer(answers: Answers, number: int, with_cells: bool = True) -> Answer:
    is_diverted = number in answers.diverted
    result = answers.diverted[number] if is_diverted else answers.batch.result(number, with_cells)
    return Answer(result, answers.queries[number], answers.matches[number])


class Tally:
    """The counts in the summary of a query table."""

    def __init__(self) -> None:
        self.queries = 0
        self.refused = 0
        self.expected = 0
        self.missed = 0
        self.bad_rows = 0

    def add(self, answers: Answers) -> None:
        self.queries += len(answers.queries)
        self.refused += answers.walks.count(False)
        self.expected += len(answers.matches) - answers.matches.count(None)
        self.missed += answers.matches.count(False)

    def summary(self, language: Language) -> str:
        text = language.say(
            "Queries: {queries}, walked: {walk}, refused: {refused}",
            queries=self.queries,
            walk=self.queries - self.refused,
            refused=self.refused,
        )
        if self.expected:
            text += language.say(
                "; as expected: {met} of {expected}, missed: {missed}",
                met=self.expected - self.missed,
                expected=self.expected,
                missed=self.missed,
            )
        if self.bad_rows:
            text += language.say("; bad rows: {bad}", bad=self.bad_rows)
        return text
