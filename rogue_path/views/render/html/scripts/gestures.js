// What the mouse and fingers do on a map. Unzoomed, the style sheet leaves a swipe up or down to the page.

import { clamp } from "./dom.js";
import { AXIS_LEFT } from "./painting.js";
import { ZOOM_STEP } from "./view.js";

const LONGEST_TAP = 6;
const WHEEL_PIXELS_A_STEP = 200;

const gapBetween = (one, other) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);

function pointOnBoard(canvas, { clientX, clientY }) {
  const { left, top } = canvas.getBoundingClientRect();
  return [clientX - left - AXIS_LEFT, clientY - top - 1];
}

/** `hover` and `tap` are given a point on the board, and `hover` nothing when the mouse leaves. */
export function followPointers(canvas, view, { hover, tap }) {
  const pressed = new Map();
  let tapping = null;

  function move(event, before) {
    const other = [...pressed.values()].find((finger) => finger !== event);
    if (other) {
      view.zoomAt(gapBetween(event, other) / (gapBetween(before, other) || 1), pointOnBoard(canvas, other));
    } else if (view.isZoomed) {
      const unused = view.drag(event.clientX - before.clientX, event.clientY - before.clientY);
      if (event.pointerType === "touch") scrollBy(0, -unused);
    }
  }

  canvas.onpointerdown = (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, event);
    tapping = pressed.size === 1 ? event : null;
  };
  canvas.onpointermove = (event) => {
    const before = pressed.get(event.pointerId);
    if (before) {
      if (tapping && gapBetween(event, tapping) > LONGEST_TAP) tapping = null;
      pressed.set(event.pointerId, event);
      move(event, before);
    }
    if (event.pointerType !== "touch") hover(pointOnBoard(canvas, event));
  };
  canvas.onpointerup = canvas.onpointercancel = (event) => {
    pressed.delete(event.pointerId);
    if (tapping && event.type === "pointerup") tap(pointOnBoard(canvas, tapping));
    tapping = null;
  };
  canvas.onpointerleave = () => hover();
}

/** The wheel scrolls the page where there is nothing to zoom out of, and inside another page unless Ctrl is held. */
export function followWheel(canvas, view) {
  canvas.onwheel = (event) => {
    const isForThePage = (event.deltaY > 0 && !view.isZoomed) || (self !== top && !event.ctrlKey);
    if (event.deltaY === 0 || isForThePage) return;
    event.preventDefault();
    view.zoomAt(ZOOM_STEP ** clamp(-event.deltaY / WHEEL_PIXELS_A_STEP, -1, 1), pointOnBoard(canvas, event));
  };
}
