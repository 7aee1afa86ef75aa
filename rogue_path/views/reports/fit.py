"""What a fit explains, settles and leaves open."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from rogue_path.analysis.fit.result import Fit
from rogue_path.rules import LIMITS, NAMED
from rogue_path.views.display import Display
from rogue_path.views.locale import Language
from rogue_path.views.report import Record, Report
from rogue_path.views.reports import rules

MOST_LISTED = 30
INDENT = "  "
# The rule set `shortest` has whole costs that stand for these.
_EXACT_COSTS: dict[tuple[str, object], str] = {
    ("straight_cost", NAMED["shortest"].straight_cost): "1",
    ("diagonal_cost", NAMED["shortest"].diagonal_cost): "√2",
}


@dataclass
class FitReport(Report):
    name: str
    fit: Fit

    exports = ("toml",)

    def export(self, extension: str, language: Language) -> bytes:
        return "".join(f"{line}\n" for line in rules.toml_lines(language, self.fit.rules)).encode()

    def records(self) -> Iterator[Record]:
        fit = self.fit
        best = rules.record(fit.rules)
        fitting = {key: [rules.saved(value) for value in values] for key, values in fit.values.items()}
        yield {
            "map": self.name,
            "observations": len(fit.observations),
            "explained": fit.explained,
            "rules": best,
            "changes": {key: best[key] for key in fit.rules.differences(fit.base)},
            "unexplained": [seen._asdict() for seen in fit.unexplained],
            "settled": {key: values[0] for key, values in fitting.items() if len(values) == 1},
            "open": {key: values for key, values in fitting.items() if len(values) > 1},
            "orders": fit.orders,
            "order_pairs": fit.order_pairs,
            "next": [click._asdict() for click in fit.next_tries],
        }

    def text(self, display: Display) -> Iterator[str]:
        language, fit = display.language, self.fit
        yield how_many_explained(language, fit)
        yield language.say("Rules: {rules}", rules=rules.label(fit.rules))
        if all(getattr(fit.rules, key) == cost for key, cost in _EXACT_COSTS):
            yield language.say("Its costs stand for 1 and √2.")
        if len({seen.walks for seen in fit.observations}) == 1:
            yield language.say(
                "Every observation has the same answer. On a map, mark refusals too, as reach --explain does."
            )
        yield from _section(language.say("Not explained:"), _unexplained(language, fit))
        yield from _section(language.say("Settled by the data:"), _settled(language, fit))
        yield from _section(language.say("Left open (these fit about as well):"), _left_open(language, fit))
        yield from _section(language.say("Try these next in the game:"), _next_tries(language, fit))


def how_many_explained(language: Language, fit: Fit) -> str:
    return language.say_counted(
        "Explained: {explained} of {count} observation",
        "Explained: {explained} of {count} observations",
        len(fit.observations),
        explained=fit.explained,
    )


def _shown(key: str, value: int | str | None) -> str:
    return _EXACT_COSTS.get((key, value)) or rules.plain(value)


def _section(heading: str, items: Iterable[str]) -> list[str]:
    """A section with no items is left out, heading and all."""
    lines = [INDENT + item for item in items]
    return ["", heading, *lines] if lines else []


def _unexplained(language: Language, fit: Fit) -> Iterator[str]:
    for seen in fit.unexplained[:MOST_LISTED]:
        outcome = language.say("seen to walk") if seen.walks else language.say("seen to be refused")
        yield f"{language.move(seen.start, seen.goal)}: {outcome}"
    if rest := fit.unexplained[MOST_LISTED:]:
        yield language.say("and {count} more; --format json lists them all", count=len(rest))


def _settled(language: Language, fit: Fit) -> list[str]:
    lines = [f"{key} = {_shown(key, values[0])}" for key, values in fit.values.items() if len(values) == 1]
    if fit.order_pairs:
        pairs = (language.say("{first} before {second}", first=a, second=b) for a, b in fit.order_pairs)
        lines.append("order: " + ", ".join(pairs))
    return lines or [language.say("nothing yet")]


def _left_open(language: Language, fit: Fit) -> Iterator[str]:
    for key, values in fit.values.items():
        if len(values) > 1:
            yield f"{key}: {_choices(language, key, values)}"
    if fit.orders is None:
        yield "order: " + language.say("not every order was tried")
    else:
        yield "order: " + language.say_counted(
            "{count} order, with the other rules as above", "{count} orders, with the other rules as above", fit.orders
        )


def _choices(language: Language, key: str, values: Sequence[int | str | None]) -> str:
    if key not in LIMITS:
        return ", ".join(_shown(key, value) for value in values)
    low, high = values
    if high is None:
        return language.say("{low} or more, or none", low=low)
    return language.say("values from {low} to {high}", low=low, high=high)


def _next_tries(language: Language, fit: Fit) -> Iterator[str]:
    for click in fit.next_tries:
        votes = language.say_counted(
            "walks under {walk} of {count} candidate",
            "walks under {walk} of {count} candidates",
            click.walk + click.refuse,
            walk=click.walk,
        )
        yield f"{language.move(click.start, click.goal)}: {votes}"
