// Keeps the bell, the tab's title and the inbox page up to date.
import { api } from "../lib/api.js";
import { follow } from "../lib/socket.js";

const BEYOND_EVERY_NUMBER = 2 ** 31 - 1;
const READ_AFTER_MS = 1000;
const thisGame = location.pathname.match(/^\/games\/([^/]+)\/$/)?.[1];
let unread = null;
let reading;

function show() {
  if (!unread) return;
  // What happens in the game on the screen is seen as it happens.
  const seen = !document.hidden && Object.hasOwn(unread.games, thisGame) ? unread.games[thisGame] : 0;
  const count = unread.count - seen;
  clearTimeout(reading);
  if (seen) reading = setTimeout(markRead, READ_AFTER_MS);
  document.title = (count ? `(${count}) ` : "") + document.title.replace(/^\(\d+\) /, "");
  for (const badge of document.querySelectorAll("[data-unread]")) {
    badge.textContent = count;
    badge.hidden = !count;
  }
  navigator.setAppBadge?.(count).catch(() => {});
}

const markRead = () =>
  api("notifications/read/", { method: "POST", body: { game: thisGame } }).catch(() => {});

async function refresh(inbox) {
  const page = new DOMParser().parseFromString(await (await fetch(location.href)).text(), "text/html");
  const fresh = page.querySelector("[data-inbox]");
  if (fresh && fresh.textContent !== inbox.textContent) inbox.replaceWith(fresh);
}

document.addEventListener("visibilitychange", show);
follow("me/", {
  after: BEYOND_EVERY_NUMBER,
  query: { unread: true },
  onMessage(message) {
    const inbox = document.querySelector("[data-inbox]");
    if (inbox) refresh(inbox).catch(() => {});
    unread = message;
    show();
  },
});
