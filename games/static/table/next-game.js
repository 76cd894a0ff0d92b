// After my move, the way to the next game that waits for me: the one whose time ends first.
import { api } from "../lib/api.js";
import { on } from "./events.js";
import { gamePage } from "./page.js";
import { isMine } from "./scene.js";

const links = document.querySelectorAll("[data-next-game]");
const due = ({ deadline }) => (deadline ? Date.parse(deadline) : Number.MAX_SAFE_INTEGER);
let waiting = false;

function offer(game) {
  for (const link of links) {
    link.hidden = !game;
    if (game) link.href = gamePage(game.id);
  }
}

async function find(view) {
  const { results } = await api("games/?my_turn=true").catch(() => ({ results: [] }));
  const others = results.filter(({ id }) => id !== view.id);
  if (waiting) offer(others.sort((a, b) => due(a) - due(b))[0]);
}

export function offerNextGame() {
  on("view", (view) => {
    const waited = waiting;
    waiting = Boolean(view.you) && !isMine(view, view.turn);
    if (!waiting) offer(null);
    else if (!waited) find(view);
  });
}
