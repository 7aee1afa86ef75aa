// The keys that work on every map.

import { ZOOM_STEP } from "./view.js";

const ZOOM_BY_KEY = { "+": ZOOM_STEP, "=": ZOOM_STEP, "-": 1 / ZOOM_STEP, 0: 0 };
const WAY_BY_KEY = {
  ArrowLeft: [-1, 0],
  ArrowDown: [0, 1],
  ArrowUp: [0, -1],
  ArrowRight: [1, 0],
  h: [-1, 0],
  j: [0, 1],
  k: [0, -1],
  l: [1, 0],
};
const SHARE_MOVED = 1 / 4;

/** Gives whether the key has been used. An arrow moves the cursor, or with Shift the map. */
export function useMapKey({ key, shiftKey }, chart) {
  const { view } = chart;
  const way = WAY_BY_KEY[key];
  if (key in ZOOM_BY_KEY) {
    chart.zoom(ZOOM_BY_KEY[key]);
  } else if (key.startsWith("Arrow") && !shiftKey) {
    chart.moveCursor(way);
  } else if (way && view.isZoomed) {
    view.drag(-way[0] * view.width * SHARE_MOVED, -way[1] * view.height * SHARE_MOVED);
  } else {
    if (key === "Escape") chart.keep(undefined);
    return false;
  }
  return true;
}

/** Gives `useKey` the keys that are meant neither for the browser nor for the control that has the focus. */
export function followKeys(target, useKey) {
  target.addEventListener("keydown", (event) => {
    const isForAControl =
      event.target.matches("[type=search]") ||
      (event.key === " " && event.target.matches("button")) ||
      (["ArrowUp", "ArrowDown"].includes(event.key) && event.target.matches("select, input"));
    if (!event.ctrlKey && !event.metaKey && !event.altKey && !isForAControl && useKey(event)) event.preventDefault();
  });
}
