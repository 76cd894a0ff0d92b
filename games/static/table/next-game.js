// After my move, the way to the next game that waits for me: the one whose time ends first.
import { api } from "../lib/api.js";
import { signal } from "../lib/lifetime.js";
import { on } from "./events.js";
import { gamePage } from "./page.js";
import { isMine } from "./scene.js";
import { nextHand } from "./series.js";
import { server } from "./server.js";
import { callOff, swapTo } from "./swap.js";

const links = document.querySelectorAll("[data-next-game]");
const due = ({ deadline }) => (deadline ? Date.parse(deadline) : Number.MAX_SAFE_INTEGER);
const isHere = (id) => id === server.view.id || Boolean(server.view.series?.games.includes(id));
let waiting = false;
let socketDown = false;

/** The bell's socket keeps the game's id in `data-next-game`. */
function offer() {
  for (const link of links) {
    link.hidden = !(waiting && link.dataset.nextGame) || isHere(link.dataset.nextGame);
    if (!link.hidden) link.href = gamePage(link.dataset.nextGame);
  }
}

async function find() {
  const { results } = await api("games/?my_turn=true").catch(() => ({ results: [] }));
  const others = results.filter(({ id }) => !isHere(id)).sort((a, b) => due(a) - due(b));
  for (const link of links) link.dataset.nextGame = others[0]?.id ?? "";
  offer();
}

function followLink(event) {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  swapTo(event.currentTarget.href);
}

/** Back and Forward lead to games that were swapped out, and the browser loads nothing for those. */
async function followHistory() {
  if (isHere(location.pathname.split("/")[2])) return callOff();
  const stays = await swapTo(location.href);
  if (stays) history.replaceState(null, "", gamePage(server.view.id));
}

export function offerNextGame() {
  for (const link of links) link.addEventListener("click", followLink);
  on("opening", (busy) => links.forEach((link) => (busy ? link.setAttribute("aria-busy", "true") : link.removeAttribute("aria-busy"))));
  addEventListener("popstate", followHistory, { signal });
  addEventListener("nextgame", offer, { signal });
  on("link", (up) => (socketDown = !up));
  on("view", (view) => {
    const waited = waiting;
    waiting = Boolean(view.you) && !isMine(view, view.turn) && !nextHand(view);
    offer();
    if (socketDown && waiting && !waited) find();
  });
}
