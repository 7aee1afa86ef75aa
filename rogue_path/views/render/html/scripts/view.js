// The part of the map that all the panels show. A *point* is in CSS pixels from a board's top left.

import { data } from "./data.js";
import { clamp } from "./dom.js";
import { AXIS_BELOW, AXIS_LEFT } from "./painting.js";

export const ZOOM_STEP = 1.5;
const LARGEST_CELL = 96;
const LEAST_HEIGHT = 280;
const ROOM_FOR_WORDS = 260;

export class View {
  /** The side of a cell now, and when all of the board is shown. */
  size = 0;
  fitted = 0;
  /** The column and row at the top left. */
  left = 0;
  top = 0;

  constructor(board, canvases, onChange) {
    Object.assign(this, { board, canvases, onChange });
  }

  get isZoomed() {
    return this.size > this.fitted;
  }

  get width() {
    return this.canvases[0].clientWidth - AXIS_LEFT - 1;
  }

  /** A low board grows taller as it is zoomed. */
  get height() {
    return Math.ceil(Math.min(this.board.height * this.size, this.mostHeight));
  }

  layOut() {
    const { board, isZoomed } = this;
    const available = Math.max(document.documentElement.clientHeight - ROOM_FOR_WORDS, LEAST_HEIGHT);
    const size = Math.min(this.width / board.width, available / board.height, board.panel.roomySize);
    this.fitted = size >= data.style.shapesFrom ? Math.floor(size) : size;
    this.mostHeight = clamp(this.width, board.height * this.fitted, available);
    this.resize(isZoomed ? this.size : this.fitted);
    this.fill();
  }

  resize(size) {
    this.size = clamp(size, this.fitted, Math.max(LARGEST_CELL, this.fitted));
    for (const canvas of this.canvases) {
      canvas.style.height = `${this.height + AXIS_BELOW + 1}px`;
      canvas.classList.toggle("zoomed", this.isZoomed);
    }
  }

  /** The column and row under a point, with their fractions. */
  under([x, y]) {
    return [this.left + x / this.size, this.top + y / this.size];
  }

  pointOf(place) {
    const [column, row] = this.board.columnAndRow(place);
    return [(column + 0.5 - this.left) * this.size, (row + 0.5 - this.top) * this.size];
  }

  get middle() {
    return [Math.min(this.width, this.board.width * this.size) / 2, this.height / 2];
  }

  holds([x, y]) {
    return x >= 0 && y >= 0 && x < this.width && y < this.height;
  }

  /** The cell under the point stays there, even if that leaves some of the canvas bare. */
  zoomAt(factor, point) {
    const [column, row] = this.under(point);
    this.resize(this.size * factor);
    const share = 1 - this.fitted / this.size;
    this.left = clamp(column - point[0] / this.size, 0, this.board.width * share);
    this.top = clamp(row - point[1] / this.size, 0, this.board.height * share);
    this.onChange();
  }

  /** Towards the first of these places that is in view, or else the middle. */
  zoomTowards(factor, places) {
    const points = places.map((place) => this.pointOf(place));
    const kept = this.under(points.find((point) => this.holds(point)) ?? this.middle);
    this.centreOn(kept, this.size * factor);
  }

  centreOn([column, row], size) {
    this.resize(size);
    this.left = column - this.width / 2 / this.size;
    this.top = row - this.height / 2 / this.size;
    this.fill();
  }

  /** The greatest `left` and `top` that leave no more of the canvas bare than must be. */
  get farthest() {
    const { board, size } = this;
    return [Math.max(board.width - this.width / size, 0), Math.max(board.height - this.height / size, 0)];
  }

  fill() {
    this.left = clamp(this.left, 0, this.farthest[0]);
    this.top = clamp(this.top, 0, this.farthest[1]);
    this.onChange();
  }

  /** Drags the board by so many pixels. Gives how many of those `down` it had no room for. */
  drag(across, down) {
    const wantedTop = this.top - down / this.size;
    this.left = clamp(this.left - across / this.size, 0, Math.max(this.left, this.farthest[0]));
    this.top = clamp(wantedTop, 0, Math.max(this.top, this.farthest[1]));
    this.onChange();
    return (this.top - wantedTop) * this.size;
  }
}
