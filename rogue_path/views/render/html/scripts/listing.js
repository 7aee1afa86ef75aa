// Shows the rows that are in the chosen group, and hold every word that is typed. More are made as the page scrolls.

import { data } from "./data.js";
import { byId } from "./dom.js";
import { keyEntry } from "./pen.js";
import { pictureOf, watcher } from "./places.js";

const ROWS_AT_A_TIME = 500;

const body = document.querySelector("tbody");
const folded = (text) => text.normalize("NFKC").toLowerCase();
const texts = data.rows.map((row) => folded(row.texts.join(" ")));
const lastRowWatcher = new IntersectionObserver(
  (sightings) => sightings.some((each) => each.isIntersecting) && addRows(),
  { rootMargin: "2000px" },
);
let chosen = [];

function addRow(row) {
  const line = body.appendChild(document.createElement("tr"));
  for (const text of row.texts) line.insertCell().textContent = text;
  const cell = line.insertCell();
  if (!row.place) return;
  const key = Object.assign(document.createElement("ul"), { className: "key" });
  key.append(...row.key.map(keyEntry));
  cell.append(pictureOf(row.place), key);
}

function addRows() {
  const made = body.rows.length;
  chosen.slice(made, made + ROWS_AT_A_TIME).forEach(addRow);
  lastRowWatcher.disconnect();
  if (body.rows.length < chosen.length) lastRowWatcher.observe(body.lastChild);
}

function filter() {
  const group = byId("group").value;
  const words = folded(byId("search").value).split(/\s+/);
  const isInGroup = (row) => group === "" || row.texts[0] === group;
  chosen = data.rows.filter((row, number) => isInGroup(row) && words.every((word) => texts[number].includes(word)));
  byId("count").textContent = `${chosen.length} / ${data.rows.length}`;
  watcher.disconnect();
  body.replaceChildren();
  addRows();
}

byId("key").append(...data.key.map(keyEntry));
byId("group").oninput = byId("search").oninput = filter;
matchMedia("(prefers-color-scheme: dark)").onchange = filter;
filter();
document.body.classList.add("ready");
