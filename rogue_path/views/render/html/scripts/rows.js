// A listing's groups, folds and rows. Each opens with a click, Enter or Space, and makes what it holds only then.

import { gathered } from "./choice.js";
import { data } from "./data.js";
import { element, onActivate } from "./dom.js";
import { pictureOf } from "./places.js";

const LINES_AT_A_TIME = 100;

const acrossAll = (...children) => element("td", { colSpan: data.rows[0].cells.length }, ...children);

/** A long path is broken after a folder, and not in its line number. */
const breakable = (text) => text.split(/(?<=\/)/).flatMap((part) => [part, element("wbr")]);

/** `show` is told whether the line is now open, and whether the reader has just opened or closed it. */
function makeOpenable(line, isOpen, show) {
  function set(toOpen, isByReader) {
    line.setAttribute("aria-expanded", toOpen);
    show(toOpen, isByReader);
  }
  onActivate(line, () => set(line.getAttribute("aria-expanded") === "false", true));
  set(isOpen, false);
}

/** Makes the lines of a table, and remembers which rows are open while the table is filtered and sorted. */
export class Lines {
  open = new Set();
  /** The row that is to be scrolled to when it is next made. */
  sought = undefined;

  /** `onChange` is called when the reader has opened or closed a row. */
  constructor(onChange) {
    this.onChange = onChange;
  }

  holdsAnOpenRow(rows) {
    return rows.some((row) => this.open.has(row));
  }

  groupOf(name, rows, isOpen) {
    const gravest = rows.reduce((least, row) => Math.min(least, row.gravity), Infinity);
    const title = acrossAll(name || "-", " ", element("span", {}, `(${rows.length})`));
    const heading = element("tr", { className: `group gravity-${gravest}` }, title);
    const body = element("tbody", {}, heading);
    makeOpenable(heading, isOpen || this.holdsAnOpenRow(rows), (toOpen) => {
      while (heading.nextSibling) heading.nextSibling.remove();
      if (toOpen)
        this.addFolds(body.appendChild(element("tr")), [...gathered(rows, (row) => row.cause || row).values()]);
    });
    return body;
  }

  /** Puts the first of the `folds` in place of a line, and a button for the rest. A fold is the rows of one cause. */
  addFolds(replaced, folds) {
    const count = Math.max(LINES_AT_A_TIME, folds.findLastIndex((rows) => this.holdsAnOpenRow(rows)) + 1);
    for (const [first, ...others] of folds.slice(0, count)) {
      this.addRow(replaced, first);
      if (others.length > 0)
        this.addButton(
          replaced,
          data.words.sameCause,
          others.map((row) => [row]),
        );
    }
    if (folds.length > count) this.addButton(replaced, data.words.more, folds.slice(count));
    replaced.remove();
  }

  addButton(following, words, folds) {
    const rows = folds.flat();
    const button = element("button", {}, `${words} (${rows.length})`);
    const line = element("tr", { className: "more" }, acrossAll(button));
    following.before(line);
    if (this.holdsAnOpenRow(rows)) this.addFolds(line, folds);
    button.onclick = () => {
      const before = line.previousSibling;
      this.addFolds(line, folds);
      before.nextSibling.focus({ preventScroll: true });
    };
  }

  addRow(following, row) {
    const cells = row.cells.map(([text]) => element("td", {}, ...breakable(text)));
    if (row.advice) cells.at(-1).append(element("p", { className: "advice" }, row.advice));
    const line = element("tr", { className: `row gravity-${row.gravity}` }, ...cells);
    following.before(line);
    let details = null;
    makeOpenable(line, this.open.has(row), (isOpen, isByReader) => {
      details?.remove();
      details = isOpen ? this.showDetails(line, row, isByReader || row === this.sought) : null;
      if (!isByReader) return;
      this.open[isOpen ? "add" : "delete"](row);
      this.onChange();
    });
  }

  showDetails(line, row, scrolls) {
    const [picture, painted] = row.place ? pictureOf(row) : ["", Promise.resolve()];
    const details = element("tr", { className: "details" }, acrossAll(element("p", {}, row.explanation), picture));
    line.after(details);
    if (scrolls) {
      this.sought = undefined;
      painted.then(() => {
        for (const each of [details, line]) each.scrollIntoView({ block: "nearest" });
      });
    }
    return details;
  }
}
