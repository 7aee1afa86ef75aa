// What the mouse and fingers do on a map. The style sheet says when a swipe up or down scrolls the page instead.

import { clamp } from "./dom.js";
import { ZOOM_STEP } from "./view.js";

const LONGEST_TAP = 6;
const WHEEL_PIXELS_A_STEP = 200;

const gapBetween = (one, other) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);

function pointInView(canvas, view, { clientX, clientY }) {
  const { left, top } = canvas.getBoundingClientRect();
  return [clientX - left - view.axisLeft, clientY - top - 1];
}

/** `hover` and `tap` are given a point of the view, and `hover` is given nothing when the mouse leaves. */
export function followPointers(canvas, view, { hover, tap }) {
  const pointOf = (event) => pointInView(canvas, view, event);
  const pressed = new Map();
  let tapping = null;

  /** The cell midway between two fingers stays between them, so that they both zoom and move the map. */
  function move(event, before) {
    const [across, down] = [event.clientX - before.clientX, event.clientY - before.clientY];
    const other = [...pressed.values()].find((finger) => finger !== event);
    if (other) {
      const between = pointOf(before).map((at, axis) => (at + pointOf(other)[axis]) / 2);
      view.zoomAt(gapBetween(event, other) / (gapBetween(before, other) || 1), between);
      view.drag(across / 2, down / 2);
    } else if (view.isZoomed) {
      const unused = view.drag(across, down);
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
    if (event.pointerType !== "touch") hover(pointOf(event));
  };
  canvas.onpointerup = canvas.onpointercancel = (event) => {
    pressed.delete(event.pointerId);
    if (tapping && event.type === "pointerup") tap(pointOf(tapping));
    tapping = null;
  };
  canvas.onpointerleave = () => hover();
  // Without this, the browser would take two fingers that move up or down for a swipe.
  canvas.addEventListener("touchmove", (event) => pressed.size > 1 && event.preventDefault(), { passive: false });
}

/** The wheel scrolls the page where there is nothing to zoom out of, and in a text unless Ctrl is held. */
export function followWheel(canvas, view, isInAText) {
  canvas.onwheel = (event) => {
    const isForThePage = (event.deltaY > 0 && !view.isZoomed) || (isInAText && !event.ctrlKey);
    if (event.deltaY === 0 || isForThePage) return;
    event.preventDefault();
    view.zoomAt(ZOOM_STEP ** clamp(-event.deltaY / WHEEL_PIXELS_A_STEP, -1, 1), pointInView(canvas, view, event));
  };
}
