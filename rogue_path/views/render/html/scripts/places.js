// Pictures of places. Each is cut from its map when it comes into view, and is given up when it leaves.

import { Board } from "./board.js";
import { data, unpack } from "./data.js";
import { AXIS_BELOW, AXIS_LEFT, Painting } from "./painting.js";

const PICTURE_SIDE = 210;
const LARGEST_CELL = 14;
const ROOM_FOR_LAST_LABEL = 10;

const placeOn = new WeakMap();
export const watcher = new IntersectionObserver(
  (sightings) => {
    for (const { target, isIntersecting } of sightings) {
      if (isIntersecting) paintPlace(target);
      else target.width = target.height = 0;
    }
  },
  { rootMargin: "600px" },
);

function cellSize({ box: [, , width, height] }) {
  return Math.min(PICTURE_SIDE / Math.max(width, height), LARGEST_CELL);
}

export function pictureOf(place) {
  const canvas = Object.assign(document.createElement("canvas"), { className: "place", width: 0, height: 0 });
  const [, , width, height] = place.box;
  canvas.style.width = `${Math.ceil(width * cellSize(place)) + AXIS_LEFT + ROOM_FOR_LAST_LABEL}px`;
  canvas.style.height = `${Math.ceil(height * cellSize(place)) + AXIS_BELOW + 1}px`;
  placeOn.set(canvas, place);
  watcher.observe(canvas);
  return canvas;
}

async function paintPlace(canvas) {
  const place = placeOn.get(canvas);
  const board = new Board(await panelOf(place));
  if (canvas.isConnected) new Painting(canvas, board, { size: cellSize(place), left: 0, top: 0 }).paint();
}

/** A map's cells and its costs, row by row. Where all cells cost the same there are no costs. */
function layersOf(map) {
  const bytes = async (text) => new Uint8Array(await unpack(text).arrayBuffer());
  map.layers ??= Promise.all([bytes(map.cells), bytes(map.costs)]);
  return map.layers;
}

async function panelOf(place) {
  const map = data.maps[place.map];
  const [left, top, width, height] = place.box;
  const rowStarts = Array.from({ length: height }, (_, row) => (top + row) * map.width + left);
  const cut = (layer) => rowStarts.flatMap((start) => [...layer.subarray(start, start + width)]);
  const [codes, costs] = (await layersOf(map)).map(cut);
  return {
    width,
    height,
    corner: [map.corner[0] + left, map.corner[1] + (map.yUp ? -top : top)],
    yUp: map.yUp,
    codes,
    costs,
    tinted: costs.length > 0,
    frames: [place],
  };
}
