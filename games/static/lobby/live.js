// Fetches the page again and swaps in its `data-live` parts, on each message of the socket named by
// `data-follow`. A page that has no socket polls every `data-poll` seconds.
import { follow } from "../lib/socket.js";
import { keepingPlace, pause, untouched } from "./place.js";

// The gap between fetches doubles while messages keep coming.
const LEAST_GAP_MS = 500;
const LONGEST_GAP_MS = 8000;
const FORM_ON_ITS_WAY_MS = 8000;
const POLL_WHILE_DOWN_MS = 30000;
const HOUR = 3600;
const UNITS = Object.entries({ day: 24 * HOUR, hour: HOUR, minute: 60 });

const parts = [...document.querySelectorAll("[data-live]")];
const shown = new Map(parts.map((part) => [part, part.innerHTML]));
const deadlines = new WeakMap();
let stale = false;
let refreshing = false;
let sentAt = -Infinity;

function swap(part, fresh) {
  if (shown.get(part) === fresh.innerHTML) return;
  shown.set(part, fresh.innerHTML);
  keepingPlace(part, () => part.replaceChildren(...fresh.childNodes));
  part.dispatchEvent(new Event("swapped", { bubbles: true }));
}

const formIsOnItsWay = () => performance.now() - sentAt < FORM_ON_ITS_WAY_MS;

async function fetchAndSwap() {
  // The form may take this page away, as leaving a private table does.
  if (formIsOnItsWay()) {
    stale = true;
    return;
  }
  const response = await fetch(location.href);
  if (response.status >= 500 || response.status === 429) throw new Error(response.statusText);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  await untouched();
  // No reload cuts off a form that is on its way.
  if (formIsOnItsWay()) {
    stale = true;
    return;
  }
  // The page has become another: the game started, or the table closed.
  if (parts.some(({ id }) => !page.getElementById(id))) return location.reload();
  for (const part of parts) swap(part, page.getElementById(part.id));
  countDown();
}

async function refresh() {
  stale = true;
  if (refreshing) return;
  refreshing = true;
  for (let gap = LEAST_GAP_MS; stale; gap = Math.min(2 * gap, LONGEST_GAP_MS)) {
    stale = false;
    // The message will not be sent again, so a fetch that fails is repeated.
    await fetchAndSwap().catch(() => setTimeout(refreshIfSeen, LONGEST_GAP_MS));
    await pause(gap);
  }
  refreshing = false;
}

/** As the server writes it, until the last hour. */
function timeLeft(seconds) {
  if (seconds < HOUR) return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  const [unit, length] = UNITS.find(([, size]) => seconds >= 2 * size);
  const style = { style: "unit", unit, unitDisplay: "long" };
  return Math.floor(seconds / length).toLocaleString(document.documentElement.lang, style);
}

function countDown() {
  for (const clock of document.querySelectorAll("[data-seconds]")) {
    if (!deadlines.has(clock)) deadlines.set(clock, Date.now() + clock.dataset.seconds * 1000);
    const text = timeLeft(Math.max(0, Math.round((deadlines.get(clock) - Date.now()) / 1000)));
    if (clock.textContent !== text) clock.textContent = text;
  }
}

const refreshIfSeen = () => document.hidden || refresh();
const followed = document.querySelectorAll("[data-follow]");
const poll = document.querySelector("[data-poll]")?.dataset.poll;

/** Catches up when the socket opens or closes, and polls only while it is down. */
function catchUpWith(update) {
  let polling = null;
  return (up) => {
    if (!up && polling) return;
    clearInterval(polling);
    polling = up ? null : setInterval(refreshIfSeen, POLL_WHILE_DOWN_MS);
    update();
  };
}

if (parts.length && (followed.length || poll)) {
  for (const { dataset } of followed) {
    const { after, query } = dataset;
    // A list can wait until it is seen, but a table that fills up opens even in a hidden tab.
    const update = after ? refreshIfSeen : refresh;
    // Numbered messages are replayed on reconnecting. The others are lost.
    const onLink = after && !query ? undefined : catchUpWith(update);
    follow(dataset.follow, { after, query: Object.fromEntries(new URLSearchParams(query)), onMessage: update, onLink });
  }
  addEventListener("stale", refreshIfSeen);
  addEventListener("submit", (event) => event.defaultPrevented || (sentAt = performance.now()));
  addEventListener("pageshow", ({ persisted }) => {
    if (!persisted) return;
    sentAt = -Infinity;
    refresh();
  });
  document.addEventListener("visibilitychange", refreshIfSeen);
  if (poll) setInterval(refreshIfSeen, poll * 1000);
  setInterval(countDown, 1000);
  countDown();
}
