// One part of a map, in one canvas or in several that zoom together, with the cells that are being read there.

import { data } from "./data.js";
import { byId, clamp } from "./dom.js";
import { followPointers, followWheel } from "./gestures.js";
import { Painting } from "./painting.js";
import { describe, placeUnder, Reading } from "./reading.js";
import { View } from "./view.js";

export class Chart {
  /** The panel that a click or a key has chosen, and the place whose reading is kept there. */
  panel = 0;
  kept = undefined;
  /** The panel and the place that the mouse is over. */
  pointed = {};
  /** For each panel, its pieces and labels as they were last painted. */
  badges = [];
  readings = { kept: new Reading("kept"), pointed: new Reading("pointed") };

  /**
   * `onPaint` is called after every painting, and `onChoose` when the reader has chosen a panel or a cell.
   * A chart that `isInAText` leaves the wheel and a swipe up or down to that text.
   */
  constructor(canvases, boards, { isInAText, onPaint, onChoose }) {
    Object.assign(this, { canvases, boards, onPaint, onChoose });
    this.view = new View(boards[0], canvases, () => this.paint());
    for (const [panel, canvas] of canvases.entries()) {
      const under = (point) => placeUnder(boards[panel], this.view, this.badges[panel].placed, point);
      canvas.tabIndex = 0;
      canvas.setAttribute("role", "application");
      canvas.setAttribute("aria-label", data.words.map);
      canvas.classList.toggle("in-a-text", isInAText);
      canvas.onfocus = () => canvas.matches(":focus-visible") && this.keep(this.kept, panel);
      followWheel(canvas, this.view, isInAText);
      followPointers(canvas, this.view, {
        hover: (point) => this.pointAt(point && under(point), panel),
        tap: (point) => this.keep(panel === this.panel && under(point) === this.kept ? undefined : under(point), panel),
      });
    }
  }

  get board() {
    return this.boards[this.panel];
  }

  get canvas() {
    return this.canvases[this.panel];
  }

  paint() {
    const { canvases, boards, view, panel, kept, pointed } = this;
    if (view.width === 0) return;
    const read = [kept, pointed.place].filter(Number.isInteger);
    this.badges = boards.map((board, number) => new Painting(canvases[number], board, view).paint(read));
    this.readings.kept.show(canvases[panel], boards[panel], view, kept);
    const isAnother = pointed.panel !== panel || pointed.place !== kept;
    this.readings.pointed.show(
      canvases[pointed.panel],
      boards[pointed.panel],
      view,
      isAnother ? pointed.place : undefined,
    );
    this.onPaint?.();
  }

  pointAt(place, panel) {
    if (place === this.pointed.place && panel === this.pointed.panel) return;
    this.pointed = { panel, place };
    this.paint();
  }

  /** Keeps the reading of a place, or of none, and has a screen reader say it. */
  keep(place, panel = this.panel) {
    Object.assign(this, { kept: place, panel, pointed: {} });
    byId("spoken").textContent = place === undefined ? "" : describe(this.board, place);
    this.onChoose?.();
    this.paint();
  }

  /** Keeps a place, and zooms in on it until its number can be read. */
  goTo(place) {
    const { view, board } = this;
    this.keep(place);
    view.centreOn(board.centreOf(place), Math.max(view.size, board.panel.numberedFrom, data.style.readableFrom));
    this.canvas.scrollIntoView({ block: "nearest" });
  }

  zoom(factor) {
    this.view.zoomTowards(factor, [this.kept, this.board.frame.focus].filter(Number.isInteger));
  }

  /** The cursor is the kept reading. The first key only puts it on the map, at the start or else in the middle. */
  moveCursor([across, down]) {
    const { view, board, kept } = this;
    const { focus } = board.frame;
    if (kept === undefined) {
      this.keep(focus !== null && view.shows(focus) ? focus : board.placeAt(...view.under(view.middle)));
    } else {
      const [column, row] = board.columnAndRow(kept);
      this.keep(board.placeAt(clamp(column + across, 0, board.width - 1), clamp(row + down, 0, board.height - 1)));
    }
    view.reveal(this.kept);
    this.canvas.focus({ preventScroll: true });
    this.readings.kept.element.scrollIntoView({ block: "nearest" });
  }
}
