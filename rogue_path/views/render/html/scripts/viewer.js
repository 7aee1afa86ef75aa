// A page of maps: it joins the controls, the lists and the address to its charts.

import { followAddress, numbersIn, writeAddress } from "./address.js";
import { Board } from "./board.js";
import { Chart } from "./chart.js";
import { data } from "./data.js";
import { byId, chooseOption, element, onWidthChange } from "./dom.js";
import { followKeys, useMapKey } from "./keys.js";
import { CellList, showOpenList } from "./lists.js";
import { showsNumbers } from "./painting.js";
import { keyEntry } from "./pen.js";
import { Player } from "./player.js";
import { ZOOM_STEP } from "./view.js";

const LEAST_HEIGHT = 280;
const ROOM_FOR_WORDS = 260;
const BUTTON_BY_KEY = { " ": "play", ",": "back", ".": "forward", p: "previous", n: "next" };
const BUTTON_BY_ARROW = { ArrowLeft: "back", ArrowRight: "forward" };

const canvases = [...document.querySelectorAll("figure canvas")];
const boards = data.panels.map((panel) => new Board(panel));
const numbers = [...boards.keys()];
/** Panels of one place share a chart, and so zoom together. The legs of a route have a chart each. */
const charts = (data.showOnePlace ? [numbers] : numbers.map((number) => [number])).map(chartOf);
const player = data.moments.length > 1 ? new Player(showMoment) : null;
const cellList = byId("places") && new CellList(boards, (panel, place) => choosePanel(panel).goTo(place));
const figureChooser = byId("number");
/** The chart that the buttons and keys act on. */
let active = charts[0];
let hasReadAddress = false;

const moment = () => data.moments[player?.position ?? 0];
const chosenPanel = () => boards.indexOf(active.board);

function chartOf(panels) {
  const own = (list) => panels.map((panel) => list[panel]);
  const options = { isInAText: self !== top, onPaint: afterPainting, onChoose: () => showChoice(chart) };
  const chart = new Chart(own(canvases), own(boards), options);
  return chart;
}

/** Gives the panel's chart. */
function choosePanel(panel) {
  const chart = charts.find((each) => each.boards.includes(boards[panel]));
  chart.keep(chart.kept, chart.boards.indexOf(boards[panel]));
  return chart;
}

function showChoice(chart) {
  const before = active;
  active = chart;
  if (before !== chart) {
    before.kept = undefined;
    before.paint();
  }
  for (const canvas of canvases) canvas.parentNode.classList.toggle("chosen", canvas === chart.canvas);
  showOpenList(chart.board, (place) => chart.goTo(place));
  cellList?.mark(chosenPanel(), chart.kept);
}

function afterPainting() {
  const note = active.board.panel.figures?.[figureChooser?.value] ?? moment().numbersNote;
  const areNumbersHidden = note && !showsNumbers(active.board, active.view.size);
  byId("numbers-note").textContent = areNumbersHidden ? data.words.zoomForNumbers : note;
  const lacksLabels = charts.some(({ badges }) => badges.some(({ isWhole }) => !isWhole));
  byId("labels-note").textContent = lacksLabels ? data.words.zoomForLabels : "";
  if (hasReadAddress) keepInAddress();
}

function showMoment() {
  const { title, key, notes } = moment();
  for (const [number, board] of boards.entries()) {
    board.figureName = figureChooser?.value;
    board.goTo(player?.position ?? 0);
    canvases[number].previousElementSibling.firstChild.textContent = board.frame.caption;
  }
  byId("title").firstChild.textContent = title;
  byId("key").replaceChildren(...key.map(keyEntry));
  byId("notes").replaceChildren(...notes.map((note) => element("p", {}, note)));
  showChoice(active);
  for (const chart of charts) chart.paint();
}

function keepInAddress() {
  const { board, view, kept } = active;
  const middle = board.point(...view.under(view.middle).map((at) => at - 0.5));
  writeAddress({
    ...player?.values,
    number: figureChooser?.value,
    view: view.isZoomed ? [...middle, view.size].map((number) => Number(number.toFixed(2))).join() : undefined,
    cell: kept === undefined ? undefined : board.pointOf(kept).join(),
    panel: chosenPanel() > 0 ? chosenPanel() + 1 : undefined,
  });
}

function restore(values) {
  const { board, view } = choosePanel(boards[values.get("panel") - 1] ? values.get("panel") - 1 : 0);
  const cell = numbersIn(values.get("cell"), 2);
  active.kept = cell && board.placeAt(...board.columnAndRowOfPoint(...cell));
  const [x, y, size] = numbersIn(values.get("view"), 3) ?? [0, 0, 0];
  view.centreOn(
    board.columnAndRowOfPoint(x, y).map((at) => at + 0.5),
    size,
  );
  if (figureChooser) chooseOption(figureChooser, values.get("number"), "");
  if (player) player.restore(values);
  else showMoment();
}

/** A page that loads in a hidden frame has no size yet, so its address is read only once it is shown. */
function layOut() {
  const available = Math.max(document.documentElement.clientHeight - ROOM_FOR_WORDS, LEAST_HEIGHT);
  for (const { view } of charts) view.layOut(available);
  if (hasReadAddress || active.view.width === 0) return;
  hasReadAddress = true;
  followAddress(restore);
}

/** Where there is a slider, ← and → step until the map has the focus, and then they move its cursor. */
function useKey(event) {
  const { key, shiftKey, target } = event;
  const isOnAMap = canvases.includes(target);
  const button = byId(BUTTON_BY_KEY[key]) ?? (isOnAMap || shiftKey ? null : byId(BUTTON_BY_ARROW[key]));
  if (key === "Escape" && isOnAMap) target.blur();
  if (button) button.click();
  else if (/^[1-9]$/.test(key) && boards[key - 1]) choosePanel(key - 1).canvas.scrollIntoView({ block: "nearest" });
  else return useMapKey(event, active);
  return true;
}

followKeys(document.documentElement, useKey);
// A button that kept the focus after a click would take Space for itself. One that was tabbed to should.
addEventListener("click", ({ detail, target }) => detail > 0 && target.closest("button")?.blur());
byId("zoom-in").onclick = () => active.zoom(ZOOM_STEP);
byId("zoom-out").onclick = () => active.zoom(1 / ZOOM_STEP);
byId("fit").onclick = () => {
  for (const chart of charts) chart.zoom(0);
};
figureChooser?.addEventListener("change", showMoment);
matchMedia("(prefers-color-scheme: dark)").onchange = showMoment;
addEventListener("resize", layOut);
onWidthChange(byId("title"), layOut);
layOut();
document.body.classList.add("ready");
