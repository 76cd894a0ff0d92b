// The events that the page knows, gathered into turns and listed with their cards.
import { cardImage } from "../cards/cards.js";
import { html } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { lastIndex, lastOf } from "./lists.js";
import { isMine } from "./scene.js";
import { server } from "./server.js";
import { turnSentence } from "./wording.js";

export const MOVES = ["drew", "discarded", "closed"];
export const isMove = ({ type }) => MOVES.includes(type);

export const eventsBetween = (after, last) =>
  [...server.events.values()]
    .filter(({ number }) => number > after && number <= last)
    .sort((a, b) => a.number - b.number);

export function eventsOfThisHand({ version }) {
  const events = eventsBetween(0, version);
  return events.slice(lastIndex(events, ({ type }) => type === "dealt") + 1);
}

/** Whether the player on turn is yet to make its first move. A starter with eight cards has no draw. */
export const turnBegins = (scene) =>
  scene.phase === "draw" || (scene.phase === "discard" && lastOf(eventsOfThisHand(scene).filter(isMove))?.type !== "drew");

/** Lists of events: a draw with its discard, or any other event alone. */
export function inTurns(events) {
  const turns = [];
  for (const event of events) {
    const last = lastOf(lastOf(turns) ?? []);
    if (last?.type === "drew" && isMove(event) && last.seat === event.seat) {
      lastOf(turns).push(event);
    } else turns.push([event]);
  }
  return turns;
}

export function turnItem(turn, view) {
  const text = turnSentence(turn, view);
  if (!text) return null;
  const forMe = turn.some(({ auto, seat }) => auto && isMine(view, seat));
  const cards = turn.filter(isMove);
  return html(
    "li",
    {},
    html("span", {}, forMe && [html("span", { class: "badge" }, gettext("Played for you")), " "], text),
    html(
      "span",
      { class: "turn-cards", "aria-hidden": "true" },
      cards.map(({ card }) => cardImage(card ?? "back")),
    ),
  );
}
