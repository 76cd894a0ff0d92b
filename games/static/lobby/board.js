// Keeps the lists of public tables current, from what the lobby's socket sends. The socket is open
// only while the page is in sight, which also tells the server that its reader is still waiting.
import { follow } from "../lib/socket.js";
import { keepingPlace, untouched } from "./place.js";

const board = document.querySelector("[data-board]");
const lists = [...board.querySelectorAll("[data-list]")];
let rows = new Map(lists.flatMap((list) => [...list.children]).map((row) => [row.dataset.game, row]));
let latest;
let socket;

const query = {
  page: board.dataset.board,
  pace: board.dataset.pace ?? "",
  language: document.documentElement.lang,
  // Read on each reconnection, so that only what the page lacks is sent.
  get have() {
    return [...rows.values()].map((row) => row.dataset.stamp).join();
  },
};

// A row comes from the server's templates, as the rest of the page does.
const parse = (html) => new DOMParser().parseFromString(html, "text/html").body.firstElementChild;

/** Rows that stay are not touched, so a screen reader keeps its place among them. */
function draw(list) {
  const name = list.dataset.list;
  const wanted = latest[name].map((id) => rows.get(id));
  for (const row of [...list.children]) if (!wanted.includes(row)) row.remove();
  wanted.forEach((row, place) => {
    if (list.children[place] !== row) list.insertBefore(row, list.children[place] ?? null);
  });
  for (const part of board.querySelectorAll(`[data-with=${name}]`)) part.hidden = !wanted.length;
  for (const part of board.querySelectorAll(`[data-without=${name}]`)) part.hidden = wanted.length > 0;
}

function drawMore(link) {
  const address = new URL(link.href);
  address.searchParams.set("before", latest.open[latest.open.length - 1]);
  link.href = address;
  link.hidden = !latest.more;
}

async function onMessage(message) {
  for (const { id, html } of message.changed) rows.set(id, parse(html));
  rows = new Map([...message.open, ...message.playing].map((id) => [id, rows.get(id)]));
  latest = message;
  await untouched();
  for (const list of lists) keepingPlace(list, () => draw(list));
  board.querySelectorAll("[data-more]").forEach(drawMore);
  if (query.page === "quick") dispatchEvent(new Event("stale"));
}

function listenIfSeen() {
  socket?.stop();
  socket = document.hidden ? null : follow("lobby/", { query, onMessage });
}

document.addEventListener("visibilitychange", listenIfSeen);
listenIfSeen();
