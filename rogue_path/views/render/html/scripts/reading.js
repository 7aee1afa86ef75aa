// The words about one cell, which stand beside it and so move with the map and the page.

import { data } from "./data.js";
import { byId, clamp } from "./dom.js";
import { AXIS_LEFT, badges } from "./painting.js";

const READING_GAP = 6;

export const pointInWords = (point) => `(${point})`;

/** A badge that is larger than its cell stands for that cell, and not for those that it hides. */
export function placeUnder(board, view, point) {
  if (!point || !view.holds(point)) return undefined;
  const covers = ([place, side]) => view.pointOf(place).every((at, axis) => Math.abs(at - point[axis]) < side / 2);
  return badges(board, view.size).findLast(covers)?.[0] ?? board.placeAt(...view.under(point));
}

function figuresInWords(board, place) {
  const { figureNames, numberName } = board.panel;
  const node = board.nodes.get(place);
  if (node) return node.figures.map((figure, column) => `${figureNames[column]} = ${figure}`);
  return board.number(place) === undefined ? [] : [`${numberName} = ${board.number(place)}`];
}

function describe(board, place) {
  const { frame, panel } = board;
  const parent = board.parent(place);
  const isInABand = panel.readings && board.number(place) !== undefined;
  const parts = [
    !isInABand && data.marks[board.codes[place]].meaning,
    frame.places?.entries.find((entry) => entry.place === place)?.name ?? new Map(frame.labels).get(place),
    frame.search && frame.route.some((leg) => leg.includes(place)) && data.words.route,
    ...figuresInWords(board, place),
    parent && `${data.words.parent} ${pointInWords(board.point(...parent))}`,
    board.cost(place) > 1 && `${data.words.cost} ${board.cost(place)}`,
  ];
  return `${pointInWords(board.pointOf(place))} ${parts.filter(Boolean).join(", ")}`;
}

function comesFromAbove(board, place) {
  const [[, row], ...corners] = board.wayBack(place);
  return corners.reduce((sum, [, other]) => sum + Math.sign(row - other), 0) > 0;
}

/** Above its cell, or below where it would hide the way back or has no room. A cell out of view has none. */
export function showReading(canvas, board, view, place) {
  const reading = byId("reading");
  reading.hidden = place === undefined || !view.holds(view.pointOf(place));
  if (reading.hidden) return;
  canvas.after(reading);
  reading.textContent = describe(board, place);
  const [x, y] = view.pointOf(place);
  const { offsetWidth: width, offsetHeight: height } = reading;
  const { left } = canvas.getBoundingClientRect();
  const clear = Math.max(view.size, data.style.labelSide) / 2 + READING_GAP;
  const rightmost = document.documentElement.clientWidth - left - width;
  reading.style.left = `${clamp(AXIS_LEFT + x - width / 2, -left, rightmost)}px`;
  const isBelow = y - clear - height < 0 || comesFromAbove(board, place);
  reading.style.top = `${canvas.offsetTop + (isBelow ? y + clear : y - clear - height)}px`;
}
