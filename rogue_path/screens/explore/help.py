"""The keys of `explore`: the few that are always shown, and the page that lists them all."""

from typing import ClassVar

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import VerticalScroll
from textual.strip import Strip

from rogue_path.screens.app import Page, bind
from rogue_path.screens.drawing import key_strips
from rogue_path.screens.explore.picture import ROUTE, SPOT, WALK, WARP
from rogue_path.screens.explore.sketch import Tool
from rogue_path.screens.widgets import Flow, Words, button
from rogue_path.views.locale import Language
from rogue_path.views.scene import marks
from rogue_path.views.scene.key import map_labels

KEYS_BY_TOOL = {
    Tool.START: "s",
    Tool.GOAL: "g",
    Tool.MONSTER: "m",
    Tool.WALL: "w,number_sign",
    Tool.GAP: "x,tilde",
    Tool.FLOOR: "f,full_stop",
    Tool.ICE: "i",
}
PAINTED = (marks.START, marks.GOAL, marks.MONSTER, marks.WALL, marks.GAP, marks.FLOOR, marks.WATER)
KEY_COLUMNS = 15


def buttons(language: Language, chosen: Tool, is_held: bool) -> list[Strip]:
    # A click only chooses a tool, as the cursor is then wherever the mouse happened to leave the map.
    names = {Tool.ICE: language.say("ice")}  # the others are words of a map's key
    tools = [
        button(keys[0], names.get(tool) or language.gettext(tool), is_chosen=tool is chosen, action=f"choose('{tool}')")
        for tool, keys in KEYS_BY_TOOL.items()
    ]
    return [
        *tools,
        button("space", language.say("hold"), is_chosen=is_held),
        button("u", language.say("undo")),
        button("r", language.say("rules")),
        button("t", language.say("trace")),
        button("S", language.say("save")),
        button("p", language.say("picture")),
        button("question_mark", language.say("help"), "?"),
        button("q", language.say("quit")),
    ]


class HelpPage(Page):
    BINDINGS: ClassVar[list[BindingType]] = [bind("question_mark,f1,space,enter", "leave")]
    DEFAULT_CSS = """
    HelpPage VerticalScroll { scrollbar-size: 0 0; }
    HelpPage VerticalScroll Flow { margin-top: 1; }
    """

    def compose(self) -> ComposeResult:
        with VerticalScroll():
            for keys, meaning in self._keys():
                yield Words(keys + " " * (KEY_COLUMNS - cell_len(keys)) + meaning)
            yield Flow(self._marks())
        yield Flow([button("q", self.language.say("back"))])

    def _keys(self) -> list[tuple[str, str]]:
        language = self.language
        return [
            (language.say("arrows, hjkl"), language.say("move the cursor; with Shift, ten cells")),
            ("Home  End  :", language.say("go to the start, the goal, or a point X,Y")),
            ("s  g  m", language.say("put the start, the goal or the monster here")),
            ("w  x  f", language.say("paint wall, gap or floor here")),
            ("i", language.say("cast an Ice Wall here, from the start")),
            ("space", language.say("hold that tool, so that it follows the cursor; again to let go")),
            ("Delete", language.say("take away the goal or the monster here")),
            ("u  U", language.say("undo, redo")),
            ("r  R", language.say("the next rule set, the one before")),
            ("1  2  3  4", language.say("show or hide the reach, the reasons, the spots, the route")),
            ("t  Enter", language.say("step through the search to the goal, to the cursor")),
            ("S  Ctrl-S", language.say("save the map")),
            ("p", language.say("save a picture of what is in view")),
            (language.say("left button"), language.say("drag a marker, or use the tool")),
            (language.say("right button"), language.say("paint floor")),
            (language.say("wheel"), language.say("scroll; with Shift or Ctrl, sideways")),
        ]

    def _marks(self) -> list[Strip]:
        language = self.language
        return key_strips(
            [
                *((mark, map_labels(language)[mark]) for mark in PAINTED),
                (marks.REACHED, language.say("reached")),
                (marks.UNREACHED, language.say("over the node limit")),
                (marks.TOO_FAR, language.say("too far")),
                (marks.CUT_OFF, language.say("cut off")),
                (SPOT, language.say("a hit from here makes it teleport")),
                (WARP, language.say("warp")),
                (ROUTE, language.say("route")),
                (marks.numbered(marks.CLICK, 1), language.say("the clicks, in order")),
                (WALK, language.say("the way to the cursor")),
            ]
        )
