// The picture of a place, cut from its map when it is asked for, beside a locator of that whole map.

import { Board } from "./board.js";
import { data, unpack } from "./data.js";
import { element } from "./dom.js";
import { AXIS_BELOW, AXIS_LEFT, Painting } from "./painting.js";
import { keyEntry, pixelForEachCell, strokeHaloed } from "./pen.js";

const PICTURE_SIDE = 300;
const LARGEST_CELL = 20;
const ROOM_FOR_LAST_LABEL = 10;
const LEAST_FRAME = 6;

/** It has its size at once, and is painted when its map has been unpacked. */
export function pictureOf({ place, key }) {
  const map = data.maps[place.map];
  const [, , width, height] = place.box;
  const size = Math.min(PICTURE_SIDE / Math.max(width, height), LARGEST_CELL);
  const across = Math.ceil(width * size) + AXIS_LEFT + ROOM_FOR_LAST_LABEL;
  const canvas = sizedCanvas("place", across, Math.ceil(height * size) + AXIS_BELOW + 1);
  const scale = data.locatorSide / Math.max(map.width, map.height);
  const isAPart = width < map.width || height < map.height;
  const locators = isAPart ? [sizedCanvas("locator", map.width * scale, map.height * scale)] : [];
  layersOf(map).then((layers) => {
    if (!canvas.isConnected) return;
    new Painting(canvas, new Board(panelOf(place, map, layers)), { size, left: 0, top: 0 }).paint();
    for (const locator of locators) paintLocator(locator, map, layers[0], place.box, scale);
  });
  const entries = element("ul", { className: "key" }, ...key.map(keyEntry));
  return element("div", { className: "picture" }, canvas, element("div", {}, ...locators, entries));
}

function sizedCanvas(className, width, height) {
  const canvas = element("canvas", { className, width: 0, height: 0 });
  Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
  return canvas;
}

/** A map's cells and its costs, row by row. Where all cells cost the same there are no costs. */
function layersOf(map) {
  const bytes = async (text) => new Uint8Array(await unpack(text).arrayBuffer());
  map.layers ??= Promise.all([bytes(map.cells), bytes(map.costs)]);
  return map.layers;
}

function panelOf(place, map, layers) {
  const [left, top, width, height] = place.box;
  const rowStarts = Array.from({ length: height }, (_, row) => (top + row) * map.width + left);
  const [codes, costs] = layers.map((layer) => rowStarts.flatMap((start) => [...layer.subarray(start, start + width)]));
  const corner = [map.corner[0] + left, map.corner[1] + (map.yUp ? -top : top)];
  return { width, height, corner, yUp: map.yUp, codes, costs, tinted: costs.length > 0, frames: [place] };
}

function paintLocator(canvas, map, cells, box, scale) {
  canvas.width = Math.ceil(map.width * scale * devicePixelRatio);
  canvas.height = Math.ceil(map.height * scale * devicePixelRatio);
  const pen = canvas.getContext("2d");
  pen.imageSmoothingEnabled = canvas.width < map.width;
  pen.drawImage(pixelForEachCell(cells, map.width), 0, 0, canvas.width, canvas.height);
  pen.scale(devicePixelRatio, devicePixelRatio);
  const [left, top, width, height] = box.map((length) => length * scale);
  pen.rect(left, top, Math.max(width, LEAST_FRAME), Math.max(height, LEAST_FRAME));
  strokeHaloed(pen, data.locatorFrame, 2);
}
