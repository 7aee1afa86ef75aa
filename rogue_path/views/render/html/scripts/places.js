// The map of a row's place, cut from its whole map when it is asked for, beside a locator of that whole map.

import { Board } from "./board.js";
import { Chart } from "./chart.js";
import { data, unpack } from "./data.js";
import { element, onWidthChange } from "./dom.js";
import { followKeys, useMapKey } from "./keys.js";
import { keyEntry, pixelForEachCell, strokeHaloed } from "./pen.js";

const PICTURE_HEIGHT = 300;
const ROOMY_CELL = 20;
const LEAST_FRAME = 6;

/** Gives the picture, and a promise that is kept when its map has been unpacked and painted. */
export function pictureOf({ place, key }) {
  const map = data.maps[place.map];
  const [, , width, height] = place.box;
  const canvas = element("canvas", { className: "place" });
  const locators = width < map.width || height < map.height ? [element("canvas", { className: "locator" })] : [];
  const beside = element("div", {}, ...locators, element("ul", { className: "key" }, ...key.map(keyEntry)));
  const painted = layersOf(map).then((layers) => {
    const chart = new Chart([canvas], [new Board(panelOf(place, key, map, layers))], { isInAText: true });
    followKeys(canvas, (event) => useMapKey(event, chart));
    onWidthChange(canvas, () => chart.view.layOut(PICTURE_HEIGHT));
    chart.view.layOut(PICTURE_HEIGHT);
    for (const locator of locators) paintLocator(locator, map, layers[0], place.box);
  });
  return [element("div", { className: "picture" }, element("figure", {}, canvas), beside), painted];
}

/** A map's cells and its costs, row by row. Where all cells cost the same there are no costs. */
function layersOf(map) {
  const bytes = async (text) => new Uint8Array(await unpack(text).arrayBuffer());
  map.layers ??= Promise.all([bytes(map.cells), bytes(map.costs)]);
  return map.layers;
}

/** A mark means what this row's key says, since rows of other kinds use the same marks. */
function panelOf(place, key, map, layers) {
  const [left, top, width, height] = place.box;
  const rowStarts = Array.from({ length: height }, (_, row) => (top + row) * map.width + left);
  const [codes, costs] = layers.map((layer) => rowStarts.flatMap((start) => [...layer.subarray(start, start + width)]));
  let first = 0;
  for (const [length, code] of data.markings[place.marking]) {
    if (code) codes.fill(code, first, first + length);
    first += length;
  }
  const corner = [map.corner[0] + left, map.corner[1] + (map.yUp ? -top : top)];
  const frames = [{ ...place, codes: [], focus: place.rings[0]?.[0] ?? null }];
  const { triggers } = place;
  return {
    width,
    height,
    corner,
    yUp: map.yUp,
    codes,
    costs,
    tinted: costs.length > 0,
    triggers,
    meanings: new Map(key),
    roomySize: ROOMY_CELL,
    frames,
  };
}

function paintLocator(canvas, map, cells, box) {
  const scale = data.locatorSide / Math.max(map.width, map.height);
  Object.assign(canvas.style, { width: `${map.width * scale}px`, height: `${map.height * scale}px` });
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
