// The lists beside a map, whose entries lead to their cells: a search's open list, a route's clicks, the worst cells.

import { byId, element } from "./dom.js";
import { pointInWords } from "./reading.js";

export function showPlaces({ frame: { places } }, goTo) {
  if (!places) return;
  const buttons = places.entries.map(({ place, text }) =>
    element("button", { disabled: place === null, onclick: () => goTo(place) }, text),
  );
  byId("places").replaceChildren(element("h3", {}, places.heading), element("div", {}, ...buttons));
}

export function showOpenList(board, goTo) {
  const { search, caption } = board.frame;
  if (!search) return;
  const row = (name, texts, properties) => element("tr", properties, ...texts.map((text) => element(name, {}, text)));
  const rows = search.waiting.map(([column, line, ...figures], number) => {
    const place = board.placeAt(column, line);
    const texts = [`${number + 1}`, pointInWords(board.point(column, line)), ...figures];
    return row("td", texts, { onclick: () => place !== undefined && goTo(place) });
  });
  byId("whose").textContent = caption;
  byId("open-count").textContent = search.heading;
  byId("why").textContent = search.why;
  byId("open").tHead.replaceChildren(row("th", ["", "x,y", ...board.panel.figureNames], {}));
  byId("open").tBodies[0].replaceChildren(...rows);
}
