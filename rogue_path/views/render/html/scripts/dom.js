// Small helpers. Text reaches the page only as text nodes, and so never as markup.

export const byId = (id) => document.getElementById(id);
export const clamp = (value, least, most) => Math.max(Math.min(value, most), least);

export function element(name, properties, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children);
  return made;
}

/** Makes a table's row act as a button: for a click that selects no text, for Enter and for Space. */
export function onActivate(row, act) {
  row.tabIndex = 0;
  row.onclick = () => {
    const isSelectingText = !getSelection().isCollapsed && row.contains(getSelection().anchorNode);
    if (!isSelectingText) act();
  };
  row.onkeydown = (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    event.stopPropagation();
    act();
  };
}

/** Text as it is compared: in lower case, and without the spaces of `town, 17, 19`, as a script writes a place. */
const plain = (text) =>
  text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\s*,\s*(?=-?\d)/g, ",");

/** Gives a test of whether a text holds every one of the words that were typed. */
export function wordFilter(typed) {
  const words = plain(typed).split(/\s+/).filter(Boolean);
  return (text) => words.every((word) => plain(text).includes(word));
}

/** A list that was given a value which it lacks would show nothing, so it gets the `usual` one. */
export function chooseOption(select, value, usual) {
  select.value = value;
  select.value ||= usual;
}

/** Calls `act` in the frame after an element's width has changed, as it does when a hidden page is shown. */
export function onWidthChange(watched, act) {
  let width = watched.clientWidth;
  new ResizeObserver(() => {
    if (watched.clientWidth !== width) requestAnimationFrame(act);
    width = watched.clientWidth;
  }).observe(watched);
}
