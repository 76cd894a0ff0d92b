// The end of the game: who won, why, and everyone's place.
import { html } from "../lib/dom.js";
import { withMinus } from "../lib/showdown.js";
import { byId, redraw } from "./page.js";
import { isMine } from "./scene.js";
import { server } from "./server.js";
import { outcome, whyItEnded } from "./words.js";

/** Bots and closed accounts have no profile, and only their usernames hold a colon. */
const linked = (name, username) =>
  username.includes(":") ? name : html("a", { href: `/players/${encodeURIComponent(username)}/` }, name);

export function drawEnding(scene) {
  const panel = byId("ending");
  const over = scene.status !== "playing";
  const appears = over && panel.hidden;
  panel.hidden = !over;
  if (!over) return;
  const row = ({ seat, name, username, place, total }) =>
    html(
      "tr",
      { class: isMine(scene, seat) && "mine" },
      html("td", {}, html("span", { class: place === 1 ? "badge gold" : "badge" }, place ?? "–")),
      html("th", { scope: "row" }, linked(name, username)),
      html("td", { class: "number" }, withMinus(total)),
    );
  byId("ending-title").textContent = outcome(scene);
  byId("ending-reason").textContent = whyItEnded(server.events.get(scene.version)?.reason, scene);
  redraw(byId("ending-places"), scene.players, () =>
    scene.players.toSorted((a, b) => a.place - b.place).map(row),
  );
  panel.classList.toggle("won", scene.winners.includes(scene.you?.seat));
  if (appears) byId("ending-title").focus();
}
