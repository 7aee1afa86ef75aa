"""The open list of a search that is being replayed: its nodes in order, their figures, and why the first is next."""

from operator import attrgetter

from rogue_path.pathfinding.searcher import Node
from rogue_path.rules import Algorithm, Ties
from rogue_path.views.locale import Language
from rogue_path.views.scene.replay import Replay
from rogue_path.wording import xy

RIVALS_NAMED = 2


class OpenList:
    """The open list at whichever step the replay stands after."""

    def __init__(self, language: Language, replay: Replay) -> None:
        self.language = language
        self.replay = replay
        self.rules = replay.result.rules
        self.names = {
            Algorithm.BFS: [language.say("steps")],
            Algorithm.DIJKSTRA: ["g"],
            Algorithm.GREEDY: ["g", "h"],
        }.get(Algorithm(self.rules.algorithm), ["g", "h", "f"])
        """The names of a node's figures. The search orders by the last."""

    def figures(self, node: Node) -> list[str]:
        number = self.replay.number
        return [number(node.g), number(node.h), number(node.f)][: len(self.names)]

    @property
    def heading(self) -> str:
        return self.language.say("open list: {count}", count=len(self.replay.open))

    @property
    def _next_cell(self) -> int | None:
        """The cell that the search takes next. After its last step that is the goal, if it arrives."""
        replay = self.replay
        if replay.upcoming:
            return replay.upcoming.expanded.cell
        return None if replay.result.route is None else replay.goal

    def first(self, most: int) -> list[Node]:
        """The first nodes in order. Where a heap breaks ties, only the first of equal nodes is sure of its place."""
        nodes, next_cell = self.replay.nodes, self._next_cell
        # A page asks at every step, and these keys need no Python call.
        waiting = sorted(map(nodes.__getitem__, self.replay.open), key=attrgetter("number"))
        if self.rules.ties == Ties.LAST:
            waiting.reverse()
        waiting.sort(key=attrgetter("f"))
        others = [node for node in waiting[:most] if node.cell != next_cell]
        return [nodes[next_cell], *others[: most - 1]] if next_cell in self.replay.open else others

    def why(self, first: list[Node] | None = None) -> str:
        """Why the next node is next. A caller that has the `first` nodes can save sorting them again."""
        language, replay = self.language, self.replay
        if self._next_cell not in replay.open:
            return language.say("The search stops here.")
        node, *others = first or self.first(2 + RIVALS_NAMED)
        values = {"point": xy(replay.grid.point(node.cell)), "name": self.names[-1], "f": replay.number(node.f)}
        rivals = [xy(replay.grid.point(other.cell)) for other in others if other.f <= node.f]
        if not rivals:
            return language.say("Next is {point}: it has the least {name}, {f}.", **values)
        if len(rivals) > RIVALS_NAMED:
            rivals[RIVALS_NAMED:] = [
                f"+{sum(replay.nodes[cell].f <= node.f for cell in replay.open) - 1 - RIVALS_NAMED}"
            ]
        won = {
            Ties.FIRST: language.say("registered first"),
            Ties.LAST: language.say("registered last"),
            Ties.HEAP: language.say("on top of the heap"),
        }[Ties(self.rules.ties)]
        return language.say(
            "Next is {point}: tied at {name} {f} with {rivals}, it was {won}.",
            rivals=" ".join(rivals),
            won=won,
            **values,
        )
