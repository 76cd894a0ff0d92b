// When a close, a chinchón and a win get their moment. The game never waits for one.
import { on } from "./events.js";
import { animated } from "./motion.js";
import { byId, opening } from "./page.js";
import { seenOf, wholeGame } from "./series.js";

/** The drawings are fetched only once the game moves. If they cannot be, nothing is lost. */
const withFanfares = (action) => animated() && import("./fanfares.js").then(action, () => {});

export function celebrate() {
  const first = opening.view;
  let winIsNews = !opening.is_entry && (wholeGame(first).status === "playing" || seenOf(first) < first.version);
  let game;

  function cheerTheWin() {
    const { winners, players, you } = game;
    const covered = document.hidden || document.querySelector("dialog[open]");
    if (!winIsNews || covered || !winners.includes(you?.seat)) return;
    winIsNews = false;
    withFanfares(({ win }) => win(players[you.seat]));
  }

  on("event", (event) => withFanfares(({ mark }) => mark(event)));
  on("view", (view) => {
    game = wholeGame(view);
    cheerTheWin();
  });
  byId("recap-sheet").addEventListener("close", cheerTheWin);
}
