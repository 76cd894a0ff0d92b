// My cards, with their marks. The stylesheet places them, in one row or two.
import { cardImage, cardName } from "../cards/cards.js";
import { html } from "../lib/dom.js";
import { format, gettext } from "../lib/i18n.js";
import { on } from "./events.js";
import { lastOf } from "./lists.js";
import { byId, redraw } from "./page.js";
import { keepOwnOrder, myCards, ownOrder, sortMode, sortedHand } from "./sorting.js";
import { codeOf } from "./twins.js";
import { points } from "./wording.js";

const hand = byId("hand");

on("hand", () => hand.replaceChildren());

export const heldCards = () => [...hand.children];
export const heldCard = (id) => heldCards().find((card) => card.dataset.id === id);

const isWild = (code, { wild }) => code.startsWith("j") || (wild === "as_de_oros" && code === "1o");

/** How many cards go in the upper of two rows: about half, without cutting a meld. */
function upperRow(meldOf) {
  const whole = (count) => meldOf[count] < 0 || meldOf[count] !== meldOf[count - 1];
  return [4, 3, 5, 6].find(whole) ?? 4;
}

function twinMark(number) {
  const text = [gettext("1st"), gettext("2nd")][number - 1];
  return ["twin", text, format(gettext("copy %(number)s of 2"), { number })];
}

/** `ids` are in the order in which the cards came. */
function drawCard(card, meld, ids, scene, selected) {
  const { id, card: code } = card.dataset;
  const copies = ids.filter((other) => codeOf(other) === code);
  const kept = scene.you.orders?.keep.includes(code);
  const marks = [
    copies.length > 1 && twinMark(copies.indexOf(id) + 1),
    code === scene.you.drawn && id === lastOf(copies) && ["new", gettext("new")],
    isWild(code, scene.rules) && ["wild", gettext("wild")],
    kept && ["kept", gettext("kept")],
  ].filter(Boolean);
  const role = meld < 0 ? gettext("loose") : format(gettext("in meld %(number)s"), { number: meld + 1 });
  card.setAttribute("aria-label", [cardName(code), role, ...marks.map(([, text, spoken]) => spoken ?? text)].join(", "));
  card.setAttribute("aria-pressed", scene.you.orders ? kept : id === selected);
  card.classList.toggle("selected", id === selected);
  card.dataset.meld = meld;
  redraw(card.lastChild, marks, () => marks.map(([kind, text]) => html("span", { class: kind }, text)));
}

const newCard = (id) =>
  html(
    "button",
    { type: "button", class: "held", "data-id": id, "data-card": codeOf(id), tabindex: -1 },
    cardImage(codeOf(id)),
    html("span", { class: "held-marks" }),
  );

/** Keeps each card's element, and the focus, while the cards change places. */
function arrange(ids) {
  const focused = hand.contains(document.activeElement) && document.activeElement;
  const cards = ids.map((id) => heldCard(id) ?? newCard(id));
  for (const card of heldCards()) if (!cards.includes(card)) card.remove();
  for (const [index, card] of cards.entries()) {
    if (hand.children[index] !== card) hand.insertBefore(card, hand.children[index] ?? null);
  }
  if (cards.includes(focused)) focused.focus({ preventScroll: true });
  const stop = cards.find((card) => card === focused) ?? cards.find((card) => card.tabIndex === 0) ?? cards[0];
  for (const card of cards) card.tabIndex = card === stop ? 0 : -1;
  return cards;
}

export function drawHand(scene, selected) {
  const ids = scene.you && scene.status === "playing" ? sortedHand(scene) : [];
  hand.hidden = byId("hand-tools").hidden = ids.length === 0;
  const cards = arrange(ids);
  if (hand.hidden) return;
  // In my own order a new card stays where it first lands.
  if (sortMode(scene) === "own" && scene.settled && String(ownOrder(scene)) !== String(ids)) {
    keepOwnOrder(scene, ids);
  }
  const mine = myCards(scene);
  const meldOf = ids.map((id) => mine.melds.findIndex((meld) => meld.includes(id)));
  const upper = upperRow(meldOf);
  for (const [index, card] of cards.entries()) {
    const row = Number(index >= upper);
    const place = {
      index,
      count: cards.length,
      row,
      column: index - row * upper,
      columns: row ? cards.length - upper : upper,
    };
    for (const [name, value] of Object.entries(place)) card.style.setProperty(`--${name}`, value);
    card.dataset.row = row;
    drawCard(card, meldOf[index], mine.hand, scene, selected);
  }
  byId("sort").value = sortMode(scene);
  const loose = scene.you.loose_points;
  byId("loose-points").textContent = loose === null ? "…" : points(loose);
}
