// A page with a table: it joins the filters, the sorting and the address to the rows.

import { followAddress, writeAddress } from "./address.js";
import { gathered, grouped, optionsOf, rowsWithValues, rowsWithWords } from "./choice.js";
import { data } from "./data.js";
import { byId, chooseOption } from "./dom.js";
import { Lines } from "./rows.js";

// Groups begin open until so many rows are in view.
const ROWS_AT_FIRST = 25;

const table = document.querySelector("table");
const headings = [...table.tHead.rows[0].cells];
const filter = byId("filter");
const choosers = new Map([...document.querySelectorAll("select")].map((select) => [select, optionsOf(select.id)]));
const lines = new Lines(keepInAddress);
/** The number of the column to sort by, from 1. It is negative for the reverse order. */
let sort = 1;

const wantedValues = () => Object.fromEntries([...choosers.keys()].map(({ id, value }) => [id, value]));

/** Each option counts the rows that choosing it would show. An option with none is left out, unless it is chosen. */
function showOptions(withWords, wanted) {
  for (const [select, options] of choosers) {
    const rows = gathered(
      rowsWithValues(withWords, { ...wanted, [select.id]: "" }),
      (row) => row.choices[select.id][0],
    );
    const offered = options.filter(([value]) => rows.has(value) || value === wanted[select.id]);
    select.length = 1;
    for (const [value, words] of offered) select.add(new Option(`${words} (${rows.get(value)?.length ?? 0})`, value));
    chooseOption(select, wanted[select.id], "");
  }
}

function showRows(wanted = wantedValues()) {
  const withWords = rowsWithWords(filter.value);
  const rows = rowsWithValues(withWords, wanted);
  showOptions(withWords, wanted);
  for (const body of [...table.tBodies]) body.remove();
  let before = 0;
  for (const [name, members] of grouped(rows, Math.abs(sort) - 1, sort < 0)) {
    table.append(lines.groupOf(name, members, before < ROWS_AT_FIRST));
    before += members.length;
  }
  for (const [column, heading] of headings.entries()) {
    heading.setAttribute("aria-sort", { [column + 1]: "ascending", [-column - 1]: "descending" }[sort] ?? "none");
  }
  byId("count").textContent = `${rows.length} / ${data.rows.length}`;
  keepInAddress();
}

/** Shows the rows from the first, however far down the reader was. */
function showAnew() {
  showRows();
  if (table.getBoundingClientRect().top < 0) table.scrollIntoView();
}

function keepInAddress() {
  const open = [...lines.open].map((row) => data.rows.indexOf(row) + 1).join();
  writeAddress({ filter: filter.value, ...wantedValues(), sort: sort === 1 ? undefined : sort, open });
}

/** An address may give a chooser's value, which is the same in every language, or its words. */
function restore(values) {
  const valueIn = (options, given) => options.find((option) => option.includes(given))?.[0] ?? "";
  filter.value = values.get("filter") ?? "";
  sort = headings[Math.abs(values.get("sort")) - 1] ? Number(values.get("sort")) : 1;
  const opened = (values.get("open") ?? "").split(",").flatMap((number) => data.rows[number - 1] ?? []);
  Object.assign(lines, { open: new Set(opened), sought: opened.at(-1) });
  showRows(Object.fromEntries([...choosers].map(([{ id }, options]) => [id, valueIn(options, values.get(id))])));
}

for (const control of [filter, ...choosers.keys()]) control.oninput = showAnew;
for (const [column, heading] of headings.entries()) {
  heading.firstChild.onclick = () => {
    sort = sort === column + 1 ? -sort : column + 1;
    showRows();
  };
}
followAddress(restore);
document.body.classList.add("ready");
