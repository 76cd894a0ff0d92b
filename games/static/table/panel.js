// The bar above the table, and the panel beside it, which a phone opens as a menu.
import { format, gettext } from "../lib/i18n.js";
import { recall, remember } from "../lib/storage.js";
import { emit } from "./events.js";
import { byId, redraw } from "./page.js";
import { stillPlaying } from "./scene.js";
import { handNumber, wholeGame } from "./series.js";
import { send, server } from "./server.js";
import { openShowdown } from "./showdown.js";
import { eventsOfThisHand, inTurns, turnItem } from "./turns.js";

const TURNS_LISTED = Math.max(4, server.view.seats);

const panel = byId("table-panel");

function handTitle(scene) {
  const { hand_number, hands_scored, rules, status, at_once } = wholeGame(scene);
  const hands = at_once ?? rules.hands;
  if (status !== "playing") return gettext("Game over");
  if (!hands) return format(gettext("Hand %(number)s"), { number: hand_number });
  // A void hand is not one of the game's hands.
  const number = handNumber(scene, Math.min(hand_number, hands_scored + 1));
  return format(gettext("Hand %(number)s of %(hands)s"), { number, hands });
}

export function drawPanel(scene) {
  byId("hand-title").textContent = handTitle(scene);
  byId("resign").hidden = !stillPlaying(wholeGame(scene));
  for (const button of document.querySelectorAll("[data-last-showdown]")) {
    button.hidden = !scene.last_showdown;
  }
  const turns = inTurns(eventsOfThisHand(scene)).reverse();
  const list = (id, some) => redraw(byId(id), [scene.id, some], () => some.map((turn) => turnItem(turn, scene)));
  list("latest-turns", turns.slice(0, TURNS_LISTED));
  // A long hand is slow to draw on an old phone, so it waits to be asked for.
  list("earlier-turns", byId("earlier").open ? turns.slice(TURNS_LISTED) : []);
  byId("earlier").hidden = turns.length <= TURNS_LISTED;
  byId("latest").hidden = byId("latest-turns").children.length === 0;
}

function withComfort(action) {
  const failure = gettext("The settings cannot be opened. Check your connection and load the page again.");
  import("./comfort.js").then(action, () => emit("problem", failure));
}

/** Hands the account the settings that only this browser has. Sound was once kept there by itself. */
export function resumeComfort() {
  const unsaved = { ...(recall("table.sound") && { sound: true }), ...recall("table.comfort") };
  if (Object.keys(unsaved).length === 0) return;
  withComfort(({ choose }) => {
    choose(unsaved);
    remember("table.sound", null);
  });
}

for (const button of document.querySelectorAll("[data-last-showdown]")) {
  button.addEventListener("click", () => openShowdown(server.view.last_showdown));
}
byId("earlier").addEventListener("toggle", () => emit("scene"));
byId("panel-open").addEventListener("click", () => panel.showModal());
byId("panel-close").addEventListener("click", () => panel.close());
panel.addEventListener("click", ({ target, clientX }) => {
  if (target === panel && clientX < panel.getBoundingClientRect().left) panel.close();
});
byId("comfort-open").addEventListener("click", () => {
  panel.close();
  withComfort(({ openComfort }) => openComfort());
});
byId("resign").addEventListener("click", () => {
  panel.close();
  byId("resign-sheet").showModal();
});
byId("resign-confirm").addEventListener("click", () => send({ type: "resign" }));
