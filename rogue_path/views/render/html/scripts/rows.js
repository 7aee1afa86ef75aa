// A listing's groups and rows. Each opens with a click, Enter or Space, and makes what it holds only then.

import { data } from "./data.js";
import { element } from "./dom.js";
import { pictureOf } from "./places.js";

const ROWS_AT_A_TIME = 100;

const acrossAll = (...children) => element("td", { colSpan: data.rows[0].cells.length }, ...children);

/** `show` is told whether the line is now open. */
function makeOpenable(line, isOpen, show) {
  function set(toOpen) {
    line.setAttribute("aria-expanded", toOpen);
    show(toOpen);
  }
  const toggle = () => set(line.getAttribute("aria-expanded") === "false");
  line.tabIndex = 0;
  line.onclick = () => {
    const isSelectingText = !getSelection().isCollapsed && line.contains(getSelection().anchorNode);
    if (!isSelectingText) toggle();
  };
  line.onkeydown = (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    toggle();
  };
  set(isOpen);
}

function lineOf(row) {
  const cells = row.cells.map(([text]) => element("td", {}, text));
  const line = element("tr", { className: `row gravity-${row.gravity}` }, ...cells);
  if (!row.place) return line;
  let picture = null;
  makeOpenable(line, false, (isOpen) => {
    picture?.remove();
    if (!isOpen) return;
    picture = element("tr", {}, acrossAll(pictureOf(row)));
    line.after(picture);
    picture.scrollIntoView({ block: "nearest" });
  });
  return line;
}

function addLines(body, rows) {
  const rest = rows.slice(ROWS_AT_A_TIME);
  body.append(...rows.slice(0, ROWS_AT_A_TIME).map(lineOf));
  if (rest.length === 0) return;
  const button = element("button", {}, `${data.words.more} (${rest.length})`);
  const line = body.appendChild(element("tr", { className: "more" }, acrossAll(button)));
  button.onclick = () => {
    line.remove();
    addLines(body, rest);
  };
}

export function groupOf(name, rows, isOpen) {
  const gravest = rows.reduce((least, row) => Math.min(least, row.gravity), Infinity);
  const title = acrossAll(name || "-", " ", element("span", {}, `(${rows.length})`));
  const heading = element("tr", { className: `group gravity-${gravest}` }, title);
  const body = element("tbody", {}, heading);
  makeOpenable(heading, isOpen, (toOpen) => {
    while (heading.nextSibling) heading.nextSibling.remove();
    if (toOpen) addLines(body, rows);
  });
  return body;
}
