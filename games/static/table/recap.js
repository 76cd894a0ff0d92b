// Coming back: what happened since my last look, and telling the server how far I have looked.
import { api } from "../lib/api.js";
import { html } from "../lib/dom.js";
import { signal } from "../lib/lifetime.js";
import { emit, on } from "./events.js";
import { lastIndex, lastOf } from "./lists.js";
import { byId, opening } from "./page.js";
import { isMine } from "./scene.js";
import { handNumber, hasUnseenShowdown, noteSeen, seenOf } from "./series.js";
import { markSeen, server } from "./server.js";
import { laidOut, showdownTitle } from "./showdown.js";
import { MOVES, eventsBetween, inTurns, isMove, turnBegins, turnItem } from "./turns.js";

// So few turns fit over the seats, and the player can draw without putting them away first.
const GLANCE_TURNS = 1;
const REPORT_MS = 400;
// A report is a write to the database, so the moves that ask nothing of me wait to share one.
const IDLE_REPORT_MS = 30000;

const sheet = byId("recap-sheet");
let looked = seenOf(opening.view);
let reported = looked;
let onScreen = null;
let away = true;
let timer;
let resultIsRead = false;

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

/** Hand after hand, a sheet would be in the way, so a plain round is marked on the seats instead. */
function markOnSeats(events, view) {
  const seats = inTurns(events).map(([{ seat }]) => seat);
  const plain = events.every((event) => isMove(event) && !isMine(view, event.seat)) && new Set(seats).size === seats.length;
  const marks = seats.map((seat) => document.querySelector(`.seat[data-seat="${seat}"] .last-turn`));
  if (!plain || !marks.every((mark) => mark?.offsetWidth)) return false;
  emit("missed", inTurns(events));
  return true;
}

function openRecap(view) {
  const events = missed(view);
  if (view.series && markOnSeats(events, view)) return;
  const showdown = lastOf(events.filter(({ type }) => type === "showdown"));
  const item = (turn) =>
    turn[0] === showdown
      ? html(
          "li",
          { class: "recap-showdown" },
          html("h3", {}, showdownTitle(showdown)),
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
  const [{ id }, version] = [onScreen, looked];
  markSeen(id, version).then(
    () => id === onScreen?.id && (reported = Math.max(reported, version)),
    () => {}, // The next look says it again.
  );
}

function noteLook(view) {
  const wasNew = hasUnseenShowdown(view, view.series.hands[handNumber(view) - 1]);
  noteSeen(view);
  if (view.series.status !== "playing" && !resultIsRead) {
    resultIsRead = true;
    // The notice of the result belongs to the first hand, which may not be this one.
    api("notifications/read/", { method: "POST", body: { game: view.series.id } }).catch(() => (resultIsRead = false));
  }
  if (!wasNew) return;
  emit("scene");
  emit("showdown-read");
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
  if (onScreen.series) noteLook(onScreen);
  if (timer && !prompt) return;
  clearTimeout(timer);
  timer = setTimeout(report, prompt ? REPORT_MS : IDLE_REPORT_MS);
}

export function watchLooks() {
  on("view", (view) => {
    onScreen = view;
    look();
  });
  on("hand", (view) => {
    report();
    looked = reported = seenOf(view);
    [onScreen, away] = [null, true];
  });
  on("event", () => sheet.matches(".glance") && sheet.close());
  on("news", () => server.pending && sheet.close());
  sheet.addEventListener("close", look);
  // A report may have gone down with the socket.
  on("link", (up) => {
    if (!up) reported = -1;
  });
  document.addEventListener("visibilitychange", look, { signal });
  on("leaving", report);
}
