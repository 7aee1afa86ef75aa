// A page with a table: it joins the filters, the sorting and the address to the rows.

import { followAddress, writeAddress } from "./address.js";
import { chosenRows, grouped } from "./choice.js";
import { data } from "./data.js";
import { byId } from "./dom.js";
import { groupOf } from "./rows.js";

// Groups begin open until so many rows are in view.
const ROWS_AT_FIRST = 25;

const table = document.querySelector("table");
const headings = [...table.tHead.rows[0].cells];
const filters = ["filter", "severity", "kind"].map(byId);
/** The number of the column to sort by, from 1. It is negative for the reverse order. */
let sort = 1;

function showRows() {
  const [filter, ...wanted] = filters.map((each) => each.value);
  const rows = chosenRows(filter, wanted);
  let before = 0;
  const bodies = grouped(rows, Math.abs(sort) - 1, sort < 0).map(([name, members]) => {
    const isOpen = before < ROWS_AT_FIRST;
    before += members.length;
    return groupOf(name, members, isOpen);
  });
  for (const body of [...table.tBodies]) body.remove();
  for (const body of bodies) table.append(body);
  for (const [column, heading] of headings.entries()) {
    heading.setAttribute("aria-sort", { [column + 1]: "ascending", [-column - 1]: "descending" }[sort] ?? "none");
  }
  byId("count").textContent = `${rows.length} / ${data.rows.length}`;
  const values = Object.fromEntries(filters.map(({ id, value }) => [id, value]));
  writeAddress({ ...values, sort: sort === 1 ? undefined : sort });
}

/** From the first row, however far down the reader was. */
function showAnew() {
  showRows();
  if (table.getBoundingClientRect().top < 0) table.scrollIntoView();
}

function restore(values) {
  for (const each of filters) {
    each.value = values.get(each.id) ?? "";
    each.value ||= ""; // a list that lacks the value would show nothing
  }
  sort = headings[Math.abs(values.get("sort")) - 1] ? Number(values.get("sort")) : 1;
  showRows();
}

for (const each of filters) each.oninput = showAnew;
for (const [column, heading] of headings.entries()) {
  heading.firstChild.onclick = () => {
    sort = sort === column + 1 ? -sort : column + 1;
    showRows();
  };
}
followAddress(restore);
document.body.classList.add("ready");
