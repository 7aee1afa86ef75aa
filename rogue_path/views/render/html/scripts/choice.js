// Which rows of a listing are shown, in what order and in which groups. A cell is [its text, its group].

import { data } from "./data.js";

const { compare } = new Intl.Collator(undefined, { numeric: true });
/** Without the spaces of `town, 17, 19`, which a script writes as `town,17,19`. */
const folded = (text) =>
  text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\s*,\s*(?=-?\d)/g, ",");
const wordsOfRows = data.rows.map((row) => folded([...row.cells.map(([text]) => text), row.words].join(" ")));

/** Those that hold every word of the `filter`, and have the texts that are `wanted` in their first columns. */
export function chosenRows(filter, wanted) {
  const words = folded(filter).split(/\s+/);
  const isWanted = (row) => wanted.every((text, column) => text === "" || row.cells[column][0] === text);
  return data.rows.filter((row, number) => isWanted(row) && words.every((word) => wordsOfRows[number].includes(word)));
}

/** As [name, rows], by one column. The rows come in the order of the first, which is not the alphabet's. */
export function grouped(rows, column, isReversed) {
  const byText = (one, other) => compare(one.cells[column][0], other.cells[column][0]);
  const sorted = column === 0 ? [...rows] : [...rows].sort(byText);
  const groups = new Map();
  for (const row of isReversed ? sorted.reverse() : sorted) {
    const [, name] = row.cells[column];
    if (!groups.has(name)) groups.set(name, []);
    groups.get(name).push(row);
  }
  return [...groups];
}
