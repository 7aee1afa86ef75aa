// One painting of a board on a canvas, from its cells up to its axes.

import { data } from "./data.js";
import { drawPath, drawShape, drawTile, fillSquare, pixelForEachCell, strokeHaloed, write } from "./pen.js";

export const AXIS_LEFT = 34;
export const AXIS_BELOW = 24;
const AXIS_FONT = 11;
const LEAST_NUMBER_FONT = 11;

const { style } = data;

export const showsNumbers = (board, size) => board.panel.numberedFrom > 0 && size >= board.panel.numberedFrom;

/** What is drawn larger than a small cell, as [place, side], in the order of drawing. */
export function badges({ frame }, size) {
  return [
    ...frame.labels.map(([place]) => [place, Math.max(size, style.labelSide)]),
    ...frame.pieces.map((place) => [place, Math.max(size, style.pieceSide)]),
  ];
}

/** `view` has the cells' size, and the column and row at the canvas's top left. */
export class Painting {
  constructor(canvas, board, view) {
    Object.assign(this, { board, view, size: view.size });
    this.width = canvas.clientWidth - AXIS_LEFT - 1;
    this.height = canvas.clientHeight - AXIS_BELOW - 1;
    this.faint = getComputedStyle(canvas).color;
    canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
    canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
    this.pen = canvas.getContext("2d");
    this.pen.scale(devicePixelRatio, devicePixelRatio);
    this.pen.translate(AXIS_LEFT, 1);
    this.pen.lineJoin = "round";
    this.shownColumns = span(view.left, this.width / this.size, board.width);
    this.shownRows = span(view.top, this.height / this.size, board.height);
    this.showsNumbers = showsNumbers(board, this.size);
  }

  /** `chosen` is the place that is being read, if any. */
  paint(chosen) {
    const { pen, size } = this;
    pen.save();
    pen.beginPath();
    pen.rect(0, 0, this.width, this.height);
    pen.clip();
    this.colours();
    if (size >= style.shapesFrom) this.shapes();
    this.route();
    if (this.board.nodes.has(chosen)) this.wayBack(chosen);
    if (!this.showsNumbers && size >= style.numberedFrom) this.costs();
    this.labels();
    this.pieces();
    if (this.showsNumbers) this.numbers();
    this.rings();
    if (chosen !== undefined) this.outline(chosen);
    pen.restore();
    this.axes();
  }

  left(column) {
    return (column - this.view.left) * this.size;
  }

  top(row) {
    return (row - this.view.top) * this.size;
  }

  centre([column, row]) {
    return [this.left(column + 0.5), this.top(row + 0.5)];
  }

  centreOf(place) {
    return this.centre(this.board.columnAndRow(place));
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

  /** Under numbers it is a broad pale band, since a line would strike them out. */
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
      const points = leg.map((place) => this.centreOf(place));
      this.line(points, style.route, style.band);
    }
  }

  wayBack(place) {
    const points = this.board.wayBack(place).map((corner) => this.centre(corner));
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

  tag(text, [x, y], side, fill) {
    fillSquare(this.pen, x - side / 2, y - side / 2, side, fill);
    write(this.pen, text, x, y + 1, Math.min(side * style.letterSize, (side * 1.5) / text.length), "white");
  }

  labels() {
    for (const [place, label] of this.board.frame.labels) {
      this.tag(label, this.centreOf(place), Math.max(this.size, style.labelSide), style.label);
    }
  }

  /** One that has a number makes room for it. */
  pieces() {
    const { board, pen } = this;
    const side = Math.max(this.size, style.pieceSide);
    for (const place of board.frame.pieces) {
      const [x, y] = this.centreOf(place).map((middle) => middle - side / 2);
      const mark = this.markAt(place);
      if (this.showsNumbers && board.number(place) !== undefined) {
        fillSquare(pen, x, y, side, mark.fill);
        write(pen, mark.letter, x + side / 2, y + side * style.smallLetter, side * style.smallLetter, mark.ink);
      } else {
        drawTile(pen, mark, x, y, side);
      }
    }
  }

  rings() {
    const { rings } = this.board.frame;
    const radius = Math.max(this.size / 2, style.ringRadius);
    for (const [place] of rings) {
      this.pen.beginPath();
      this.pen.arc(...this.centreOf(place), radius, 0, 2 * Math.PI);
      strokeHaloed(this.pen, style.ring, 2);
    }
    for (const [place, rank] of rings.filter(([, rank]) => rank).reverse()) {
      const [x, y] = this.centreOf(place);
      this.tag(rank, [x + radius, y - radius], style.rankSide, style.ring);
    }
  }

  outline(place) {
    const [x, y] = this.centreOf(place);
    const side = new Map(badges(this.board, this.size)).get(place) ?? Math.max(this.size, style.shapesFrom);
    this.pen.beginPath();
    this.pen.rect(x - side / 2, y - side / 2, side, side);
    strokeHaloed(this.pen, style.ink, 2);
  }

  axes() {
    const { board, pen, faint } = this;
    const right = Math.min(this.left(board.width), this.width);
    const bottom = Math.min(this.top(board.height), this.height);
    const leastGap = 8 * `${board.point(board.width, 0)[0]}`.length + 12;
    const every = style.tickSteps.find((step) => step * this.size >= leastGap);
    pen.strokeStyle = faint;
    pen.strokeRect(-0.5, -0.5, Math.round(right) + 1, Math.round(bottom) + 1);
    for (const column of this.shownColumns) {
      const [label, x] = [board.point(column, 0)[0], this.left(column + 0.5)];
      if (label % every === 0 && x > 0 && x < right) write(pen, label, x, bottom + 13, AXIS_FONT, faint);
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
