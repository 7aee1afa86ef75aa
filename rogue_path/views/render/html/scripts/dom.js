// Small helpers. Text reaches the page only as text nodes, and so never as markup.

export const byId = (id) => document.getElementById(id);
export const clamp = (value, least, most) => Math.max(Math.min(value, most), least);

export function element(name, properties, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children);
  return made;
}
