"""Screens of two sizes, and ways to look at a page."""

import io
import re
from itertools import combinations

from PIL import Image

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 390, "height": 720}, "has_touch": True, "is_mobile": True}
# A canvas's margins, for its axes.
LEFT, TOP, BELOW = 34, 1, 24


def reloaded(page, once_the_address_has):
    page.wait_for_url(lambda url: once_the_address_has in url)
    page.reload()
    page.wait_for_selector("body.ready")


def screenshot(of):
    return Image.open(io.BytesIO(of.screenshot())).convert("RGB")


def fits_across(page):
    return page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]


def least_side_of_a_control(page):
    controls = page.locator("button:visible, select:visible, input:visible").all()
    return min(control.bounding_box()[side] for control in controls for side in ("width", "height"))


def reading(page, point):
    """What the page says of the cell under the mouse, once the mouse is at a point."""
    page.mouse.move(*point)
    shown = page.locator(".reading.pointed").all_inner_texts() or page.locator(".reading").all_inner_texts()
    return shown[0] if shown else None


def centre(page, rows, column, row, panel=0):
    """The point at the middle of a cell, while the whole board is in view."""
    box = page.locator("figure canvas").nth(panel).bounding_box()
    size = (box["height"] - TOP - BELOW) / rows
    return box["x"] + LEFT + (column + 0.5) * size, box["y"] + TOP + (row + 0.5) * size


def point_read(page, point):
    return tuple(map(int, re.match(r"\((-?\d+),(-?\d+)\)", reading(page, point)).groups()))


def in_words(point):
    return f"({point[0]},{point[1]})"


def middle(page):
    box = page.locator("figure canvas").bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def touch(page, *frames):
    """Each frame has the point of every finger."""
    session = page.context.new_cdp_session(page)
    for kind, points in (("Start", frames[0]), *(("Move", each) for each in frames[1:]), ("End", ())):
        fingers = [{"x": x, "y": y, "id": number} for number, (x, y) in enumerate(points)]
        session.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": fingers})


def swipe_up(page, pixels):
    x, y = middle(page)
    touch(page, *([(x, y - pixels * step / 5)] for step in range(6)))


# Notes each text that is painted on a map, with its box, until that canvas is painted anew.
SPY_ON_TEXTS = """
const { fillText, clip } = CanvasRenderingContext2D.prototype;
CanvasRenderingContext2D.prototype.clip = function () { this.canvas.texts = []; clip.call(this); };
CanvasRenderingContext2D.prototype.fillText = function (text, x, y) {
  const { actualBoundingBoxLeft: left, actualBoundingBoxRight: right } = this.measureText(text);
  const { a: scale, e: across, f: down } = this.getTransform();
  [x, y] = [x + across / scale, y + down / scale];
  this.canvas.texts?.push({ text: `${text}`, x, y, left: x - left, right: x + right });
  fillText.apply(this, arguments);
};
"""


def texts_on(page, panel=0):
    """What is written on a map and its axes. Points are counted from the corner of its canvas."""
    return page.locator("figure canvas").nth(panel).evaluate("canvas => canvas.texts")


def on_the_page(page, text, panel=0):
    """The point at which one of the `texts_on` a map stands."""
    box = page.locator("figure canvas").nth(panel).bounding_box()
    return box["x"] + text["x"], box["y"] + text["y"]


def are_apart(texts, by=11):
    return all(
        abs(one["y"] - other["y"]) >= by or one["right"] <= other["left"] or other["right"] <= one["left"]
        for one, other in combinations(texts, 2)
    )


def screen(width, height):
    return PHONE | {"viewport": {"width": width, "height": height}}
