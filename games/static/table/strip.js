// The strip of a series' hands, its totals, and what shows of a hand that has ended before the rest.
import { html } from "../lib/dom.js";
import { format, gettext, withMinus } from "../lib/i18n.js";
import { shortName } from "../lib/names.js";
import { byId, handPage, redraw } from "./page.js";
import { waitingPrompt } from "./prompt.js";
import { isMine } from "./scene.js";
import { hasLeft, hasUnseenShowdown, nextHand, waitsForMe, wasScored } from "./series.js";
import { server } from "./server.js";
import { laidOut, showdownTitle } from "./showdown.js";
import { points } from "./wording.js";

/** Mine come first. With more than two players only one number fits: mine, or a watcher's lowest. */
function shortPoints(bySeat, { you }) {
  if (bySeat.length > 2) return withMinus(you ? bySeat[you.seat] : Math.min(...bySeat));
  const first = you?.seat ?? 0;
  return [bySeat[first], bySeat[1 - first]].map(withMinus).join("/");
}

/** What a hand's link shows, and what it says in full. */
function stateOf(hand, scene) {
  if (hand.turn !== null) {
    const player = scene.players[hand.turn];
    if (isMine(scene, hand.turn)) return [gettext("You"), gettext("Your turn")];
    return [shortName(player.name), format(gettext("%(name)s is playing."), player)];
  }
  if (!wasScored(hand)) return ["–", gettext("Not scored")];
  const scores = scene.players.map(({ name, seat }) => `${name}: ${points(hand.points[seat])}.`);
  return [shortPoints(hand.points, scene), scores.join(" ")];
}

function drawLink(link, hand, number, scene) {
  const [short, full] = stateOf(hand, scene);
  const label = `${format(gettext("Hand %(number)s"), { number })}. ${full}`;
  Object.assign(link, { href: handPage(hand.id), title: label });
  link.setAttribute("aria-label", label);
  link.setAttribute("aria-current", hand.id === scene.id);
  link.classList.toggle("waits", waitsForMe(scene, hand));
  link.classList.toggle("ended", hand.turn === null);
  link.classList.toggle("unseen", hasUnseenShowdown(scene, hand));
  redraw(link, label, () => [html("b", {}, number), html("span", {}, short)]);
}

/** Each seat shows its own total too. */
function totalsLine({ series: { status, totals, left }, you }) {
  if (status !== "playing") return "";
  const others = totals.filter((_, seat) => seat !== you.seat && !left.includes(seat));
  const text =
    totals.length === 2
      ? gettext("You %(mine)s · rival %(theirs)s")
      : gettext("You %(mine)s · best rival %(theirs)s");
  return format(text, { mine: withMinus(totals[you.seat]), theirs: withMinus(Math.min(...others)) });
}

function drawHandEnding(scene) {
  const ended = scene.status !== "playing" && scene.series.status === "playing";
  byId("hand-ending").hidden = !ended;
  if (!ended) return;
  const showdown = scene.last_showdown;
  byId("hand-ending-title").textContent = showdownTitle(showdown ?? {});
  redraw(byId("hand-ending-body"), [scene.id, showdown], () => showdown && laidOut(showdown));
  const totals = scene.players.map(({ name, seat }) => `${name}\u00a0${withMinus(scene.series.totals[seat])}`);
  byId("hand-ending-totals").textContent = format(gettext("Totals: %(totals)s"), { totals: totals.join(" · ") });
  byId("hand-ending-prompt").textContent = hasLeft(scene) ? gettext("You are out.") : (waitingPrompt(scene) ?? "");
}

export function drawStrip(scene) {
  if (!scene.series) return;
  const links = byId("strip").children;
  for (const [index, hand] of scene.series.hands.entries()) drawLink(links[index], hand, index + 1, scene);
  if (scene.you) byId("subtitle").textContent = totalsLine(scene);
  drawHandEnding(scene);
  const next = !isMine(scene, scene.turn) && !server.pending && nextHand(scene);
  for (const link of document.querySelectorAll("[data-next-hand]")) {
    link.hidden = !next;
    if (!next) continue;
    link.href = handPage(next.id);
    link.dataset.hand = next.id;
  }
}
