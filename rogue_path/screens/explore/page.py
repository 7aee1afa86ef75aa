"""What the keys and the mouse do in `explore`."""

import asyncio
import os
import re
from collections import deque
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType

from rogue_path.encoding import fold
from rogue_path.errors import RoguePathError, for_command_line
from rogue_path.grid import COMPASS, Point
from rogue_path.pathfinding.spotter import Ranges
from rogue_path.pathfinding.tracing import trace
from rogue_path.rules import NAMED, Rules
from rogue_path.screens.app import INTERRUPTED, Page, bind
from rogue_path.screens.dialogs import KeyQuestion, Prompt
from rogue_path.screens.drawing import cost_strips, key_strips
from rogue_path.screens.explore import picture
from rogue_path.screens.explore.answers import SECONDS_STALE, Move, Overlay, SketchAnswers
from rogue_path.screens.explore.hand import Hand, line_between
from rogue_path.screens.explore.help import KEYS_BY_TOOL, HelpPage, buttons
from rogue_path.screens.explore.map_view import MapView
from rogue_path.screens.explore.saving import MapSaver, PictureSaver
from rogue_path.screens.explore.sketch import Sketch, Tool
from rogue_path.screens.stepper import StepperPage
from rogue_path.screens.walkthrough import Walkthrough
from rogue_path.screens.widgets import Flow, Heading, Words
from rogue_path.views.reports.rules import label
from rogue_path.views.safe import printable

STRIDE = 10
KEYS_BY_WAY = {"W": ("left", "h"), "S": ("down", "j"), "N": ("up", "k"), "E": ("right", "l")}


