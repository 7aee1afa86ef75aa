"""A whole chase."""

from collections import Counter, deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from rogue_path.grid import Grid
from rogue_path.monsters.chase import Turn
from rogue_path.monsters.events import is_built_in
from rogue_path.rules import Rules
from rogue_path.views.display import Display
from rogue_path.views.locale import Language
from rogue_path.views.report import Picture, Record, Report
from rogue_path.views.reports import rules
from rogue_path.views.reports.choices import choice_record
from rogue_path.views.reports.common import map_record
from rogue_path.views.reports.turn_words import NUMBERED, choice_paragraphs, event_lines, monster_name, occupants
from rogue_path.views.reports.turns import (
    TRAIL_TURNS,
    passing_key,
    terrain_key,
    turn_picture,
    turn_scene,
    view_of,
    visited_box,
)
from rogue_path.views.scene.blocks import Block, Figure, Scene
from rogue_path.views.scene.frames import MAX_FRAMES, MOST_SLIDES, frame_stride
from rogue_path.views.scene.marks import Mark
from rogue_path.wording import xy

# A GIF's frames all have the height of the tallest, so each tells only so many events.
EVENTS_A_FRAME = 4


@dataclass
class ChaseReport(Report):
    name: str
    grid: Grid
    in_force: Rules
    turns: Iterable[Turn]
    """The turns are played as they are read, so that a long run is never held whole for its text or records."""
    last_turn_only: bool = False
    """Whether the text shows only the last turn, as for a run that has been watched already."""

    pictures = (Picture.ANIMATION, Picture.STILL)
    frame_milliseconds = 350

    def records(self) -> Iterator[Record]:
        for turn in self.turns:
            everybody = {"player": {"at": turn.player, "hp": turn.hp}, "monsters": _monster_records(turn)}
            yield map_record(self.name, self.in_force, turn=turn.number, **everybody, events=turn.events)

    def text(self, display: Display) -> Iterator[Block]:
        language, grid = display.language, self.grid
        recent: deque[Turn] = deque(maxlen=TRAIL_TURNS + 1)
        summary = Summary(language, grid)
        in_a_key: set[Mark] = set()
        yield from rules.notes(language, self.in_force)
        for turn in self.turns:
            recent.append(turn)
            summary.add(turn)
            if not self.last_turn_only:
                scene = turn_scene(language, grid, recent, view_of(grid, turn))
                first_seen = passing_key(language, scene.board, but=in_a_key)
                in_a_key.update(mark for mark, _ in first_seen)
                scene.key += first_seen
                if turn.number == 0:
                    scene.key += terrain_key(language, scene.board)
                yield from _blocks(scene)
                yield ""
        if self.last_turn_only:
            yield from _blocks(turn_scene(language, grid, recent, view_of(grid, recent[-1])))
        yield from summary.lines(recent[-1])

    def still(self, language: Language) -> Scene:
        """The last turn, with the whole run as its trails."""
        turns = list(self.turns)
        scene = turn_picture(language, self.grid, turns, visited_box(self.grid, turns))
        choices = _first_few(language, choice_paragraphs(language, self.grid, turns[-1]), NUMBERED)
        scene.notes = [*choices, *self._ending(language, turns)]
        return scene

    def animation(self, language: Language) -> Iterator[Scene]:
        return self._frames(language, MAX_FRAMES, is_brief=True)

    def slides(self, language: Language) -> Iterator[Scene]:
        return self._frames(language, MOST_SLIDES, is_brief=False)

    def _frames(self, language: Language, most: int, is_brief: bool) -> Iterator[Scene]:
        """Frames with one view for the whole run. A long run is thinned, and always ends with its last turn."""
        turns = list(self.turns)
        box = visited_box(self.grid, turns)
        stride = frame_stride(len(turns), most)
        for number in reversed(range(len(turns))[::-stride]):
            turn, recent = turns[number], turns[max(number - TRAIL_TURNS, 0) : number + 1]
            scene = turn_picture(language, self.grid, recent, box)
            choices, events = choice_paragraphs(language, self.grid, turn), event_lines(language, turn)
            if is_brief:
                scene.notes = _first_few(language, choices, NUMBERED) + _first_few(language, events, EVENTS_A_FRAME)
            else:
                skipped = turns[max(number - stride + 1, 0) : number]
                scene.notes = [*choices, *events, *_passed_over(language, skipped)]
                scene.occupants = occupants(language, self.grid, turn)
            if number == len(turns) - 1:
                scene.notes[:0] = self._ending(language, turns)
            yield scene

    def _ending(self, language: Language, turns: list[Turn]) -> Iterator[str]:
        summary = Summary(language, self.grid)
        for turn in turns:
            summary.add(turn)
        return summary.lines(turns[-1])


def _first_few(language: Language, lines: list[str], most: int) -> list[str]:
    if len(lines) <= most:
        return lines
    return [*lines[:most], language.say("And {count} more, which a page in HTML shows.", count=len(lines) - most)]


def _passed_over(language: Language, turns: list[Turn]) -> Iterator[str]:
    """The events of the turns that a thinned page has no frame for."""
    for turn in turns:
        yield from (f"{language.say('Turn {turn}', turn=turn.number)}: {line}" for line in event_lines(language, turn))


def _monster_records(turn: Turn) -> list[Record]:
    records: list[Record] = [monster._asdict() for monster in turn.monsters]
    if turn.choices:
        return [{**record, **choice_record(choice)} for record, choice in zip(records, turn.choices, strict=True)]
    return records


def _blocks(scene: Scene) -> list[Block]:
    return [Figure(scene.board, scene.title, scene.key), *scene.notes]


class Summary:
    def __init__(self, language: Language, grid: Grid) -> None:
        self.language = language
        self.goal = grid.goal
        self.arrival: int | None = None
        self.events: Counter[str] = Counter()
        self.first_stuck: dict[int, str] = {}

    def add(self, turn: Turn) -> None:
        if self.arrival is None and turn.player == self.goal and turn.hp > 0:
            self.arrival = turn.number
        for event in turn.events:
            self.events[event["type"]] += 1
            if is_built_in(event) and event["type"] == "stuck":
                number = event["monster"]
                self.first_stuck.setdefault(number, f"{monster_name(self.language, turn, number)} {xy(event['at'])}")

    def lines(self, last: Turn) -> Iterator[str]:
        language = self.language
        alive = sum(monster.hp > 0 for monster in last.monsters)
        if self.arrival is not None:
            yield language.say("The player reached the goal on turn {turn}.", turn=self.arrival)
        if last.hp <= 0:
            yield language.say("The player died on turn {turn}.", turn=last.number)
        elif not alive:
            yield language.say("The last monster died on turn {turn}.", turn=last.number)
        else:
            yield language.say_counted(
                "The player is alive after {count} turn, with hp {hp}.",
                "The player is alive after {count} turns, with hp {hp}.",
                last.number,
                hp=last.hp,
            )
        yield language.say(
            "Monsters alive: {alive} of {total}. Attacks: {attack}. Hits: {hit}. Teleports: {teleport}.",
            alive=alive,
            total=len(last.monsters),
            attack=self.events["attack"],
            hit=self.events["hit"],
            teleport=self.events["teleport"],
        )
        if self.first_stuck:
            yield language.say("Got stuck: {monsters}", monsters=", ".join(self.first_stuck.values()))
