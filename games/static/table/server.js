// The game as the server has it: its latest view and events, and the move on its way there.
import { api, randomHex } from "../lib/api.js";
import { follow } from "../lib/socket.js";
import { emit } from "./events.js";
import { opening, sleep } from "./page.js";
import { hasPassed } from "./time.js";

const POLL_MS = 4000;
const RETRY_MS = 1000;
const BATCH_MS = 20;
// The socket and a move's answer race; the slower one is worth this wait, to save a request.
const RACE_MS = 300;

const path = `games/${opening.view.id}/`;
let socketUp = false;
let refreshTimer = null;
let asked = 0;
let answered = 0;
let sending = null;

/** Emits `news` when any of this changes, and `problem` with a text for the player. */
export const server = {
  view: opening.view,
  events: new Map(opening.events.map((event) => [event.number, event])),
  reachable: true,
  /** My latest move, unless it was refused. */
  made: null,

  /** My move that the server is not known to have. */
  get pending() {
    return sending?.type === "resign" || sending?.version === this.view.version ? sending : null;
  },
};

const mayPass = ({ status }) => status === 0 || status === 429 || status >= 500;

function setReachable(reachable) {
  if (server.reachable === reachable) return;
  server.reachable = reachable;
  emit("news");
}

/** Calls a route that answers with the view. Answers may arrive out of order. */
async function ask(route, options) {
  const turn = ++asked;
  const view = await api(path + route, options);
  // Signed out, or in as somebody else, in another tab.
  if (view.you?.seat !== opening.view.you?.seat) return location.reload();
  const ahead = view.version - server.view.version;
  if (ahead > 0 || (ahead === 0 && turn > answered)) {
    server.view = view;
    answered = turn;
  }
  server.reachable = true;
  emit("news");
}

async function refresh() {
  refreshTimer = null;
  try {
    if (navigator.onLine) await ask("");
  } catch (problem) {
    if (!mayPass(problem)) return emit("problem", problem.message);
    setReachable(false);
    return refreshIn(POLL_MS);
  }
  if (!socketUp) refreshIn(POLL_MS);
}

function refreshIn(delay) {
  clearTimeout(refreshTimer);
  refreshTimer = setTimeout(refresh, delay);
}

/** The event with this number, which the view has already reached. Null if it cannot be had. */
export async function eventNumbered(number) {
  for (let waited = 0; socketUp && waited < RACE_MS; waited += BATCH_MS) {
    if (server.events.has(number)) break;
    await sleep(BATCH_MS);
  }
  if (!server.events.has(number)) {
    const page = await api(`${path}events/?after=${number - 1}`).catch(() => ({ results: [] }));
    for (const event of page.results) server.events.set(event.number, event);
  }
  return server.events.get(number) ?? null;
}

/** Sends a move until the server answers. Its key makes a repeat harmless. */
export async function send({ type, source, card }) {
  if (server.pending && type !== "resign") return;
  const body = { type, source, card, version: server.view.version };
  const key = randomHex();
  sending = server.made = body;
  emit("news");
  while (sending === body) {
    try {
      await ask("moves/", { method: "POST", body, key });
      break;
    } catch (problem) {
      if (!mayPass(problem)) {
        if (server.made === body) server.made = null;
        emit("problem", problem.message);
        refreshIn(0);
        break;
      }
      setReachable(false);
      await sleep(RETRY_MS);
    }
  }
  if (sending === body) sending = null;
  emit("news");
}

/** Sets standing orders, or with null withdraws them. It is not repeated: orders may be spent. */
export async function setOrders(orders) {
  try {
    await ask("orders/", orders ? { method: "PUT", body: orders } : { method: "DELETE" });
  } catch (problem) {
    emit("problem", problem.message);
    refreshIn(0);
  }
}

export const markSeen = (version) =>
  api(`${path}seen/`, { method: "PUT", body: { version }, keepalive: true });

function hear(message) {
  if (message.number === undefined) {
    if (message.type === "table") refreshIn(BATCH_MS);
    return emit("hint", message);
  }
  server.events.set(message.number, message);
  if (message.number <= server.view.version) return;
  setTimeout(
    () => message.number > server.view.version && refreshIn(BATCH_MS),
    server.pending ? RACE_MS : 0,
  );
}

export function connect() {
  let first = true;
  follow(path, {
    after: server.view.version,
    query: { presence: 1 },
    onMessage: hear,
    onLink(up) {
      const changed = first || up !== socketUp;
      socketUp = up;
      if (!navigator.onLine) setReachable(false);
      if (changed && !(first && up)) refreshIn(up ? 0 : RETRY_MS);
      if (changed) emit("link", up);
      first = false;
    },
  });
  // A vacation that runs out starts a clock, and no event says so.
  const isBack = ({ vacation_until }) => hasPassed(vacation_until);
  setInterval(() => server.view.players.some(isBack) && refreshIn(0), POLL_MS);
  addEventListener("beforeunload", (event) => server.pending && event.preventDefault());
}
