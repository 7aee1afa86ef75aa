// One painting of a board on a canvas, from its cells up to its axes.

import { layOutBadges } from "./badges.js";
import { data } from "./data.js";
import { drawPath, drawShape, drawTile, fillSquare, pixelForEachCell, strokeHaloed, write } from "./pen.js";
import { AXIS_BELOW, AXIS_DIGIT } from "./view.js";

// A listed cell is painted at least this large.
const LEAST_SPECK = 5;
const AXIS_FONT = 11;
const LEAST_NUMBER_FONT = 11;

const { style } = data;

export const showsNumbers = (board, size) => board.panel.numberedFrom > 0 && size >= board.panel.numberedFrom;

export class Painting {
  constructor(canvas, board, view) {
    Object.assign(this, { board, view, size: view.size, width: view.width, height: view.height });
    this.faint = getComputedStyle(canvas).color;
    canvas.width = Math.round((view.axisLeft + this.width + 1) * devicePixelRatio);
    canvas.height = Math.round((this.height + AXIS_BELOW + 1) * devicePixelRatio);
    this.pen = canvas.getContext("2d");
    this.pen.scale(devicePixelRatio, devicePixelRatio);
    this.pen.translate(view.axisLeft, 1);
    this.pen.lineJoin = "round";
    this.shownColumns = span(view.left, this.width / this.size, board.width);
    this.shownRows = span(view.top, this.height / this.size, board.height);
    this.showsNumbers = showsNumbers(board, this.size);
  }

  /** `read` has the places that are being read. Gives the layout of the badges. */
  paint(read) {
    const { pen, size } = this;
    const badges = layOutBadges(this.board, this.view);
    pen.save();
    pen.beginPath();
    pen.rect(0, 0, this.width, this.height);
    pen.clip();
    this.colours();
    if (size >= style.shapesFrom) this.shapes();
    if (size < LEAST_SPECK) this.specks();
    this.triggers();
    this.route();
    if (this.board.nodes.has(read.at(-1))) this.wayBack(read.at(-1));
    if (!this.showsNumbers && size >= style.readableFrom) this.costs();
    this.badges(badges.placed);
    if (this.showsNumbers) this.numbers();
    this.rings();
    for (const place of read) this.outline(place, badges.placed);
    pen.restore();
    this.axes();
    return badges;
  }

  left(column) {
    return (column - this.view.left) * this.size;
  }

  top(row) {
    return (row - this.view.top) * this.size;
  }

  eachShown(visit) {
    for (const row of this.shownRows) {
      for (const column of this.shownColumns) visit(row * this.board.width + column, this.left(column), this.top(row));
    }
  }

  markAt(place) {
    return data.marks[this.board.codes[place]];
  }

  colours() {
    const { board, pen, size } = this;
    const tintAt = (place) => (board.panel.tinted ? style.tints[board.cost(place)] : 0);
    board.overview ??= pixelForEachCell(board.codes, board.width, tintAt);
    pen.imageSmoothingEnabled = size < 1;
    pen.drawImage(board.overview, this.left(0), this.top(0), board.width * size, board.height * size);
  }

  shapes() {
    const { board, pen, size } = this;
    this.eachShown((place, x, y) => drawShape(pen, this.markAt(place), x, y, size));
    pen.fillStyle = `rgb(0 0 0 / ${style.edgeOpacity})`;
    const [right, bottom] = [this.left(board.width), this.top(board.height)];
    for (const column of this.shownColumns) pen.fillRect(Math.round(this.left(column + 1)) - 1, 0, 1, bottom);
    for (const row of this.shownRows) pen.fillRect(0, Math.round(this.top(row + 1)) - 1, right, 1);
  }

  /** Under numbers a line is a broad pale band, since a thin dark one would strike them out. */
  line(points, ink, paleInk) {
    const { pen, size } = this;
    pen.strokeStyle = this.showsNumbers ? paleInk : ink;
    pen.lineWidth = this.showsNumbers ? size / 2 : Math.max(size / 9, 2);
    pen.beginPath();
    for (const point of points) pen.lineTo(...point);
    pen.stroke();
  }

  route() {
    for (const leg of this.board.frame.route) {
      const points = leg.map((place) => this.view.pointOf(place));
      this.line(points, style.route, style.band);
    }
  }

  wayBack(place) {
    const points = this.board.wayBack(place).map(([column, row]) => this.view.pointAt(column + 0.5, row + 0.5));
    this.line(points, style.ring, style.wayBack);
  }

  numbers() {
    const { board, pen, size } = this;
    this.eachShown((place, x, y) => {
      const number = board.number(place);
      if (number === undefined) return;
      const { letter, numberInk } = this.markAt(place);
      const arrowhead = style.arrowheads[heading(board.nodes.get(place)?.toParent ?? [0, 0])];
      if (arrowhead) drawPath(pen, arrowhead, x, y, size, letter ? numberInk : style.arrow);
      const fontSize = Math.min(Math.max(size * 0.4, LEAST_NUMBER_FONT), (size * 1.4) / number.length);
      write(pen, number, x + size / 2, y + size * (letter ? style.numberUnderLetter : 0.52), fontSize, numberInk);
    });
  }

