// The game as the server has it: its latest view and events, and the move on its way there.
import { api, randomHex } from "../lib/api.js";
import { gettext } from "../lib/i18n.js";
import { follow } from "../lib/socket.js";
import { recall, remember } from "../lib/storage.js";
import { emit } from "./events.js";
import { opening, sleep } from "./page.js";
import { hasPassed } from "./time.js";

const POLL_MS = 4000;
const RETRY_MS = 1000;
const BATCH_MS = 20;
// The socket and a move's answer race; the slower one is worth this wait, to save a request.
const RACE_MS = 300;
// The view follows its events on the socket. It is asked for only when it is this late.
const VIEW_MS = 3000;

const path = `games/${opening.view.id}/`;
// My move and its key, until the server answers, so that they outlive the page.
const UNANSWERED = `table.move.${opening.view.id}.${opening.view.you?.seat}`;
let socket = null;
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
const isForMySeat = (view) => view.you?.seat === opening.view.you?.seat;
// With the mark, a browser that is signed out signs in first.
const backToMySeat = () => location.replace(`${location.pathname}?mine`);

function setReachable(reachable) {
  if (server.reachable === reachable) return;
  server.reachable = reachable;
  emit("news");
}

/** Views may arrive out of order. Of two with one version, that of the later `turn` wins. */
function take(view, turn) {
  // Signed out, or in as somebody else, in another tab.
  if (!isForMySeat(view)) return backToMySeat();
  const ahead = view.version - server.view.version;
  const wins = ahead > 0 || (ahead === 0 && turn > answered);
  if (wins) answered = turn;
  // A mover gets each view twice, and drawing it is slow on an old phone.
  if (!wins || JSON.stringify(view) === JSON.stringify(server.view)) return setReachable(true);
  server.view = view;
  server.reachable = true;
  emit("news");
}

/** Calls a route that answers with the view. */
async function ask(route, options) {
  const turn = ++asked;
  take(await api(path + route, options), turn);
}

async function refresh() {
  refreshTimer = null;
  try {
    if (navigator.onLine) await ask("");
    emit("news"); // Time alone may have changed what is shown.
  } catch (problem) {
    // That is how a private game answers once the session is lost.
    if (problem.status === 404) return backToMySeat();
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
export async function send({ type, source, card }, key = randomHex()) {
  if (server.pending && type !== "resign") return;
  const body = { type, source, card, version: server.view.version };
  remember(UNANSWERED, { body, key });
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
  if (sending === body) {
    sending = null;
    remember(UNANSWERED, null);
  }
  emit("news");
}

async function wasMade({ type, source, card, version }) {
  const { you, players } = server.view;
  if (type === "resign") return players[you.seat].out || server.view.status !== "playing";
  const next = await eventNumbered(version + 1);
  const same = type === "draw" ? next?.source === source : next?.card === card;
  return same && next.seat === you.seat && !next.auto;
}

/** Takes up the move that an earlier page left unanswered, or says that the game went on without it. */
export async function resumeMove() {
  const { body, key } = recall(UNANSWERED, {});
  if (!body) return;
  if (body.version === server.view.version) return send(body, key);
  remember(UNANSWERED, null);
  if (!(await wasMade(body))) emit("problem", gettext("Your last move did not arrive, and the game has gone on without it."));
}

/** Sets standing orders, or with null withdraws them. It is not repeated: orders may be spent. */
export async function setOrders(orders) {
  try {
    await ask("orders/", orders ? { method: "PUT", body: orders } : { method: "DELETE" });
    emit("news");
  } catch (problem) {
    emit("problem", problem.message);
    refreshIn(0);
  }
}

/** A page that is hidden may be closing, and only a request outlives it. */
export async function markSeen(version) {
  if (socketUp && !document.hidden) socket.send({ type: "seen", version });
  else await api(`${path}seen/`, { method: "PUT", body: { version }, keepalive: true });
}

function hear(message) {
  // Behind a proxy that hides our origin, only the socket takes me for a stranger: ask, not reload.
  if (message.type === "view") return isForMySeat(message.view) ? take(message.view, ++asked) : refreshIn(0);
  if (message.number === undefined) return emit("hint", message);
  server.events.set(message.number, message);
  setTimeout(() => message.number > server.view.version && refreshIn(BATCH_MS), VIEW_MS);
}

export function connect() {
  let first = true;
  socket = follow(path, {
    after: server.view.version,
    query: { presence: 1, view: 1, language: document.documentElement.lang },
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
