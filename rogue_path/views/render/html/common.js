// What every page's script begins with: its data, and the entries of a key.

const SWATCH = 18;

const byId = (id) => document.getElementById(id);
const clamp = (value, least, most) => Math.max(Math.min(value, most), least);

function unpack(text) {
  const bytes = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")));
}

const data = await unpack(byId("data").textContent).json();

function element(name, text) {
  return Object.assign(document.createElement(name), { textContent: text });
}

function keyEntry([code, label]) {
  const side = Math.round(SWATCH * devicePixelRatio);
  const swatch = Object.assign(document.createElement("canvas"), { width: side, height: side });
  drawTile(swatch.getContext("2d"), data.style, data.marks[code], 0, 0, side);
  const entry = element("li", label);
  entry.prepend(swatch);
  return entry;
}