class ExplorePage(Page):
    BINDINGS: ClassVar[list[BindingType]] = [
        *(bind(f"{arrow},{letter}", f"walk('{way}', 1)") for way, (arrow, letter) in KEYS_BY_WAY.items()),
        *(
            bind(f"shift+{arrow},{letter.upper()}", f"walk('{way}', {STRIDE})")
            for way, (arrow, letter) in KEYS_BY_WAY.items()
        ),
        bind("pageup", f"walk('N', {STRIDE})"),
        bind("pagedown", f"walk('S', {STRIDE})"),
        bind("home", "go_to_start"),
        bind("end", "go_to_goal"),
        bind("colon", "ask_for_point"),
        *(bind(keys, f"use('{tool}')") for tool, keys in KEYS_BY_TOOL.items()),
        bind("space", "hold"),
        bind("delete,backspace", "remove"),
        bind("u,ctrl+z", "travel(-1)"),
        bind("U,ctrl+y", "travel(1)"),
        bind("r", "switch_rules(1)"),
        bind("R", "switch_rules(-1)"),
        *(bind(str(layer.value), f"toggle_layer({layer.value})") for layer in Overlay),
        bind("t", "trace(True)"),
        bind("enter", "trace(False)"),
        bind("S,ctrl+s", "save"),
        bind("p", "picture"),
        bind("question_mark,f1", "help"),
    ]
    DEFAULT_CSS = """
    ExplorePage .verdict { height: 2; }
    ExplorePage .key { min-height: 1; }
    """

    def __init__(
        self, map_name: str, sketch: Sketch, rules: Rules, ranges: Ranges, saver: MapSaver, pictures: PictureSaver
    ) -> None:
        super().__init__(saver.language)
        self.map_name = map_name
        self.sketch = sketch
        self.hand = Hand(sketch)
        self.saver = saver
        self.pictures = pictures
        self.rule_sets = deque(dict.fromkeys([rules, *NAMED.values()]))
        self.shown_layers = set(Overlay)
        self.answers = SketchAnswers(self, self.language, ranges)
        self.notice = ""
        """A message that stands in place of the verdict until the user's next action."""
        self._question_on_leaving: KeyQuestion | None = None
        self.heading = Heading()
        self.view = MapView(sketch.terrain, sketch.markers.start)
        self.key = Flow(classes="key")
        self.route_line = Flow(classes="line")
        self.verdict = Words(classes="verdict")
        self.buttons = Flow(buttons(self.language, self.hand.tool, is_held=False))

    @property
    def rules(self) -> Rules:
        return self.rule_sets[0]

    def compose(self) -> ComposeResult:
        yield from (self.heading, self.view, self.key, self.route_line, self.verdict, self.buttons)

    # Keeping up

    def _changed(self, notice: str = "") -> None:
        self.notice = notice
        self.answers.ask(self.sketch, self.rules, self.view.cursor, self.shown_layers)
        self.draw()

    def on_mount(self) -> None:
        self.set_interval(SECONDS_STALE, self._forget_stale_answers)
        self._changed()

    def _forget_stale_answers(self) -> None:
        if self.answers.are_awaited:
            self.answers.forget_stale()
            self.draw()

    def on_answered(self) -> None:
        self.draw()

    def on_screen_suspend(self) -> None:
        self.hand.let_go()
        self.draw()

    def on_unmount(self) -> None:
        self.answers.withdraw()

    def draw(self) -> None:
        language, sketch, answers = self.language, self.sketch, self.answers
        grid = self.rules.applied_to(sketch.terrain)
        self.view.draw(picture.board_of(language, grid, self.view.box, sketch, answers))
        unsaved = "  " + language.say("(not saved)") if sketch.has_unsaved_paint else ""
        rules = language.say("Rules: {rules}", rules=label(self.rules))
        self.heading.show(self.map_name, f"  {grid.width}x{grid.height}{unsaved}  {rules}")
        self.key.show(key_strips(picture.key_of(language, grid, answers)) + cost_strips(language, grid))
        self.route_line.show(key_strips([(picture.ROUTE, picture.route_words(language, sketch, answers))]))
        self.verdict.show(self.notice or picture.cursor_words(language, grid, self.view.cursor, answers))
        self.buttons.show(buttons(language, self.hand.tool, self.hand.held is not None))

    # The cursor

    def _move_to(self, point: Point) -> None:
        if self.hand.held:
            self.hand.use(self.hand.held, line_between(self.view.cursor, point), self.rules)
        self.view.cursor = point

    def action_walk(self, way: str, cells: int) -> None:
        view, (across, down) = self.view, COMPASS[way]
        column, row = view.grid.position(view.cursor)
        self._move_to(view.point_near(column + across * cells, row + down * cells, view.grid.box))
        view.follow_cursor()
        self._changed()

    def _jump_to(self, point: Point) -> None:
        self.hand.let_go()
        self.view.cursor = point
        self.view.centre()
        self._changed()

    def action_go_to_start(self) -> None:
        self._jump_to(self.sketch.markers.start)

    def action_go_to_goal(self) -> None:
        self._jump_to(self.sketch.markers.goal or self.view.cursor)

    async def action_ask_for_point(self) -> None:
        await self.app.push_screen(Prompt(self.language, [self.language.say("Go to X,Y:")]), self._go_to_typed)

    def _go_to_typed(self, text: str | None) -> None:
        if not text:
            return
        numbers = re.fullmatch(r"\(?\s*(-?\d{1,18})[\s,]+(-?\d{1,18})\s*\)?", fold(text))
        if numbers is None:
            self._changed(self.language.say("Write a point as two whole numbers, as in 3,4."))
            return
        point = int(numbers[1]), int(numbers[2])
        try:
            self.sketch.terrain.cell(point)
        except RoguePathError as error:
            self._changed(for_command_line(error.words, self.language))
        else:
            self._jump_to(point)

    def on_map_view_pointed(self, event: MapView.Pointed) -> None:
        if event.point != self.view.cursor:
            self._move_to(event.point)
            self._changed()

    # Editing

    def _use_here(self, tool: Tool) -> None:
        refusal = self.hand.use(tool, [self.view.cursor], self.rules)
        if not self.hand.held:
            self.hand.let_go()
        self._changed(for_command_line(refusal, self.language))

    def action_choose(self, tool: str) -> None:
        self.hand.let_go()
        self.hand.tool = Tool(tool)
        self.draw()

    def action_use(self, tool: str) -> None:
        self.action_choose(tool)
        self._use_here(self.hand.tool)

    def action_hold(self) -> None:
        if self.hand.held:
            self.on_map_view_released()
        else:
            self._pick_up(self.sketch.markers.tool_at(self.view.cursor) or self.hand.tool)

    def on_map_view_pressed(self, event: MapView.Pressed) -> None:
        self.hand.let_go()
        self.view.cursor = event.point
        self._pick_up(Tool.FLOOR if event.erases else self.hand.tool_for_press(event.point))

    def _pick_up(self, tool: Tool) -> None:
        self.hand.held = tool
        self._use_here(tool)

    def on_map_view_released(self) -> None:
        self.hand.let_go()
        self._changed()

    def action_remove(self) -> None:
        self.hand.let_go()
        self.sketch.remove(self.view.cursor)
        self.sketch.end_stroke()
        self._changed()

    def action_travel(self, strokes: int) -> None:
        self.hand.let_go()
        self._changed("" if self.sketch.travel(strokes) else self.language.say("The history ends here."))

    # Asking

    def action_switch_rules(self, onward: int) -> None:
        self.rule_sets.rotate(-onward)
        self._changed()

    def action_toggle_layer(self, number: int) -> None:
        self.shown_layers ^= {Overlay(number)}
        self._changed()

    async def action_trace(self, prefers_goal: bool) -> None:
        """Open the stepper. Later keys wait for this, so that they reach the new page."""
        start, goal, _ = self.sketch.markers
        move = Move(self.sketch.terrain, start, (prefers_goal and goal) or self.view.cursor, self.rules)
        self._changed(picture.AWAITED)
        try:
            walk = await asyncio.to_thread(lambda: Walkthrough(self.language, trace(*move)))
        except RoguePathError as error:
            self._changed(for_command_line(error.words, self.language))
        else:
            self._changed()
            await self.app.push_screen(StepperPage(walk))

    async def action_help(self) -> None:
        await self.app.push_screen(HelpPage(self.language))

    # Saving and leaving

    async def action_save(self, then_leave_with: int | None = None) -> None:
        def go_on(name: str | None) -> None:
            self.run_worker(self._save(name, then_leave_with))

        await self.app.push_screen(self.saver.prompt(self.saver.name), go_on)

    async def _save(self, name: str | None, then_leave_with: int | None) -> None:
        if await self.saver.save(self.app, self.sketch.grid, name):
            self.sketch.mark_saved()
            self._changed(self.language.say("Saved {name}.", name=self.saver.name))
            if then_leave_with is not None:
                self.app.exit(return_code=then_leave_with)

    async def action_picture(self) -> None:
        def go_on(name: str | None) -> None:
            self.run_worker(self._save_picture(name))

        await self.app.push_screen(self.pictures.prompt(self.pictures.name), go_on)

    async def _save_picture(self, name: str | None) -> None:
        while name and self.answers.are_awaited:
            await asyncio.sleep(SECONDS_STALE)
        file = printable(os.path.basename(self.map_name))  # its folders are nobody's business
        heading = self.language.say("{name} (rules: {rules})", name=file, rules=label(self.rules))
        grid = self.rules.applied_to(self.sketch.terrain)
        snapshot = picture.snapshot(self.language, grid, self.view.box, self.sketch, self.answers)
        if await self.pictures.save(self.app, (heading, snapshot), name):
            self._changed(self.language.say("Saved {name}.", name=self.pictures.name))

    async def action_leave(self) -> None:
        await self._leave(status=0)

    async def interrupt(self) -> None:
        """A second Ctrl-C answers the question that the first one raised."""
        if self.app.screen is self._question_on_leaving:
            await super().interrupt()
        else:
            await self._leave(INTERRUPTED)

    async def _leave(self, status: int) -> None:
        language = self.language
        if not self.sketch.has_unsaved_paint:
            self.app.exit(return_code=status)
            return
        labels = {"s": language.say("save"), "y": language.say("quit without saving"), "n": language.say("stay")}
        self._question_on_leaving = KeyQuestion([language.say("The edits are not saved. Quit?")], labels)
        await self.app.push_screen(self._question_on_leaving, partial(self._leave_as_told, status))

    async def _leave_as_told(self, status: int, reply: str | None) -> None:
        if reply == "y":
            self.app.exit(return_code=status)
        elif reply == "s":
            await self.action_save(then_leave_with=status)
