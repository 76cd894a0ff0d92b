// The players around the table. I sit at the bottom, and play passes to my right.
import { cardImage } from "../cards/cards.js";
import { cutName, html } from "../lib/dom.js";
import { format, gettext, ngettext, withMinus } from "../lib/i18n.js";
import { emit, on } from "./events.js";
import { lastOf } from "./lists.js";
import { byId, redraw } from "./page.js";
import { isMine } from "./scene.js";
import { MOVES, eventsOfThisHand, inTurns } from "./turns.js";
import { turnSentence } from "./wording.js";

const SIDES = {
  2: ["bottom", "top"],
  3: ["bottom", "right", "left"],
  4: ["bottom", "right", "top", "left"],
};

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
  const label = here ? gettext("At the table") : gettext("Not at the table");
  return html("span", { class: `presence ${here ? "here" : ""}`, role: "img", "aria-label": label, title: label });
}

function tags({ out, reentries_used, vacation_until }, deals) {
  const tag = (text, kind = "") => html("span", { class: `seat-tag ${kind}` }, text);
  const day = (time) =>
    new Date(time).toLocaleDateString(document.documentElement.lang, { day: "numeric", month: "short" });
  const reentries = ngettext("%(count)s re-entry used", "%(count)s re-entries used", reentries_used);
  return [
    out && tag(gettext("Out")),
    !out && deals && tag(gettext("Dealer"), "dealer"),
    !out && reentries_used > 0 && tag(format(reentries, { count: reentries_used })),
    vacation_until &&
      tag(format(gettext("On vacation until %(day)s"), { day: day(vacation_until) }), "vacation"),
  ];
}

function fan(count) {
  const label = format(ngettext("%(count)s card", "%(count)s cards", count), { count });
  const backs = Array.from({ length: count }, () => cardImage("back"));
  return html("div", { class: "backs", role: "img", "aria-label": label }, backs);
}

function lastTurn(turn, scene) {
  const caption = { drew: gettext("Took"), discarded: gettext("Threw"), closed: gettext("Closed") };
  const label = turnSentence(turn, scene);
  const step = ({ type, card }) => html("span", {}, cardImage(card ?? "back"), caption[type]);
  return html("div", { class: "last-turn", role: "img", "aria-label": label, title: label }, turn.map(step));
}

function drawSeat(element, player, scene, turns) {
  const { seat } = player;
  const playing = scene.status === "playing";
  const mine = isMine(scene, seat);
  const turn = playing && !mine && lastOf(turns.filter(([first]) => first.seat === seat));
  const here = player.bot || mine || !present ? null : present.includes(seat);
  const deals = playing && scene.dealer === seat;
  element.hidden = false;
  element.dataset.seat = seat;
  element.setAttribute("aria-label", player.name);
  element.classList.toggle("on-turn", scene.turn === seat);
  element.classList.toggle("out", player.out);
  redraw(element, [player, turn, here, deals], () => [
    html(
      "div",
      { class: "plate" },
      html(
        "div",
        { class: "seat-name" },
        here !== null && presence(here),
        cutName(player.name),
      ),
      html(
        "div",
        { class: "seat-facts" },
        html("span", { class: "seat-total" }, shortPoints(player.total)),
        html("span", { class: "clock", role: "timer", "data-clock": seat, hidden: true }),
        tags(player, deals),
      ),
    ),
    !mine &&
      playing &&
      !player.out &&
      html("div", { class: "seat-cards" }, fan(player.cards), turn && lastTurn(turn, scene)),
  ]);
}

export function drawSeats(scene) {
  const count = scene.players.length;
  const turns = inTurns(eventsOfThisHand(scene).filter(({ type }) => MOVES.includes(type)));
  for (const [index, side] of SIDES[count].entries()) {
    const player = scene.players[((scene.you?.seat ?? 0) + index) % count];
    drawSeat(byId(`seat-${side}`), player, scene, turns);
  }
}
