// What the server put in the page, and small ways of changing it.

export const byId = (id) => document.getElementById(id);

/** The view, the latest events and the server's time when the page was made. */
export const opening = JSON.parse(byId("table-opening").textContent);

export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

const drawnFrom = new WeakMap();

/** Rebuilds an element's children only when `data` has changed, which keeps focus and hover. */
export function redraw(element, data, build) {
  const key = JSON.stringify(data);
  if (drawnFrom.get(element) === key) return;
  drawnFrom.set(element, key);
  element.replaceChildren(...[build()].flat(Infinity).filter(Boolean));
}

export const gamePage = (id) => location.pathname.replace(opening.view.id, id);
