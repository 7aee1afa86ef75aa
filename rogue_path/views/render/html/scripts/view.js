// The part of a board that its canvases show. A *point* is in CSS pixels from the top left of that part.

import { data } from "./data.js";
import { clamp } from "./dom.js";

export const ZOOM_STEP = 1.5;
export const AXIS_BELOW = 24;
const LEAST_AXIS_LEFT = 34;
export const AXIS_DIGIT = 7;
const LARGEST_CELL = 96;

export class View {
  /** The side of a cell now, and its side when all of the board is shown. */
  size = 0;
  fitted = 0;
  /** The column and row at the top left. */
  left = 0;
  top = 0;
  /** The pixels that the board may take. They are 0 until it has been laid out. */
  width = 0;
  mostHeight = 0;

  constructor(board, canvases, onChange) {
    Object.assign(this, { board, canvases, onChange });
    const digits = Math.max(...[0, board.height].map((row) => `${board.point(0, row)[1]}`.length));
    this.axisLeft = Math.max(LEAST_AXIS_LEFT, AXIS_DIGIT * digits + 6);
  }

  get isZoomed() {
    return this.size > this.fitted;
  }

  /** A low board grows taller as it is zoomed. */
  get height() {
    return Math.ceil(Math.min(this.board.height * this.size, this.mostHeight));
  }

  /** Fits the canvases' width and `available` pixels of height. A zoomed view keeps its middle. */
  layOut(available) {
    const { board, isZoomed } = this;
    const width = this.canvases[0].clientWidth - this.axisLeft - 1;
    if (width <= 0) return; // the page is hidden
    const middle = isZoomed ? this.under(this.middle) : [0, 0];
    const size = Math.min(width / board.width, available / board.height, board.panel.roomySize);
    this.width = width;
    this.fitted = size >= data.style.shapesFrom ? Math.floor(size) : size;
    this.mostHeight = clamp(width, board.height * this.fitted, available);
    this.centreOn(middle, isZoomed ? this.size : this.fitted);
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

  pointAt(column, row) {
    return [(column - this.left) * this.size, (row - this.top) * this.size];
  }

  /** The middle of a cell. */
  pointOf(place) {
    return this.pointAt(...this.board.centreOf(place));
  }

  get middle() {
    return [Math.min(this.width, this.board.width * this.size) / 2, this.height / 2];
  }

  /** Whether a point is in view, or within `slack` pixels of it. */
  holds([x, y], slack = 0) {
    return x > -slack && y > -slack && x < this.width + slack && y < this.height + slack;
  }

  /** Whether any of a cell is in view. */
  shows(place) {
    return this.holds(this.pointOf(place), this.size / 2);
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

  /** Zooms towards the first of these places that is in view, or else towards the middle. */
  zoomTowards(factor, places) {
    const place = places.find((each) => this.shows(each));
    this.centreOn(place === undefined ? this.under(this.middle) : this.board.centreOf(place), this.size * factor);
  }

  centreOn([column, row], size) {
    this.resize(size);
    this.left = clamp(column - this.width / 2 / this.size, 0, this.farthest[0]);
    this.top = clamp(row - this.height / 2 / this.size, 0, this.farthest[1]);
    this.onChange();
  }

  /** Moves no further than it takes to have all of a cell in view. */
  reveal(place) {
    const [x, y] = this.pointOf(place);
    const half = this.size / 2;
    this.drag(clamp(x, half, this.width - half) - x, clamp(y, half, this.height - half) - y);
  }

  /** The greatest `left` and `top` that leave no more of the canvas bare than must be. */
  get farthest() {
    const { board, size } = this;
    return [Math.max(board.width - this.width / size, 0), Math.max(board.height - this.height / size, 0)];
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
