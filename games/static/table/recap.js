// Coming back: what happened since my last look, and telling the server how far I have looked.
import { html } from "../lib/dom.js";
import { format, gettext } from "../lib/i18n.js";
import { on } from "./events.js";
import { lastIndex, lastOf } from "./lists.js";
import { byId, opening } from "./page.js";
import { isMine } from "./scene.js";
import { markSeen, server } from "./server.js";
import { laidOut } from "./showdown.js";
import { MOVES, eventsBetween, inTurns, turnBegins, turnItem } from "./turns.js";

// So few turns fit over the seats, and the player can draw without putting them away first.
const GLANCE_TURNS = 1;
const REPORT_MS = 400;
// A report is a write to the database, so the moves that ask nothing of me wait to share one.
const IDLE_REPORT_MS = 30000;

const sheet = byId("recap-sheet");
let looked = opening.view.you?.seen ?? 0;
let reported = looked;
let onScreen = null;
let away = true;
let timer;

function missed(view) {
  const events = eventsBetween(looked, view.version);
  const byMe = ({ type, seat, auto }) => MOVES.includes(type) && isMine(view, seat) && !auto;
  const putsMeOut = ({ type, seat, forfeit, players }) =>
    type === "showdown" ? players.some((shown) => shown.out && isMine(view, shown.seat)) : forfeit && isMine(view, seat);
  // Whoever is out has not missed the turns that were played without them.
  const end = view.players[view.you.seat].out ? events.findIndex(putsMeOut) + 1 : events.length;
  const since = events.slice(lastIndex(events, byMe) + 1, end);
  return since.filter(({ type, hand_number }) => type !== "started" && (type !== "dealt" || hand_number > 1));
}

function openRecap(view) {
  const events = missed(view);
  const showdown = lastOf(events.filter(({ type }) => type === "showdown"));
  const item = (turn) =>
    turn[0] === showdown
      ? html(
          "li",
          { class: "recap-showdown" },
          html("h3", {}, format(gettext("End of hand %(hand_number)s"), showdown)),
          laidOut(showdown),
        )
      : turnItem(turn, view);
  const items = inTurns(events).map(item).filter(Boolean);
  const justSatDown = looked === 0 && view.version < 3 * view.seats && events.every(({ seat }) => view.players[seat]?.bot);
  if (items.length === 0 || justSatDown) return;
  byId("recap-list").replaceChildren(...items);
  const glance = items.length <= GLANCE_TURNS && !showdown;
  sheet.close();
  sheet.classList.toggle("glance", glance);
  if (glance) sheet.setAttribute("open", "");
  else sheet.showModal();
  // What bears on my next move is at the end.
  const body = byId("recap-list").parentElement;
  body.scrollTop = body.scrollHeight;
}

function report() {
  clearTimeout(timer);
  timer = null;
  if (!onScreen?.you || looked <= reported) return;
  const version = looked;
  markSeen(version).then(
    () => (reported = Math.max(reported, version)),
    () => {}, // The next look says it again.
  );
}

function look() {
  if (document.hidden) {
    away = true;
    return report();
  }
  if (!onScreen?.you) return;
  if (away) {
    openRecap(onScreen);
    reported = -1; // A report also reads the game's notices, and a reminder comes with no event.
  }
  away = false;
  if (sheet.matches("[open]:not(.glance)")) return;
  const myTurn = isMine(onScreen, onScreen.turn) && turnBegins(onScreen);
  const prompt = reported < 0 || myTurn || onScreen.status !== "playing" || onScreen.version > looked + 1;
  looked = Math.max(looked, onScreen.version);
  if (timer && !prompt) return;
  clearTimeout(timer);
  timer = setTimeout(report, prompt ? REPORT_MS : IDLE_REPORT_MS);
}

export function watchLooks() {
  on("view", (view) => {
    onScreen = view;
    look();
  });
  on("event", () => sheet.matches(".glance") && sheet.close());
  on("news", () => server.pending && sheet.close());
  sheet.addEventListener("close", look);
  // A report may have gone down with the socket.
  on("link", (up) => {
    if (!up) reported = -1;
  });
  document.addEventListener("visibilitychange", look);
}
