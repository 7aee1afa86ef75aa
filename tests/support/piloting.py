"""Driving a page with Textual's pilot, and reading what it shows."""

import asyncio
import functools
import re
import time
from contextlib import asynccontextmanager

from textual import events

from rogue_path.screens.app import PageApp


def piloted(test):
    @functools.wraps(test)
    def run(*args, **kwargs):
        asyncio.run(test(*args, **kwargs))

    return run


@asynccontextmanager
async def using(page, size=(80, 24)):
    async with PageApp(page).run_test(size=size) as pilot:
        await pilot.pause()
        yield User(pilot)


class User:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def lines(self):
        return [strip.text.rstrip() for strip in self.app.screen._compositor.render_strips()]

    @property
    def text(self):
        return "\n".join(self.lines)

    @property
    def status(self):
        """None while the application runs."""
        return self.app.return_code

    async def press(self, *keys):
        await self.pilot.press(*keys)

    async def enter(self, text):
        """Replaces what a prompt offers."""
        await self.press("ctrl+u")
        self.app.post_message(events.Paste(text))
        await self.press("enter")

    async def until(self, condition):
        deadline = time.monotonic() + 60
        while not condition():
            assert time.monotonic() < deadline, self.text
            await asyncio.sleep(0.01)

    async def sees(self, pattern):
        await self.until(lambda: re.search(pattern, self.text))

    async def mouse(self, kind, x, y, button=0, shift=False):
        """As the terminal reports it, so that a drag keeps its button and a release makes a click."""
        self.app.post_message(kind(None, x, y, 0, 0, button, shift, False, False))
        await self.pilot.pause()

    async def click(self, x, y):
        await self.mouse(events.MouseDown, x, y, 1)
        await self.mouse(events.MouseUp, x, y, 1)

    async def click_on(self, words):
        y = max(y for y, line in enumerate(self.lines) if words in line)
        await self.click(self.lines[y].index(words), y)

    async def drag(self, *points, button=1):
        places = [self.places[point] for point in points]
        await self.mouse(events.MouseDown, *places[0], button)
        for place in places[1:]:
            await self.mouse(events.MouseMove, *place, button)
        await self.mouse(events.MouseUp, *places[-1], button)

    @property
    def places(self):
        """Where each point of the map is drawn, going by the coordinates that are printed round it."""
        ruler = re.search(r"-?\d+", self.lines[1])
        places = {}
        for row, line in enumerate(self.lines[2:], 2):
            if label := re.match(r" *(-?\d+) ", line):
                for column in range(label.end(), len(line), 2):
                    places[int(ruler[0]) + (column - ruler.start()) // 2, int(label[1])] = column, row
            else:
                break
        return places

    @property
    def cells(self):
        lines = self.lines
        return {point: lines[y][x : x + 2].ljust(2) for point, (x, y) in self.places.items()}

    def marked(self, symbols):
        return {point for point, text in self.cells.items() if text[0] in symbols}
