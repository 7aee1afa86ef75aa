// The words about one cell, which stand beside it and so move with the map and the page.

import { covers } from "./badges.js";
import { data } from "./data.js";
import { clamp, element } from "./dom.js";

const READING_GAP = 6;
// A listed cell is read from this many pixels away, since on a large map it is too small to hit.
const NEAR_ENOUGH = 8;
// The list beside the map has the rest.
const MOST_NAMES = 4;

export const pointInWords = (point) => `(${point})`;

/** The place that a point is meant for. A badge stands for its own cell, and not for those that it hides. */
export function placeUnder(board, view, badges, point) {
  if (!view.holds(point, 1)) return undefined;
  const badge = badges.find((each) => covers(each, point));
  return badge?.place ?? nearestNamed(board, view, point) ?? board.placeAt(...view.under(point));
}

/** On a heat map every cell has a reading of its own, so none draws the pointer to itself. */
function nearestNamed(board, view, [x, y]) {
  if (board.panel.readings || view.size >= data.style.legibleFrom) return undefined;
  const gapTo = (place) => Math.hypot(view.pointOf(place)[0] - x, view.pointOf(place)[1] - y);
  const near = [...board.names.keys()].filter((place) => gapTo(place) < NEAR_ENOUGH);
  return near.sort((one, other) => gapTo(one) - gapTo(other))[0];
}

function figuresInWords(board, place) {
  const node = board.nodes.get(place);
  if (node) return node.figures.map((figure, column) => `${board.figureNames[column]} = ${figure}`);
  return board.number(place) === undefined ? [] : [`${board.panel.numberName} = ${board.number(place)}`];
}

/** The first line is about the cell and the first thing there. Each further thing, and each trigger, has a line. */
export function describe(board, place) {
  const { frame, panel } = board;
  const mark = data.marks[board.codes[place]];
  const meaning = panel.meanings?.get(board.codes[place]) ?? mark.meaning;
  const [name, ...others] = board.names.get(place) ?? [frame.labels.find(([at]) => at === place)?.[1]];
  const parent = board.parent(place);
  const isInABand = panel.readings && board.number(place) !== undefined;
  const parts = [
    !isInABand && !name?.includes(meaning) && meaning,
    name,
    frame.search && frame.route.some((leg) => leg.includes(place)) && data.words.route,
    ...figuresInWords(board, place),
    parent && `${data.words.parent} ${pointInWords(board.point(...parent))}`,
    board.cost(place) > 1 && `${data.words.cost} ${board.cost(place)}`,
  ];
  if (others.length > MOST_NAMES) others.splice(MOST_NAMES - 1, Infinity, `+${others.length - MOST_NAMES + 1}`);
  const triggers = mark.isFloor ? board.triggersOver(place).map(({ words }) => words) : [];
  return [`${pointInWords(board.pointOf(place))} ${parts.filter(Boolean).join(", ")}`, ...others, ...triggers].join(
    "\n",
  );
}

function comesFromAbove(board, place) {
  const [[, row], ...corners] = board.wayBack(place);
  return corners.reduce((sum, [, other]) => sum + Math.sign(row - other), 0) > 0;
}

export class Reading {
  constructor(kind) {
    this.element = element("div", { className: `reading ${kind}` });
  }

  /** It stands above its cell, or below where it would hide the way back or has no room. */
  show(canvas, board, view, place) {
    const box = this.element;
    if (place === undefined || !view.shows(place)) return box.remove();
    canvas.after(box);
    box.textContent = describe(board, place);
    const [x, y] = view.pointOf(place);
    const { offsetWidth: width, offsetHeight: height } = box;
    const { left } = canvas.getBoundingClientRect();
    const clear = Math.max(view.size, data.style.labelSide) / 2 + READING_GAP;
    const rightmost = document.documentElement.clientWidth - left - width;
    box.style.left = `${clamp(view.axisLeft + x - width / 2, -left, rightmost)}px`;
    const isBelow = y - clear - height < 0 || comesFromAbove(board, place);
    box.style.top = `${canvas.offsetTop + (isBelow ? y + clear : y - clear - height)}px`;
  }
}
