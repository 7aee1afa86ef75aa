// What is being looked at, kept after the # of the address, so that a reload or a link shows the same.

// Browsers refuse a page that rewrites its address many times a second.
const ADDRESS_DELAY = 150;

let addressTimer;

/** Calls `show` with the address's values, now and whenever the reader changes them. */
export function followAddress(show) {
  const read = () => show(new URLSearchParams(location.hash.slice(1)));
  addEventListener("hashchange", read);
  read();
}

/** Empty values are left out. */
export function writeAddress(values) {
  const given = Object.entries(values).filter(([, value]) => value !== undefined && value !== "");
  const hash = String(new URLSearchParams(given)).replaceAll("%2C", ",");
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => {
    if (hash === location.hash.slice(1)) return;
    history.replaceState(null, "", Object.assign(new URL(location.href), { hash }));
  }, ADDRESS_DELAY);
}

/** Exactly `count` numbers with commas between them, or else nothing. */
export function numbersIn(text, count) {
  const numbers = text ? text.split(",").map(Number) : [];
  return numbers.length === count && numbers.every(Number.isFinite) ? numbers : undefined;
}
