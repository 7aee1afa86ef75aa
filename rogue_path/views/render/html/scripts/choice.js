// Which rows of a listing are shown, in what order and in which groups. A cell is [its text, its group].

import { data } from "./data.js";
import { wordFilter } from "./dom.js";

const { compare } = new Intl.Collator(undefined, { numeric: true });

export function rowsWithWords(typed) {
  const isWanted = wordFilter(typed);
  return data.rows.filter((row) => isWanted([...row.cells.map(([text]) => text), row.words].join(" ")));
}

/** `wanted` has a value for each chooser by its name. An empty value allows any. */
export function rowsWithValues(rows, wanted) {
  const chosen = Object.entries(wanted).filter(([, value]) => value !== "");
  return rows.filter((row) => chosen.every(([name, value]) => row.choices[name][0] === value));
}

/** A chooser's values with their words. Severities and kinds come in the order of the rows, and names are sorted. */
export function optionsOf(name) {
  const options = [...new Map(data.rows.map((row) => row.choices[name]))].filter(([value]) => value !== "");
  return ["severity", "kind"].includes(name) ? options : options.sort(([one], [other]) => compare(one, other));
}

/** A map from each key to the rows that have it, in the order of their first rows. */
export function gathered(rows, keyOf) {
  const groups = new Map();
  for (const row of rows) {
    const key = keyOf(row);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(row);
  }
  return groups;
}

/** The rows by one column, as [name, rows]. They come in the order of the first column, which is not the alphabet's. */
export function grouped(rows, column, isReversed) {
  const byText = (one, other) => compare(one.cells[column][0], other.cells[column][0]);
  const sorted = column === 0 ? [...rows] : [...rows].sort(byText);
  return [...gathered(isReversed ? sorted.reverse() : sorted, (row) => row.cells[column][1])];
}
