// The rematch at the end of a game: offering it, answering, and going to the new table.
import { api } from "../lib/api.js";
import { html } from "../lib/dom.js";
import { format, gettext, listed } from "../lib/i18n.js";
import { follow } from "../lib/socket.js";
import { newNonce } from "../lobby/nonces.js";
import { on } from "../table/events.js";
import { byId, gamePage, opening, redraw, tableId } from "../table/page.js";

const path = `games/${tableId}/rematch/`;
const plays = Boolean(opening.view.you);
let state = { game: null, declined_by: null };
let watched = null;
let asked = 0;
let busy = false;

const hasStarted = (game) => game?.hand_number > 0;
const post = (route, body) => api(route, { method: "POST", body });

/** A button that says why, if it fails. */
function action(label, kind, act) {
  async function onclick() {
    if (busy) return;
    busy = true;
    const problem = await act().then(() => null, (failure) => failure);
    await load();
    busy = false;
    if (problem) byId("rematch-news").textContent = problem.message;
  }
  return html("button", { type: "button", class: `button ${kind}`, onclick }, label);
}

async function sitDown() {
  const game = await post(path, { nonce: newNonce() });
  asked++;
  if (hasStarted(game)) location.assign(gamePage(game.id));
  else show({ game, declined_by: null });
}

/** What to say, and the controls that go with it. */
function offer({ game, declined_by, impossible }) {
  if (hasStarted(game)) {
    const label = plays ? gettext("Go to the rematch") : gettext("Watch the rematch");
    return ["", html("a", { class: "button gold", href: gamePage(game.id) }, label)];
  }
  if (!plays) return [""];
  if (impossible) return [gettext("A rematch is not possible with these players.")];
  if (game?.status !== "open") {
    const declined = format(gettext("%(name)s said no to the rematch."), { name: declined_by ?? "" });
    const byAnother = declined_by && game.you;
    return [byAnother ? declined : "", action(gettext("Rematch"), "gold", sitDown)];
  }
  if (game.you) {
    const waiting = format(gettext("Waiting for %(names)s to accept."), { names: listed(game.reserved_for) });
    return [waiting, action(gettext("Cancel the rematch"), "", () => post(`games/${game.id}/leave/`))];
  }
  return [
    format(gettext("%(name)s wants a rematch."), { name: game.players[0].name }),
    action(gettext("Accept"), "gold", sitDown),
    action(gettext("No, thanks"), "", () => post(`challenges/${game.id}/decline/`)),
  ];
}

function show(fresh) {
  const { game } = fresh;
  if (state.game?.status === "open" && state.game.you && hasStarted(game)) {
    return location.assign(gamePage(game.id));
  }
  state = fresh;
  const [news, ...controls] = offer(state);
  const actions = byId("rematch-actions");
  const hadFocus = actions.contains(document.activeElement);
  byId("rematch-news").textContent = news;
  redraw(actions, controls.map((control) => control.outerHTML + game?.id), () => controls);
  // Not on a button, where a second Enter would undo the first.
  if (hadFocus && !actions.contains(document.activeElement)) byId("ending-title").focus();
  watch(game?.status === "open" ? game.id : null);
}

/** The answers happen at the new table, so its socket tells of them. */
function watch(id) {
  if (id === (watched?.id ?? null)) return;
  watched?.socket.stop();
  watched = id && { id, socket: follow(`games/${id}/`, { onMessage: load, onLink: (up) => up && load() }) };
}

async function load() {
  const turn = ++asked;
  // Offline it stays as it is, and is loaded again when a socket is back.
  const fresh = await api(path).catch(() => null);
  if (fresh && turn === asked) show(fresh);
}

export function offerRematch() {
  show(state);
  load();
  on("hint", ({ type }) => type === "rematch" && load());
  on("link", (up) => up && load());
}
