// The game as the server has it: its latest view and events, and the move on its way there.
import { api, randomHex } from "../lib/api.js";
import { gettext } from "../lib/i18n.js";
import { every, signal } from "../lib/lifetime.js";
import { follow } from "../lib/socket.js";
import { recall, remember } from "../lib/storage.js";
import { emit } from "./events.js";
import { opening, sleep } from "./page.js";
import { wholeGame } from "./series.js";
import { hasPassed } from "./time.js";

const POLL_MS = 4000;
const RETRY_MS = 1000;
const BATCH_MS = 20;
// The socket and a move's answer race; the slower one is worth this wait, to save a request.
const RACE_MS = 300;
// The view follows its events on the socket. It is asked for only when it is this late.
const VIEW_MS = 3000;

const pathOf = (id) => `games/${id}/`;
// My move and its key, until the server answers, so that they outlive the page.
const unanswered = (id) => `table.move.${id}.${opening.view.you?.seat}`;
const byNumber = (events) => new Map(events.map((event) => [event.number, event]));
let socket = null;
let socketUp = false;
let refreshTimer = null;
let asked = 0;
let answered = 0;
let sending = null;

/** Emits `news` when any of this changes, and `problem` with a text for the player. */
export const server = {
  view: opening.view,
  events: byNumber(opening.events),
  reachable: true,
  /** My latest move, which the table shows as made, unless it was refused or has to be sent again. */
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
  if (view.id !== server.view.id) return; // A late answer about the hand that I have left.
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
  take(await api(pathOf(server.view.id) + route, options), turn);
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
  const { view, events } = server;
  for (let waited = 0; socketUp && waited < RACE_MS; waited += BATCH_MS) {
    if (events.has(number)) break;
    await sleep(BATCH_MS);
  }
  if (!events.has(number)) {
    const page = await api(`${pathOf(view.id)}events/?after=${number - 1}`).catch(() => ({ results: [] }));
    for (const event of page.results) events.set(event.number, event);
  }
  return events.get(number) ?? null;
}

export function send({ type, source, card }) {
  if (server.pending && type !== "resign") return;
  const body = { type, source, card, version: server.view.version };
  emit("move", body);
  deliver(body, randomHex());
}

/** Sends a move until the server answers. Its key makes a repeat harmless. */
async function deliver(body, key) {
  const { id } = server.view;
  remember(unanswered(id), { body, key });
  sending = server.made = body;
  while (sending === body) {
    try {
      const answer = ask("moves/", { method: "POST", body, key });
      emit("news"); // Only now, so that the move travels while the table is drawn.
      await answer;
      break;
    } catch (problem) {
      if (server.made === body) server.made = null;
      if (!mayPass(problem)) {
        emit("problem", problem.message);
        refreshIn(0);
        break;
      }
      server.reachable = false;
      emit("news");
      await sleep(RETRY_MS);
    }
  }
  if (sending === body) {
    sending = null;
    remember(unanswered(id), null);
  }
  emit("news");
}

async function wasMade({ type, source, card, version }) {
  const { you, players, status } = wholeGame(server.view);
  if (type === "resign") return players[you.seat].out || status !== "playing";
  const next = await eventNumbered(version + 1);
  const same = type === "draw" ? next?.source === source : next?.card === card;
  return same && next.seat === you.seat && !next.auto;
}

export const hasUnansweredMove = (id) => Boolean(recall(unanswered(id)));

/** Takes up the move that an earlier page left unanswered, or says that the game went on without it. */
export async function resumeMove() {
  const { body, key } = recall(unanswered(server.view.id), {});
  if (!body) return;
  if (body.version === server.view.version) return deliver(body, key);
  remember(unanswered(server.view.id), null);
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
export async function markSeen(id, version) {
  if (socketUp && !document.hidden && id === server.view.id) socket.send({ type: "seen", version });
  else await api(`${pathOf(id)}seen/`, { method: "PUT", body: { version }, keepalive: true });
}

function hear(message) {
  // Behind a proxy that hides our origin, only the socket takes me for a stranger: ask, not reload.
  if (message.type === "view") return isForMySeat(message.view) ? take(message.view, ++asked) : refreshIn(0);
  if (message.number === undefined) return emit("hint", message);
  server.events.set(message.number, message);
  setTimeout(() => message.number > server.view.version && refreshIn(BATCH_MS), VIEW_MS);
}

function listen() {
  let first = true;
  socket = follow(pathOf(server.view.id), {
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
}

/** Another hand of the series: its view, and its events at least as far as that. */
export async function fetchHand(id) {
  const eventsAfter = async (number) => (await api(`${pathOf(id)}events/?after=${number}`)).results;
  const [view, events] = await Promise.all([api(pathOf(id)), eventsAfter(0)]);
  while (events.length < view.version) events.push(...(await eventsAfter(events.length)));
  return { view, events };
}

/** Follows a hand from `fetchHand` instead of this one. */
export function turnTo({ view, events }) {
  if (!isForMySeat(view)) return backToMySeat();
  socket.stop();
  socketUp = false;
  // The socket may have shown my last move as made before its answer came.
  if (sending) remember(unanswered(server.view.id), null);
  sending = null;
  Object.assign(server, { view, events: byNumber(events), made: null, reachable: true });
  emit("hand", view);
  emit("news");
  listen();
  resumeMove();
}

export function connect() {
  listen();
  // A vacation that runs out starts a clock, and no event says so.
  const isBack = ({ vacation_until }) => hasPassed(vacation_until);
  every(POLL_MS, () => server.view.players.some(isBack) && refreshIn(0));
  addEventListener("beforeunload", (event) => server.pending && event.preventDefault(), { signal });
}
