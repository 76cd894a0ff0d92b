// While I play something else, keeps my live quick match looking, and says so when it has found a rival.
import { api } from "../lib/api.js";
import { html } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { follow } from "../lib/socket.js";
import { recall, remember } from "../lib/storage.js";

function announce(id) {
  const link = html("a", { class: "button large gold", href: `/games/${id}/` }, gettext("A rival has arrived: go to the game"));
  document.body.append(html("p", { class: "rival-found", role: "alert" }, link));
}

/** Its view, or null if it is no longer mine to see. Undefined if the server did not say. */
const viewOf = (id) => api(`games/${id}/`).catch(({ status }) => (status === 404 ? null : undefined));

async function keepLooking(id) {
  let sockets = [];
  let settled = false;

  async function look() {
    const view = await viewOf(id);
    if (settled || view === undefined || (view?.you && view.status === "open")) return;
    settled = true;
    remember("looking", null);
    for (const socket of sockets) socket.stop();
    if (view?.you && view.status === "playing") announce(id);
  }

  await look();
  if (settled) return;
  sockets = [
    follow(`games/${id}/`, { onMessage: look, onLink: (up) => up && look() }),
    // This one tells the server that I am still around.
    follow("lobby/", { query: { page: "waiting" }, onMessage() {} }),
  ];
}

const looking = recall("looking");
if (location.pathname === `/games/${looking}/`) remember("looking", null);
else if (looking) keepLooking(looking);
