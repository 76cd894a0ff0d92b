// The end of a hand, unfolding in steps: first the melds, then the lay-offs and points.
import { format, gettext } from "../lib/i18n.js";
import { tempo } from "../cards/cards.js";
import { showdownView, toggleEnlarged, withReached } from "../cards/showdown.js";
import { animated } from "./motion.js";
import { byId, opening } from "./page.js";
import { isMine, stillPlaying } from "./scene.js";
import { handNumber } from "./series.js";
import { server } from "./server.js";
import { secondsLeft } from "./time.js";

const STEP_MS = 900;
const READING_MS = 7000;
const SHORT_CLOCK_SECONDS = 120;
const TIME_TO_PLAY_SECONDS = 12;

const sheet = byId("showdown-sheet");
let folded = [];

export const showdownTitle = ({ hand_number }) =>
  format(gettext("End of hand %(hand_number)s"), { hand_number: handNumber(server.view, hand_number) });

/** One hand of a series has no winner, and its totals are not the series'. */
const pointsOnly = (showdown) => ({
  ...showdown,
  winners: [],
  players: showdown.players.map((player) => ({ ...player, total: null })),
});

export function laidOut(showdown) {
  const { players, you, series } = server.view;
  const [previous] = [...opening.showdowns, ...server.events.values()]
    .filter(({ type, hand_number }) => type === "showdown" && hand_number < showdown.hand_number)
    .sort((a, b) => b.hand_number - a.hand_number);
  const shown = series ? pointsOnly(showdown) : withReached(showdown, previous?.players);
  return showdownView(shown, players.map(({ name }) => name), you?.seat);
}

/** Groups of elements, in the order in which they appear. */
function steps(list) {
  const players = [...list.children];
  const scoring = (player) => [
    ...list.querySelectorAll(`[data-laid-by="${player.dataset.seat}"]`),
    ...player.querySelectorAll(".showdown-note, .showdown-score, .showdown-out, .badge.gold"),
  ];
  // Eight, one by one, would take a quarter of a minute.
  if (list.matches(".many")) return [players.slice(0, 1), players.slice(1), players.flatMap(scoring)];
  return [...players.map((player) => [player]), ...players.map(scoring)];
}

function unfoldStep() {
  const step = folded.shift() ?? [];
  for (const element of step) element.classList.remove("folded");
  step[0]?.scrollIntoView({ block: "nearest", behavior: animated() ? "smooth" : "auto" });
}

export function openShowdown(showdown, { unfolding = false } = {}) {
  const list = laidOut(showdown);
  folded = unfolding ? steps(list).slice(1) : [];
  for (const element of folded.flat()) element.classList.add("folded");
  byId("showdown-title").textContent = showdownTitle(showdown);
  byId("showdown-body").replaceChildren(list);
  byId("showdown-clock").dataset.clock = server.view.you?.seat ?? "";
  if (!sheet.open) sheet.showModal();
}

function unfoldAll() {
  while (folded.length) unfoldStep();
}

/** The server adds a showdown's time to my first turn, so this comes when the turn's own begins. */
function mustPlay(view) {
  return isMine(view, view.turn) && secondsLeft(view) < Math.min(TIME_TO_PLAY_SECONDS, view.turn_seconds);
}

/** Whether the game cannot wait for this reader any longer. */
function mustGoOn(elapsed) {
  const { view } = server;
  const left = secondsLeft(view);
  if (view.status !== "playing") return false;
  if (mustPlay(view)) return elapsed > 2 * STEP_MS;
  if (stillPlaying(view) && sheet.querySelector(".enlarged")) return false;
  const read = elapsed > (READING_MS + view.seats * 2 * STEP_MS) * Math.max(1, tempo());
  return read && (!stillPlaying(view) || left < SHORT_CLOCK_SECONDS);
}

/** Shows a showdown as it happens, and resolves once it is put away. */
export function holdShowdown(showdown) {
  const step = STEP_MS * tempo();
  let elapsed = 0;
  openShowdown(showdown, { unfolding: animated() });
  const timer = setInterval(() => {
    elapsed += step;
    if (folded.length === 0 && mustGoOn(elapsed)) sheet.close();
    else if (mustPlay(server.view)) unfoldAll();
    else unfoldStep();
  }, step);
  return new Promise((resolve) => {
    sheet.addEventListener("close", () => resolve(clearInterval(timer)), { once: true });
  });
}

byId("showdown-body").addEventListener("click", unfoldAll, true);
byId("showdown-enlarge").addEventListener("click", () => {
  unfoldAll();
  toggleEnlarged(sheet.querySelector(".showdown"));
});
