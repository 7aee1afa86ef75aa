// The cells of one panel at one frame. A *place* is a cell's position on its board, row by row.

import { placed } from "./data.js";

export class Board {
  constructor(panel) {
    this.panel = panel;
    this.width = panel.width;
    this.height = panel.height;
    this.figureNames = Object.keys(panel.figures ?? {});
    /** The figure that the nodes show in their cells. With none they show the last, which the search orders by. */
    this.figureName = "";
    this.rewind();
    this.goTo(0);
  }

  rewind() {
    this.codes = Uint16Array.from(this.panel.codes);
    this.nodes = new Map();
    this.position = -1;
  }

  /** A frame holds only the cells and nodes that differ from the one before. A board that ends early stays so. */
  goTo(position) {
    if (position < this.position) this.rewind();
    while (this.position < Math.min(position, this.panel.frames.length - 1)) {
      this.frame = this.panel.frames[++this.position];
      for (const [place, code] of placed(this.frame.codes)) this.codes[place] = code;
      for (const [place, [across, down, ...figures]] of placed(this.frame.search?.nodes ?? [])) {
        this.nodes.set(place, { toParent: [across, down], figures });
      }
    }
    this.numbers = new Map(placed(this.frame.numbers ?? []));
    this.names = new Map(this.frame.names);
    this.overview = null;
  }

  columnAndRow(place) {
    return [place % this.width, Math.floor(place / this.width)];
  }

  /** The column and row of a cell's middle. */
  centreOf(place) {
    return this.columnAndRow(place).map((at) => at + 0.5);
  }

  placeAt(column, row) {
    const isInside = column >= 0 && row >= 0 && column < this.width && row < this.height;
    return isInside ? Math.floor(row) * this.width + Math.floor(column) : undefined;
  }

  /** A column and row in the map's own coordinates. */
  point(column, row) {
    const [left, top] = this.panel.corner;
    return [left + column, top + (this.panel.yUp ? -row : row)];
  }

  pointOf(place) {
    return this.point(...this.columnAndRow(place));
  }

  columnAndRowOfPoint(x, y) {
    const [left, top] = this.panel.corner;
    return [x - left, this.panel.yUp ? top - y : y - top];
  }

  /** The number in a cell. A search that lacks the chosen figure shows none. */
  number(place) {
    const node = this.nodes.get(place);
    if (node) return this.figureName ? node.figures[this.figureNames.indexOf(this.figureName)] : node.figures.at(-1);
    return this.numbers.get(place) ?? this.panel.readings?.[place]?.toString();
  }

  triggersOver(place) {
    const [column, row] = this.columnAndRow(place);
    const holds = ([left, top, width, height]) =>
      column >= left && row >= top && column < left + width && row < top + height;
    return this.panel.triggers.filter(({ box }) => holds(box));
  }

  cost(place) {
    return this.panel.costs[place] ?? 1;
  }

  /** The column and row of a node's parent, which may lie off the board. The start has none. */
  parent(place) {
    const [across, down] = this.nodes.get(place)?.toParent ?? [0, 0];
    const [column, row] = this.columnAndRow(place);
    return across || down ? [column + across, row + down] : undefined;
  }

  /** The corners of the way from a node back to the start, or to where that leaves the board. */
  wayBack(place) {
    const corners = [this.columnAndRow(place)];
    for (let parent = this.parent(place); parent; parent = this.parent(this.placeAt(...parent))) {
      // A jump goes diagonally and then straight, so the way back begins straight.
      const gaps = corners.at(-1).map((at, axis) => at - parent[axis]);
      const diagonal = Math.min(...gaps.map(Math.abs));
      const bend = parent.map((at, axis) => at + Math.sign(gaps[axis]) * diagonal);
      corners.push(bend, parent);
    }
    return corners;
  }
}
