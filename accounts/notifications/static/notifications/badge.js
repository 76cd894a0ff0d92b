// Keeps the bell, the tab's title, the inbox page and a table's next game up to date.
import { api } from "../lib/api.js";
import { signal } from "../lib/lifetime.js";
import { BEYOND_EVERY_NUMBER, follow } from "../lib/socket.js";

const READ_AFTER_MS = 1000;
const thisGame = location.pathname.match(/^\/games\/([^/]+)\/$/)?.[1];
// A series waits under its table's id, whichever hand is on the screen.
const thisTable = document.querySelector("#felt")?.dataset.table ?? thisGame;
const nextLinks = document.querySelectorAll("[data-next-game]");
const atTheTable = nextLinks.length > 0;
let socket = null;
let unread = null;
let reading;

function show() {
  if (!unread) return;
  // What happens in the game on the screen is seen as it happens.
  const onScreen = document.hidden ? null : thisGame;
  const seen = Object.keys(unread.games).includes(onScreen) ? unread.games[onScreen] : 0;
  const count = unread.waiting.filter((game) => document.hidden || game !== thisTable).length;
  clearTimeout(reading);
  if (seen && !atTheTable) reading = setTimeout(markRead, READ_AFTER_MS);
  document.title = (count ? `(${count}) ` : "") + document.title.replace(/^\(\d+\) /, "");
  for (const badge of document.querySelectorAll("[data-unread]")) {
    // News that asks nothing of me gets a dot, and only on the bell.
    const news = unread.count > seen && badge.closest(".bell");
    badge.textContent = count || "•";
    badge.hidden = !count && !news;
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

function hear(message) {
  if (message.type === "next") {
    for (const link of nextLinks) link.dataset.nextGame = message.game ?? "";
    return dispatchEvent(new Event("nextgame"));
  }
  const inbox = document.querySelector("[data-inbox]");
  if (inbox) refresh(inbox).catch(() => {});
  unread = message;
  show();
}

/** A table on the screen says for itself what was seen. In a hidden tab its game counts too. */
function listen() {
  const query = atTheTable && !document.hidden ? { unread: true, next: 1, except: thisGame } : { unread: true };
  socket?.stop();
  socket = follow("me/", { after: BEYOND_EVERY_NUMBER, query, onMessage: hear });
}

function noteVisibility() {
  show();
  if (atTheTable) listen();
}

document.addEventListener("visibilitychange", noteVisibility, { signal });
listen();
