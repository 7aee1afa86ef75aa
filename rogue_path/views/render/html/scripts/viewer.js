// A page of maps: it holds what is being looked at, and joins the controls to it.

import { followAddress, numbersIn, writeAddress } from "./address.js";
import { Board } from "./board.js";
import { data } from "./data.js";
import { byId, element } from "./dom.js";
import { followPointers, followWheel } from "./gestures.js";
import { followKeys } from "./keys.js";
import { showOpenList, showPlaces } from "./lists.js";
import { Painting, showsNumbers } from "./painting.js";
import { keyEntry } from "./pen.js";
import { Player } from "./player.js";
import { placeUnder, showReading } from "./reading.js";
import { View, ZOOM_STEP } from "./view.js";

const canvases = [...document.querySelectorAll("figure canvas")];
const boards = data.panels.map((panel) => new Board(panel));
const view = new View(boards[0], canvases, paint);
const player = data.moments.length > 1 ? new Player(showMoment) : null;
/** The panel that is being read, the place that the mouse is over, and the one that was clicked or tapped. */
const chosen = { panel: 0, hovered: undefined, pinned: undefined };

const moment = () => data.moments[player?.position ?? 0];

function paint() {
  const place = chosen.hovered ?? chosen.pinned;
  for (const [number, board] of boards.entries()) new Painting(canvases[number], board, view).paint(place);
  showReading(canvases[chosen.panel], boards[chosen.panel], view, place);
  const { numbersNote } = moment();
  const areNumbersHidden = numbersNote && !showsNumbers(boards[0], view.size);
  byId("numbers-note").textContent = areNumbersHidden ? data.words.zoomForNumbers : numbersNote;
  keepInAddress();
}

function showMoment() {
  const { title, key, notes } = moment();
  boards.forEach((board, number) => {
    board.goTo(player?.position ?? 0);
    canvases[number].previousElementSibling.firstChild.textContent = board.frame.caption;
  });
  byId("title").firstChild.textContent = title;
  byId("key").replaceChildren(...key.map(keyEntry));
  byId("notes").replaceChildren(...notes.map((note) => element("p", {}, note)));
  showPlaces(boards[0], goToPlace);
  showOpenList(boards[chosen.panel], goToPlace);
  paint();
}

function choose(changes) {
  const before = { ...chosen };
  Object.assign(chosen, changes);
  if (chosen.panel !== before.panel) showOpenList(boards[chosen.panel], goToPlace);
  if (Object.keys(chosen).some((name) => chosen[name] !== before[name])) paint();
}

/** Near enough for the cell's number to show. */
function goToPlace(place) {
  choose({ hovered: undefined, pinned: place });
  const readable = Math.max(view.size, boards[0].panel.numberedFrom, data.style.numberedFrom);
  view.centreOn(
    boards[0].columnAndRow(place).map((at) => at + 0.5),
    readable,
  );
  canvases[chosen.panel].scrollIntoView({ block: "nearest" });
}

function zoom(factor) {
  view.zoomTowards(factor, [chosen.pinned, boards[0].frame.focus].filter(Number.isInteger));
}

function keepInAddress() {
  const middle = boards[0].point(...view.under(view.middle).map((at) => at - 0.5));
  writeAddress({
    ...player?.values,
    view: view.isZoomed ? [...middle, view.size].map((number) => Number(number.toFixed(2))).join() : undefined,
    cell: chosen.pinned === undefined ? undefined : boards[0].pointOf(chosen.pinned).join(),
    panel: chosen.pinned !== undefined && chosen.panel > 0 ? chosen.panel + 1 : undefined,
  });
}

function restore(values) {
  const [board] = boards;
  const cell = numbersIn(values.get("cell"), 2);
  chosen.pinned = cell && board.placeAt(...board.columnAndRowOfPoint(...cell));
  chosen.panel = boards[values.get("panel") - 1] ? values.get("panel") - 1 : 0;
  const [x, y, size] = numbersIn(values.get("view"), 3) ?? [0, 0, 0];
  view.centreOn(
    board.columnAndRowOfPoint(x, y).map((at) => at + 0.5),
    size,
  );
  if (player) player.restore(values);
  else showMoment();
}

canvases.forEach((canvas, panel) => {
  const under = (point) => placeUnder(boards[panel], view, point);
  followWheel(canvas, view);
  followPointers(canvas, view, {
    hover: (point) => choose(point ? { panel, hovered: under(point) } : { hovered: undefined }),
    tap(point) {
      const isAgain = panel === chosen.panel && under(point) === chosen.pinned;
      choose({ panel, pinned: isAgain ? undefined : under(point) });
    },
  });
});
followKeys(view, () => choose({ pinned: undefined }));
byId("zoom-in").onclick = () => zoom(ZOOM_STEP);
byId("zoom-out").onclick = () => zoom(1 / ZOOM_STEP);
byId("fit").onclick = () => zoom(0);
matchMedia("(prefers-color-scheme: dark)").onchange = paint;
view.layOut();
followAddress(restore);
addEventListener("resize", () => view.layOut());
document.body.classList.add("ready");