  costs() {
    const { board, pen, size } = this;
    if (!board.panel.tinted) return;
    this.eachShown((place, x, y) => {
      if (board.cost(place) > 1) write(pen, board.cost(place), x + 2, y + size / 5 + 1, size / 3, style.ink, "left");
    });
  }

  specks() {
    for (const place of this.board.names.keys()) {
      const [x, y] = this.view.pointOf(place);
      fillSquare(this.pen, x - LEAST_SPECK / 2, y - LEAST_SPECK / 2, LEAST_SPECK, this.markAt(place).fill);
    }
  }

  triggers() {
    const { pen, size } = this;
    pen.strokeStyle = style.trigger;
    pen.lineWidth = 2;
    for (const { box } of this.board.panel.triggers) {
      const [left, top, width, height] = box;
      pen.strokeRect(this.left(left) - 1, this.top(top) - 1, width * size + 2, height * size + 2);
    }
  }

  tag({ label, x, y, width, height, fill }) {
    this.pen.fillStyle = fill;
    this.pen.fillRect(x - width / 2, y - height / 2, width, height);
    write(this.pen, label, x, y + 1, Math.min(height * style.letterSize, (width * 1.5) / label.length), "white");
  }

  /** A line leads from a badge that was moved to its cell. */
  badges(placed) {
    const { pen } = this;
    pen.beginPath();
    for (const { place, x, y } of placed.filter((badge) => badge.isMoved)) {
      pen.moveTo(...this.view.pointOf(place));
      pen.lineTo(x, y);
    }
    strokeHaloed(pen, style.ink, 1.5);
    for (const badge of placed) {
      if (badge.label) this.tag(badge);
      else this.piece(badge);
    }
  }

  /** A piece whose cell has a number shrinks its letter, to make room for the number. */
  piece({ place, x, y, width: side }) {
    const [left, top, mark] = [x - side / 2, y - side / 2, this.markAt(place)];
    if (this.showsNumbers && this.board.number(place) !== undefined) {
      fillSquare(this.pen, left, top, side, mark.fill);
      write(this.pen, mark.letter, x, top + side * style.smallLetter, side * style.smallLetter, mark.ink);
    } else {
      drawTile(this.pen, mark, left, top, side);
    }
  }

  rings() {
    const { rings } = this.board.frame;
    const radius = Math.max(this.size / 2, style.ringRadius);
    for (const [place] of rings) {
      this.pen.beginPath();
      this.pen.arc(...this.view.pointOf(place), radius, 0, 2 * Math.PI);
      strokeHaloed(this.pen, style.ring, 2);
    }
    for (const [place, rank] of rings.filter(([, rank]) => rank).reverse()) {
      const [x, y] = this.view.pointOf(place);
      const side = style.rankSide;
      this.tag({ label: rank, x: x + radius, y: y - radius, width: side, height: side, fill: style.ring });
    }
  }

  outline(place, badges) {
    const [[x, y], side] = [this.view.pointOf(place), Math.max(this.size, style.shapesFrom)];
    const box = badges.find((badge) => badge.place === place) ?? { x, y, width: side, height: side };
    this.pen.beginPath();
    this.pen.rect(box.x - box.width / 2, box.y - box.height / 2, box.width, box.height);
    strokeHaloed(this.pen, style.ink, 2);
  }

  /** An x label that would run off the canvas is moved left, since a clipped number reads as another. */
  axes() {
    const { board, pen, faint } = this;
    const right = Math.min(this.left(board.width), this.width);
    const bottom = Math.min(this.top(board.height), this.height);
    const digits = Math.max(...[0, board.width].map((column) => `${board.point(column, 0)[0]}`.length));
    const leastGap = ((3 * AXIS_DIGIT) / 2) * digits + 6;
    const every = style.tickSteps.find((step) => step * this.size >= leastGap);
    pen.strokeStyle = faint;
    pen.strokeRect(-0.5, -0.5, Math.round(right) + 1, Math.round(bottom) + 1);
    for (const column of this.shownColumns) {
      const [label, x] = [board.point(column, 0)[0], this.left(column + 0.5)];
      const inside = Math.min(x, this.width - (AXIS_DIGIT * `${label}`.length) / 2);
      if (label % every === 0 && x > 0 && x < right) write(pen, label, inside, bottom + 13, AXIS_FONT, faint);
    }
    for (const row of this.shownRows) {
      const [label, y] = [board.point(0, row)[1], this.top(row + 0.5)];
      if (label % every === 0 && y > 4 && y < bottom) write(pen, label, -5, y, AXIS_FONT, faint, "right");
    }
  }
}

/** The first step along a way, as "across,down". */
function heading(way) {
  const length = Math.max(...way.map(Math.abs), 1);
  return way.map((part) => Math.trunc(part / length)).join();
}

/** The whole numbers below `limit` that a stretch touches. */
function span(start, length, limit) {
  const first = Math.floor(start);
  return Array.from({ length: Math.min(Math.ceil(start + length), limit) - first }, (_, count) => first + count);
}
