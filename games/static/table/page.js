// What the server put in the page, and small ways of changing it.
import { stillHere } from "../lib/lifetime.js";

// Once another game has taken the screen, a timer of this one finds only its own elements.
const { body } = document;
export const byId = (id) => body.querySelector(`#${id}`);

/** The view, the latest events and the server's time when the page was made. */
export const opening = JSON.parse(byId("table-opening").textContent);

export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms)).then(stillHere);

const drawnFrom = new WeakMap();

/** Rebuilds an element's children only when `data` has changed, which keeps focus and hover. */
export function redraw(element, data, build) {
  const key = JSON.stringify(data);
  if (drawnFrom.get(element) === key) return;
  drawnFrom.set(element, key);
  element.replaceChildren(...[build()].flat(Infinity).filter(Boolean));
}

/** In a series, the chat, the rematch and the result are those of the table's own game. */
export const tableId = opening.view.series?.id ?? opening.view.id;

export const gamePage = (id) => `/games/${id}/`;

/** The first hand shares its id with the series, so its address says which is meant. */
export function handPage(id, query = "") {
  const address = new URL(gamePage(id) + query, location.origin);
  if (id === tableId) address.searchParams.set("hand", 1);
  return address.href;
}
