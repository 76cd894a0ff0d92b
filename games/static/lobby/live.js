// Keeps a page current. When a socket named by `data-follow` stirs, the page is fetched again and
// its `data-live` parts are swapped in, so the server's templates stay the only ones.
import { follow } from "../lib/socket.js";

// The gap between fetches doubles while a busy lobby keeps stirring.
const LEAST_GAP_MS = 500;
const LONGEST_GAP_MS = 8000;
const AFTER_A_TOUCH_MS = 700;
const EVERY_MS = document.querySelector("[data-poll]") ? 4000 : 30000;
const COUNTED_DOWN_SECONDS = 3600;

const parts = [...document.querySelectorAll("[data-live]")];
const shown = new Map(parts.map((part) => [part, part.innerHTML]));
const deadlines = new WeakMap();
const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));
let stale = false;
let refreshing = false;
let touchedAt = -Infinity;
let sentAt = -Infinity;

function swap(part, fresh) {
  if (shown.get(part) === fresh.innerHTML) return;
  shown.set(part, fresh.innerHTML);
  const focused = part.contains(document.activeElement) && document.activeElement.id;
  const unfolded = [...part.querySelectorAll("details[open]")].map(({ id }) => id);
  part.replaceChildren(...fresh.childNodes);
  for (const id of unfolded) document.getElementById(id)?.setAttribute("open", "");
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

async function fetchAndSwap() {
  const response = await fetch(location.href);
  if (response.status >= 500 || response.status === 429) return;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  // No row moves from under a finger, and no reload cuts off a form that is on its way.
  while (performance.now() - touchedAt < AFTER_A_TOUCH_MS) await pause(100);
  if (performance.now() - sentAt < EVERY_MS) return;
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
    // Offline, the page stays as it is until its socket is back.
    await fetchAndSwap().catch(() => {});
    await pause(gap);
  }
  refreshing = false;
}

function countDown() {
  for (const clock of document.querySelectorAll("[data-seconds]")) {
    if (!deadlines.has(clock)) deadlines.set(clock, Date.now() + clock.dataset.seconds * 1000);
    const left = Math.max(0, Math.round((deadlines.get(clock) - Date.now()) / 1000));
    if (left >= COUNTED_DOWN_SECONDS) continue;
    clock.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  }
}

const refreshIfSeen = () => document.hidden || refresh();

if (parts.length) {
  for (const { dataset } of document.querySelectorAll("[data-follow]")) {
    // A table that fills up opens even in a hidden tab; lists can wait until they are seen.
    const stir = dataset.follow.startsWith("games/") ? refresh : refreshIfSeen;
    follow(dataset.follow, { after: dataset.after, onMessage: stir, onLink: (up) => up && stir() });
  }
  addEventListener("pointerdown", () => (touchedAt = performance.now()));
  addEventListener("submit", () => (sentAt = performance.now()));
  addEventListener("pageshow", ({ persisted }) => {
    if (!persisted) return;
    sentAt = -Infinity;
    refresh();
  });
  document.addEventListener("visibilitychange", refreshIfSeen);
  setInterval(refreshIfSeen, EVERY_MS);
  setInterval(countDown, 1000);
  countDown();
}
