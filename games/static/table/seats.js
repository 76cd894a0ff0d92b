// The players around the table. I sit at the bottom, and play passes to my right.
import { cardImage, cardName } from "../cards/cards.js";
import { html } from "../lib/dom.js";
import { format, gettext, listed, ngettext, withMinus } from "../lib/i18n.js";
import { player as playerView } from "../lib/players.js";
import { emit, on } from "./events.js";
import { lastOf, without } from "./lists.js";
import { byId, redraw } from "./page.js";
import { isMine, stillPlaying } from "./scene.js";
import { wholeGame } from "./series.js";
import { eventsOfThisHand, inTurns, isMove } from "./turns.js";
import { turnSentence } from "./wording.js";

// The side of each seat, from mine on in order of play.
const SIDES = {
  2: "bottom top",
  3: "bottom right left",
  4: "bottom right top left",
  5: "bottom right top top left",
  6: "bottom right top top top left",
  7: "bottom right right top top left left",
  8: "bottom right right top top top left left",
};

const many = byId("felt").matches(".many");
const elements = SIDES[byId("felt").dataset.seats]
  .split(" ")
  .map((side) => byId(`seat-${side}`).appendChild(html("div", { class: "seat", role: "group" })));
let present = null;

on("hint", ({ type, seats }) => {
  if (type !== "presence") return;
  present = seats;
  emit("scene");
});
on("link", (up) => {
  if (up) return;
  present = null;
  emit("scene");
});

const shortPoints = (count) =>
  format(ngettext("%(count)s pt", "%(count)s pts", Math.abs(count)), { count: withMinus(count) });

function presence(here) {
  const label = here ? gettext("At the table") : gettext("Not looking");
  return html("span", { class: `presence ${here ? "here" : ""}`, role: "img", "aria-label": label, title: label });
}

/** A small seat shows only `short`. */
const tag = (text, kind = "", short = null) =>
  html("span", { class: `seat-tag ${kind}`, title: short && text, "data-short": short }, html("span", {}, text));

function tags({ out, reentries_used: count, vacation_until }, deals) {
  const day =
    vacation_until &&
    new Date(vacation_until).toLocaleDateString(document.documentElement.lang, { day: "numeric", month: "short" });
  const reentries = ngettext("%(count)s re-entry used", "%(count)s re-entries used", count);
  return [
    out && tag(gettext("Out")),
    !out && count > 0 && tag(format(reentries, { count }), "", `↻${count}`),
    day && tag(format(gettext("On vacation until %(day)s"), { day }), "vacation", `☀ ${day}`),
    !out && deals && tag(gettext("Dealer"), "dealer"),
  ];
}

/** What a seat took from the discard pile in this hand and has not thrown since. */
function takenBy(seat, moves) {
  let taken = [];
  for (const { type, source, card } of moves.filter((move) => move.seat === seat)) {
    if (source === "discard") taken.push(card);
    else if (type === "discarded") taken = without(taken, [card]);
  }
  return taken;
}

/** A rival's hand: face down, but for the cards that everyone saw them take. */
function fan(count, taken) {
  const size = format(ngettext("%(count)s card", "%(count)s cards", count), { count });
  const label = taken.length
    ? format(gettext("%(size)s. From the discard pile: %(cards)s."), { size, cards: listed(taken.map(cardName)) })
    : size;
  const backs = Array.from({ length: count - taken.length }, () => html("span", {}, cardImage("back")));
  const faces = taken.map((card) => html("span", { "data-taken": card }, cardImage(card)));
  return html("div", { class: "backs", role: "img", "aria-label": label, title: label }, backs, faces);
}

function lastTurn(turn, fresh, scene) {
  const caption = { drew: gettext("Took"), discarded: gettext("Threw"), closed: gettext("Closed") };
  const label = turnSentence(turn, scene);
  const step = ({ type, card }) => html("span", {}, cardImage(card ?? "back"), caption[type]);
  const kind = fresh ? "last-turn fresh" : "last-turn";
  return html("div", { class: kind, role: "img", "aria-label": label, title: label }, turn.map(step));
}

/** Seat -> words, for whoever takes my discards and whoever gives me theirs. */
function neighbours(scene, inOrder) {
  const rivals = inOrder.slice(1).filter(({ out }) => !out);
  if (!many || !stillPlaying(scene) || rivals.length < 2) return {};
  return { [rivals[0].seat]: gettext("After you"), [lastOf(rivals).seat]: gettext("Before you") };
}

function isSinceMyTurn([first], moves, scene) {
  const mine = lastOf(moves.filter(({ type, seat }) => type === "discarded" && isMine(scene, seat)));
  return stillPlaying(scene) && first.number > (mine?.number ?? 0);
}

function drawSeat(element, player, scene, moves, neighbour) {
  const { seat } = player;
  const playing = scene.status === "playing";
  const mine = isMine(scene, seat);
  const holds = playing && !mine && !player.out;
  // Among many, the last turn gives its room to what the whole hand has shown.
  const turn = holds && !many && lastOf(inTurns(moves).filter(([first]) => first.seat === seat));
  const fresh = turn && scene.series && isSinceMyTurn(turn, moves, scene);
  const taken = holds && (many || scene.series) ? takenBy(seat, moves) : [];
  const here = player.bot || mine || !present ? null : present.includes(seat);
  const deals = playing && scene.dealer === seat;
  element.dataset.seat = seat;
  element.setAttribute("aria-label", player.name);
  element.classList.toggle("on-turn", scene.turn === seat);
  element.classList.toggle("out", player.out);
  redraw(element, [player, turn, fresh, taken, here, deals, neighbour], () => [
    html(
      "div",
      { class: "plate" },
      playerView(player),
      here !== null && presence(here),
      html(
        "div",
        { class: "seat-facts" },
        html("span", { class: "seat-total" }, shortPoints(player.total)),
        html("span", { class: "clock", role: "timer", "data-clock": seat, hidden: true }),
        tags(player, deals),
      ),
    ),
    holds && html("div", { class: "seat-cards" }, fan(player.cards, taken), turn && lastTurn(turn, fresh, scene)),
    neighbour && html("span", { class: "neighbour" }, neighbour),
  ]);
}

export function drawSeats(scene) {
  const first = scene.you?.seat ?? 0;
  const { players } = wholeGame(scene);
  const inOrder = [...players.slice(first), ...players.slice(0, first)];
  const moves = eventsOfThisHand(scene).filter(isMove);
  const words = neighbours(scene, inOrder);
  for (const [index, player] of inOrder.entries()) drawSeat(elements[index], player, scene, moves, words[player.seat]);
}
