// The end of the game: who won, why, and everyone's place.
import { html } from "../lib/dom.js";
import { format, gettext, signed, withMinus } from "../lib/i18n.js";
import { player } from "../lib/players.js";
import { byId, opening, redraw } from "./page.js";
import { isMine } from "./scene.js";
import { wholeGame } from "./series.js";
import { server } from "./server.js";
import { outcome, sentence, whyItEnded } from "./wording.js";

/** Bots and closed accounts have no profile, and only their usernames hold a colon. */
const linked = (shown) =>
  shown.username.includes(":")
    ? player(shown)
    : html("a", { class: "person", href: `/players/${encodeURIComponent(shown.username)}/` }, player(shown));

/** If the game ended because someone left, it says who and how. */
function explanation(scene) {
  const [cause, end] = [scene.version - 1, scene.version].map((number) => server.events.get(number));
  const reason = scene.series ? whySeriesEnded(scene, end) : end?.reason;
  return reason === "left" && end?.reason === reason && cause ? sentence(cause, scene) : whyItEnded(reason, scene);
}

/** The hand on screen may have ended long before, for a reason of its own. */
function whySeriesEnded({ status, series, seats }, end) {
  if (status === "cancelled") return end?.type === "cancelled" ? end.reason : undefined;
  return series.left.length < seats - 1 ? "hands" : "left";
}

/** An entry in a contest is neither won nor lost. */
function entryOutcome({ status, players, you }) {
  if (!opening.is_entry || !you || status !== "finished" || players[you.seat].out) return undefined;
  const margin = players[1 - you.seat].total - players[you.seat].total;
  return format(gettext("Your margin: %(margin)s"), { margin: signed(margin) });
}

export function drawEnding(onScreen) {
  const scene = wholeGame(onScreen);
  const panel = byId("ending");
  const over = scene.status !== "playing";
  const appears = over && panel.hidden;
  panel.hidden = !over;
  if (!over) return;
  const row = ({ seat, place, total, ...shown }) =>
    html(
      "tr",
      { class: isMine(scene, seat) && "mine", "data-seat": seat },
      html("td", {}, html("span", { class: place === 1 ? "badge gold" : "badge" }, place ?? "–")),
      html("th", { scope: "row" }, linked(shown)),
      html("td", { class: "number" }, withMinus(total)),
    );
  byId("ending-title").textContent = entryOutcome(scene) ?? outcome(scene);
  byId("ending-reason").textContent = explanation(scene);
  redraw(byId("ending-places"), scene.players, () =>
    [...scene.players].sort((a, b) => a.place - b.place).map(row),
  );
  panel.classList.toggle("won", scene.winners.includes(scene.you?.seat));
  if (appears) byId("ending-title").focus();
}
