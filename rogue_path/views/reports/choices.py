"""The numbers that a monster chose its step by, as a record and in words."""

from collections.abc import Iterator

from rogue_path.grid import Grid, Point
from rogue_path.monsters.choices import Choice, Considered, ConsideredRoute
from rogue_path.views.locale import Language
from rogue_path.views.report import Record, attributes
from rogue_path.wording import xy


def choice_record(choice: Choice) -> Record:
    considered = [each._asdict() for each in choice.considered]
    outcome = attributes(choice, "best", "banned", "random_from")
    return {"target": choice.target, "method": choice.method, "considered": considered, **outcome}


class ChoiceWords:
    def __init__(self, language: Language, grid: Grid, choice: Choice) -> None:
        self.language = language
        self.choice = choice
        self._comma, self._space = ("、", "") if language is Language.JAPANESE else (", ", " ")
        ways = {
            "W": language.say("left"),
            "E": language.say("right"),
            "N": language.say("up"),
            "S": language.say("down"),
        }
        self._way_to = {grid.beside(choice.origin, way): word for way, word in ways.items()}

    def lines(self, who: str, now_at: Point | None) -> Iterator[str]:
        """A heading and its details. A monster that had no target and weighed no step has none.

        `now_at` is None before anyone has moved.
        """
        language, choice = self.language, self.choice
        if choice.target is None and choice.method is None:
            return
        # The map shows where it is now, and the scores are of the cell that it came from.
        if now_at is None or now_at == choice.origin:
            standing = language.say("{who} at {point}", who=who, point=xy(choice.origin))
        else:
            standing = language.say(
                "{who} at {point}, from {origin}", who=who, point=xy(now_at), origin=xy(choice.origin)
            )
        if choice.target is None:
            yield language.say("{standing}, no target", standing=standing)
        else:
            yield language.say("{standing}, target {target}", standing=standing, target=xy(choice.target))
        yield from self._weighing()
        if choice.method is not None or now_at not in (None, choice.origin):
            yield self._space.join(self._outcome(now_at))

    def _step(self, at: Point) -> str:
        return self._way_to.get(at) or xy(at)

    def _weighing(self) -> Iterator[str]:
        language, choice = self.language, self.choice
        steps = [each for each in choice.considered if isinstance(each, Considered) and each.score is not None]
        scores = self._comma.join(f"{self._step(step.at)} {step.score}" for step in steps)
        match choice.method:
            case "manhattan" if steps:
                yield language.say("Manhattan distance, least wins: {scores}", scores=scores)
            case "steer":
                yield language.say("Squared distance, least wins: {scores}", scores=scores)
            case "flee":
                yield language.say("Squared distance, greatest wins: {scores}", scores=scores)
            case "score" if steps:
                yield language.say("Its own score, least wins: {scores}", scores=scores)
            case "route":
                yield from (self._route(each) for each in choice.considered if isinstance(each, ConsideredRoute))

    def _route(self, route: ConsideredRoute) -> str:
        text = self.language.say(
            "Route to {end}: first step {step}, distance {distance}, occupied cells {occupied}",
            end=xy(route.to),
            step=self._step(route.at),
            distance=route.score,
            occupied=route.occupied,
        )
        return text + self.language.say(", first step blocked") if route.blocked else text

    def _outcome(self, now_at: Point | None) -> Iterator[str]:
        language, choice = self.language, self.choice
        if choice.method == "kept_route":
            yield language.say("It keeps its route.")
        if choice.method == "route" and choice.best and choice.target:
            yield language.say("It takes the route to {end}.", end=xy(choice.target))
        if choice.method == "route" and not choice.considered:
            yield language.say("Its search finds no route.")
        if choice.banned:
            yield language.say("It may not turn back ({step}).", step=self._step(choice.banned))
        if choice.best and choice.random_from is not None:
            yield language.say("The best ({step}) is blocked.", step=self._step(choice.best))
        if choice.random_from:
            yield language.say("It draws from: {steps}.", steps=self._comma.join(map(self._step, choice.random_from)))
        if now_at == choice.origin:
            yield language.say("It stays.")
        elif now_at:
            yield language.say("It steps: {step}.", step=self._step(now_at))
