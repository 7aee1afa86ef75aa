// The lists beside a map, whose entries lead to their cells: a search's open list, a route's clicks, a map's NPCs.

import { byId, element, onActivate, wordFilter } from "./dom.js";
import { pointInWords } from "./reading.js";

// An entry of more letters than this is a sentence, and gets a line to itself.
const LONGEST_SHORT_ENTRY = 30;

/** The listed cells of every panel, with a filter, and with buttons that go through them. */
export class CellList {
  entries = [];
  current = undefined;

  /** `goTo` is given the number of a panel and a place on it. */
  constructor(boards, goTo) {
    this.goTo = goTo;
    for (const [panel, board] of boards.entries()) {
      const { listHeading, listed } = board.panel;
      const buttons = listed.map(([place, text]) => this.add(panel, place, text));
      if (buttons.length > 0)
        byId("places").append(element("div", {}, element("h3", {}, board.frame.caption || listHeading), ...buttons));
    }
    const hasSentences = this.entries.some(({ text }) => text.length > LONGEST_SHORT_ENTRY);
    byId("places").classList.toggle("sentences", hasSentences);
    byId("previous").onclick = () => this.step(-1);
    byId("next").onclick = () => this.step(1);
    byId("filter")?.addEventListener("input", ({ target }) => this.filter(target.value));
  }

  add(panel, place, text) {
    const entry = { panel, place, text };
    entry.button = element("button", { disabled: place === null, onclick: () => this.choose(entry) }, text);
    this.entries.push(entry);
    return entry.button;
  }

  choose(entry) {
    this.current = entry;
    this.goTo(entry.panel, entry.place);
  }

  /** Goes to the next or the previous of the entries that the filter leaves, and round again from either end. */
  step(by) {
    const usable = this.entries.filter(({ button }) => !button.disabled && !button.hidden);
    const at = usable.indexOf(this.current);
    const next = at < 0 && by < 0 ? -1 : (at + by) % usable.length;
    if (usable.length > 0) this.choose(usable.at(next));
  }

  filter(words) {
    const isWanted = wordFilter(words);
    for (const { button, text } of this.entries) button.hidden = !isWanted(text);
  }

  /** Marks the entries of the cell that is being read, and scrolls the list to them without scrolling the page. */
  mark(panel, place) {
    const own = this.entries.filter((entry) => entry.panel === panel && entry.place === place);
    for (const entry of this.entries) entry.button.setAttribute("aria-current", own.includes(entry));
    if (!own.includes(this.current)) this.current = own[0];
    if (!this.current) return;
    const [list, { offsetTop, offsetHeight }] = [byId("places"), this.current.button];
    const isInView = offsetTop >= list.scrollTop && offsetTop + offsetHeight <= list.scrollTop + list.clientHeight;
    if (!isInView) list.scrollTop = offsetTop;
  }
}

export function showOpenList(board, goTo) {
  const { search, caption } = board.frame;
  if (!search) return;
  const row = (name, texts) => element("tr", {}, ...texts.map((text) => element(name, {}, text)));
  const rows = search.waiting.map(([column, line, ...figures], number) => {
    const place = board.placeAt(column, line);
    const made = row("td", [`${number + 1}`, pointInWords(board.point(column, line)), ...figures]);
    if (place !== undefined) onActivate(made, () => goTo(place));
    return made;
  });
  byId("whose").textContent = caption;
  byId("open-count").textContent = search.heading;
  byId("why").textContent = search.why;
  byId("open").tHead.replaceChildren(row("th", ["", "x,y", ...board.figureNames]));
  byId("open").tBodies[0].replaceChildren(...rows);
}
