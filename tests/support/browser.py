"""Screens of two sizes, and ways to look at a page."""

import io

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
