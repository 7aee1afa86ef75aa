"""One turn of a chase in words: who is where, what each monster chose, and what happened."""

from collections.abc import Iterator
from functools import cache

from rogue_path.grid import Grid
from rogue_path.monsters.chase import Turn
from rogue_path.monsters.events import Event, is_built_in
from rogue_path.views.locale import Language
from rogue_path.views.reports.choices import ChoiceWords
from rogue_path.views.scene.monster_marks import marks_of
from rogue_path.wording import xy

# Up to this many monsters are drawn as their numbers and listed on every turn.
NUMBERED = 10


def _explanations(language: Language, grid: Grid, turn: Turn) -> Iterator[list[str]]:
    for number, choice in enumerate(turn.choices):
        who = monster_name(language, turn, number)
        now_at = turn.monsters[number].at if turn.number else None
        if lines := list(ChoiceWords(language, grid, choice).lines(who, now_at)):
            yield lines


def choice_lines(language: Language, grid: Grid, turn: Turn) -> Iterator[str]:
    for heading, *details in _explanations(language, grid, turn):
        yield heading
        yield from (f"  {detail}" for detail in details)


def choice_paragraphs(language: Language, grid: Grid, turn: Turn) -> list[str]:
    """Each monster's choice as one paragraph, since a picture wraps its notes and keeps no indent."""
    return [
        " ".join(line if line.endswith((".", "。")) else language.say("{sentence}.", sentence=line) for line in lines)
        for lines in _explanations(language, grid, turn)
    ]


def occupants(language: Language, grid: Grid, turn: Turn) -> list[tuple[int, str]]:
    """The cells of the player and the living monsters, each with its owner's name, hp and state."""
    found = [(grid.cell(turn.player), f"{language.say('player')}, hp {turn.hp}")]
    for number, (kind, at, state, hp) in enumerate(turn.monsters):
        if hp > 0:
            words = f"{number} {kind_in_words(language, kind)}, hp {hp}, {state_in_words(language, state)}"
            found.append((grid.cell(at), words))
    return found


def event_lines(language: Language, turn: Turn) -> list[str]:
    return [_event(language, turn, event) for event in turn.events]


def monster_name(language: Language, turn: Turn, number: int) -> str:
    """A monster's symbol on the map, and then its kind."""
    kind = turn.monsters[number].kind
    symbol = number if len(turn.monsters) <= NUMBERED else marks_of(kind).monster.ascii
    return f"{symbol} {kind_in_words(language, kind)}"


@cache
def kind_in_words(language: Language, name: str) -> str:
    """The name of a built-in kind in the language. A user's own kind keeps its name."""
    built_in = {
        "greedy": language.say("greedy"),
        "rain": language.say("rain"),
        "storm": language.say("storm"),
        "lightning": language.say("lightning"),
        "snow": language.say("snow"),
        "mob": language.say("mob"),
    }
    return built_in.get(name, name)


@cache
def state_in_words(language: Language, name: str) -> str:
    """The name of a built-in state in the language. A user's own state keeps its name."""
    built_in = {
        "idle": language.say("idle"),
        "patrol": language.say("patrol"),
        "chase": language.say("chase"),
        "attack": language.say("attack"),
        "flee": language.say("flee"),
        "dead": language.say("dead"),
    }
    return built_in.get(name, name)


def _event(language: Language, turn: Turn, event: Event) -> str:
    number = event["monster"]
    who = language.say("The player") if number is None else monster_name(language, turn, number)
    if number is not None and len(turn.monsters) > NUMBERED:  # many share its letter
        who += f" {xy(turn.monsters[number].at)}"
    if not is_built_in(event):
        return f"{who}: {event['type']}"
    match event["type"]:
        case "attack":
            return language.say("{who} attacks.", who=who)
        case "hit":
            return language.say("{who} is hit.", who=who)
        case "teleport":
            return language.say("{who} cannot strike back, and teleports to {point}.", who=who, point=xy(event["to"]))
        case "death":
            return language.say("{who} dies.", who=who)
        case "stuck":
            return language.say("{who} is stuck near {point}.", who=who, point=xy(event["at"]))
        case "state":
            return f"{who}: {state_in_words(language, event['from'])} -> {state_in_words(language, event['to'])}"
