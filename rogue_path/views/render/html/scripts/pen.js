// Text, shapes and tiles on a canvas. `size` is the side of a cell in CSS pixels.

import { data } from "./data.js";
import { element } from "./dom.js";

const FONT = "system-ui, sans-serif";
const SWATCH = 18;

export function write(pen, text, x, y, fontSize, ink, align = "center") {
  pen.font = `${fontSize}px ${FONT}`;
  pen.fillStyle = ink;
  pen.textAlign = align;
  pen.textBaseline = "middle";
  pen.fillText(text, x, y);
}

export function fillSquare(pen, x, y, side, fill) {
  pen.fillStyle = fill;
  pen.fillRect(x, y, side, side);
}

/** Strokes the pen's path, with a white edge that shows on any cell. */
export function strokeHaloed(pen, ink, stroke) {
  for (const [colour, width] of [
    ["white", stroke + 2],
    [ink, stroke],
  ]) {
    pen.strokeStyle = colour;
    pen.lineWidth = width;
    pen.stroke();
  }
}

export function drawPath(pen, path, x, y, size, ink, stroke) {
  pen.save();
  pen.translate(x, y);
  pen.scale(size, size);
  pen.fillStyle = pen.strokeStyle = ink;
  if (stroke) {
    pen.lineWidth = stroke;
    pen.stroke(new Path2D(path));
  } else {
    pen.fill(new Path2D(path));
  }
  pen.restore();
}

export function drawShape(pen, mark, x, y, size) {
  if (mark.letter) write(pen, mark.letter, x + size / 2, y + size * 0.54, size * data.style.letterSize, mark.ink);
  else if (mark.path) drawPath(pen, mark.path, x, y, size, mark.ink, mark.stroke);
}

export function drawTile(pen, mark, x, y, size) {
  fillSquare(pen, x, y, size, mark.fill);
  drawShape(pen, mark, x, y, size);
}

export function keyEntry([code, label]) {
  const side = Math.round(SWATCH * devicePixelRatio);
  const swatch = element("canvas", { width: side, height: side });
  drawTile(swatch.getContext("2d"), data.marks[code], 0, 0, side);
  return element("li", {}, swatch, label);
}

/** A canvas with a pixel for each cell. `tintAt` gives how much mud covers a place. */
export function pixelForEachCell(codes, width, tintAt = () => 0) {
  const image = new ImageData(width, codes.length / width);
  const fills = data.marks.map((mark) => channels(mark.fill));
  const mud = channels(data.style.mud);
  codes.forEach((code, place) => {
    const tint = tintAt(place);
    for (let channel = 0; channel < 3; channel++) {
      image.data[4 * place + channel] = fills[code][channel] * (1 - tint) + mud[channel] * tint;
    }
    image.data[4 * place + 3] = 255;
  });
  const canvas = new OffscreenCanvas(image.width, image.height);
  canvas.getContext("2d").putImageData(image, 0, 0);
  return canvas;
}

function channels(colour) {
  return [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
}
