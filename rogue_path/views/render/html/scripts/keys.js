// The keys of a map's page.

import { byId } from "./dom.js";

const BUTTON_BY_KEY = {
  "+": "zoom-in",
  "=": "zoom-in",
  "-": "zoom-out",
  0: "fit",
  " ": "play",
  ArrowLeft: "back",
  ArrowRight: "forward",
};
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

/** Gives whether the key has been used. */
function useKey({ key, shiftKey, target }, view) {
  const isForAControl =
    (key === " " && target.matches("button")) || (["ArrowUp", "ArrowDown"].includes(key) && target.matches("select"));
  if (isForAControl) return false;
  const way = WAY_BY_KEY[key];
  const button = way && shiftKey ? null : byId(BUTTON_BY_KEY[key]);
  if (button) button.click();
  else if (way && view.isZoomed) view.drag(-way[0] * view.width * SHARE_MOVED, -way[1] * view.height * SHARE_MOVED);
  else return false;
  return true;
}

export function followKeys(view, onEscape) {
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "Escape") onEscape();
    else if (useKey(event, view)) event.preventDefault();
  });
  // A button that kept the focus after a click would take Space for itself. One that was tabbed to should.
  addEventListener("click", ({ detail, target }) => {
    if (detail > 0) target.closest("button")?.blur();
  });
}
