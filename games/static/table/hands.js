// Going from one hand of a series to another: by a tap, by Back, or by itself after my own move.
import { signal } from "../lib/lifetime.js";
import { emit, on } from "./events.js";
import { animated, slideIn } from "./motion.js";
import { byId, handPage, sleep } from "./page.js";
import { isMine } from "./scene.js";
import { handNumber, nextHand } from "./series.js";
import { fetchHand, hasUnansweredMove, server, turnTo } from "./server.js";
import { openShowdown } from "./showdown.js";

// Time for my discard to land on the pile.
const LANDING_MS = 550;

// The change that is on its way. Replacing or clearing it calls that change off.
let change = null;
let myTurnIsEnding = false;

function setChange(next) {
  change = next;
  for (const link of document.querySelectorAll("[data-hand]")) {
    if (link.dataset.hand === next?.id) link.setAttribute("aria-busy", "true");
    else link.removeAttribute("aria-busy");
  }
}

function show(hand) {
  const before = server.view;
  for (const sheet of document.querySelectorAll(".sheet[open]")) sheet.close();
  for (const link of document.querySelectorAll("[data-links-to-hand] a[href]")) {
    link.pathname = link.pathname.replace(before.id, hand.view.id);
  }
  turnTo(hand);
  slideIn(handNumber(hand.view) > handNumber(before));
  // site/once.js drops a tap that was meant for the hand before.
  dispatchEvent(new Event("contentreplaced"));
}

/** Whether the hand is now on screen. */
async function open(id, { byItself = false, pause = 0 } = {}) {
  const mine = { id, byItself };
  setChange(mine);
  const hand = await Promise.all([fetchHand(id), sleep(pause)]).then(
    ([fetched]) => fetched,
    (problem) => change === mine && emit("problem", problem.message),
  );
  if (change !== mine) return false;
  setChange(null);
  // A move that has no answer yet keeps its hand on screen.
  const opens = Boolean(hand) && !server.pending;
  if (opens && location.href !== handPage(id)) history.pushState(id, "", handPage(id));
  if (opens) show(hand);
  else keepAddress();
  return opens;
}

function keepAddress() {
  if (history.state !== server.view.id) history.replaceState(server.view.id, "", handPage(server.view.id));
}

function moveOn(pause) {
  const { view } = server;
  const next = nextHand(view);
  const busy = document.hidden || document.querySelector("dialog[open]:not(.glance)");
  if (next && !change && !busy && !isMine(view, view.turn)) open(next.id, { byItself: true, pause });
}

/** Whoever touches the table again is doing something there, so it stays. */
function stay() {
  myTurnIsEnding = false;
  if (change?.byItself) setChange(null);
}

async function followLink(event) {
  const id = event.target.closest("[data-hand]")?.dataset.hand;
  if (!id || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (id === server.view.id) setChange(null);
  else if (!(await open(id))) return;
  // Once the series is over, its result takes the place of every hand.
  const { series, last_showdown } = server.view;
  if (series.status !== "playing" && last_showdown && !byId("recap-sheet").open) openShowdown(last_showdown);
}

export function changeHands() {
  const { id, series } = server.view;
  if (!series) return;
  // The series' own address leads to whichever hand waits, but a reload must stay on this one.
  history.replaceState(id, "", handPage(id, location.search));
  const isAnotherHand = (hand) => series.games.includes(hand) && hand !== server.view.id;
  addEventListener("popstate", ({ state }) => (isAnotherHand(state) ? open(state) : setChange(null)), { signal });
  byId("felt").addEventListener("click", followLink);
  for (const type of ["pointerdown", "keydown"]) byId("felt").addEventListener(type, stay, true);

  on("move", ({ type }) => {
    setChange(null);
    keepAddress();
    myTurnIsEnding = type === "discard";
  });
  // A move that had to wait for the network may arrive at any moment.
  on("news", () => server.reachable || stay());
  on("problem", stay);
  on("view", () => {
    if (myTurnIsEnding) moveOn(animated() ? LANDING_MS : 0);
    myTurnIsEnding = false;
  });
  on("showdown-read", () => moveOn(0));

  const unanswered = series.games.find(hasUnansweredMove);
  if (unanswered && !hasUnansweredMove(id)) open(unanswered);
}
