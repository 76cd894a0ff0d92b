// Cards travel from where they were to where they are, so that one sees who took what.
import { cardImage, tempo } from "../cards/cards.js";
import { html } from "../lib/dom.js";
import { byId } from "./page.js";

const FLIGHT_MS = 380;
const FLIGHT = { easing: "cubic-bezier(.2, .7, .2, 1)", fill: "backwards" };
const DEAL_STEP_MS = 60;
const reduced = matchMedia("(prefers-reduced-motion: reduce)");
const restingPlaces = new WeakMap();

/** False if the device or the account asks for less motion, or nobody is looking. */
export const animated = () =>
  !reduced.matches && document.documentElement.dataset.lessMotion !== "true" && !document.hidden;

const flightOf = (ms, delay = 0) => ({ ...FLIGHT, duration: ms * tempo(), delay: delay * tempo() });

const cardsOnTable = () => [...byId("felt").querySelectorAll("[data-card]")];
const boxOf = (element) => element?.getBoundingClientRect();
const pileBox = (source) => boxOf(byId(source).querySelector(".pile-cards"));
const seatBox = (seat) =>
  boxOf(document.querySelector(`.seat[data-seat="${seat}"] .backs > :last-child`));

/** The transform that puts a box at `to` over the box `from`. */
function over(from, to) {
  const x = from.x + from.width / 2 - (to.x + to.width / 2);
  const y = from.y + from.height / 2 - (to.y + to.height / 2);
  return `translate(${x}px, ${y}px) scale(${from.width / to.width})`;
}

function flyAway(code, from, to) {
  if (!to?.width) return;
  const ghost = html("div", { class: "ghost", "aria-hidden": "true" }, cardImage(code));
  Object.assign(ghost.style, { left: `${from.x}px`, top: `${from.y}px`, width: `${from.width}px` });
  document.body.append(ghost);
  const flight = ghost.animate({ transform: ["none", over(to, from)] }, flightOf(550));
  flight.onfinish = flight.oncancel = () => ghost.remove();
}

const isHeld = (card) => card.matches(".held");

/** Where a card that was not in sight comes from, to my hand and to the pile. */
function originsOf(event) {
  if (event?.type === "dealt") return { hand: pileBox("stock"), pile: pileBox("stock") };
  // A card from the stock waits face down in my hand until the server names it.
  const drawn = document.querySelector('.held[data-card="back"]') ?? document.querySelector("#stock .pile-top");
  return {
    hand: (!event || event.type === "drew") && boxOf(drawn),
    pile: ["discarded", "closed"].includes(event?.type) && seatBox(event.seat),
  };
}

/** A code may have a twin, so only a card that has just left the other place is the same one. */
function formerPlace(card, before) {
  const same = (old) => !old.isConnected && old.dataset.card === card.dataset.card && isHeld(old) !== isHeld(card);
  return before.get(card) ?? before.get([...before.keys()].find(same));
}

/** Runs `change`, and moves every card that it displaced. `event` is its cause, if any. */
export function moving(change, event) {
  if (!animated()) return change();
  const dealt = event?.type === "dealt";
  const before = new Map(cardsOnTable().map((card) => [card, boxOf(card)]));
  const origins = originsOf(event);
  change();
  for (const [index, card] of cardsOnTable().entries()) {
    // A card whose place is the same keeps the flight that it is on.
    const place = [card.offsetLeft, card.offsetTop, card.className].join();
    if ((restingPlaces.get(card) === place && !dealt) || card.matches(".dragged")) continue;
    restingPlaces.set(card, place);
    const from = (!dealt && formerPlace(card, before)) || origins[isHeld(card) ? "hand" : "pile"];
    for (const flight of card.getAnimations()) flight.cancel();
    const to = boxOf(card);
    if (!from?.width || !to.width) continue;
    const isNear = Math.hypot(from.x - to.x, from.y - to.y) < to.width / 2;
    const timing = flightOf(isNear ? 140 : FLIGHT_MS, dealt ? index * DEAL_STEP_MS : 0);
    card.animate({ transform: [over(from, to), "none"] }, timing);
  }
  if (event?.type === "drew") {
    flyAway(event.card ?? "back", pileBox(event.source), seatBox(event.seat));
  }
}

/** Another hand of a series comes in from the side on which it lies in the strip. */
export function slideIn(fromTheRight) {
  if (!animated()) return;
  const frames = { transform: [`translateX(${fromTheRight ? 60 : -60}vw)`, "none"], opacity: [0, 1] };
  for (const part of byId("felt").querySelectorAll(".ring .side, .piles, .hand, .hand-ending")) part.animate(frames, flightOf(FLIGHT_MS));
}

/** Makes the next change fly this card home from wherever a finger left it. */
export const displaced = (card) => restingPlaces.delete(card);
