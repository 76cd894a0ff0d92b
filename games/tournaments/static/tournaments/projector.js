// Nobody scrolls a projector, so a list that is too long for its screen turns its own pages.

const PAGE_MS = 8000;
const OVERLAP = 0.9;
// Kept here, as the lists are replaced whenever the tournament changes.
const positions = new Map();

function show(turn) {
  for (const list of document.querySelectorAll("[data-pages]")) {
    let top = positions.get(list.id) ?? 0;
    if (turn) top = top + list.clientHeight >= list.scrollHeight - 1 ? 0 : top + list.clientHeight * OVERLAP;
    positions.set(list.id, top);
    list.scrollTop = top;
  }
}

setInterval(() => show(true), PAGE_MS);
document.addEventListener("swapped", () => show(false));
