// What taps, drags and keys mean. A discard always takes two taps in different places, or a drag
// that ends on the pile, so that no slip of a finger throws a card.
import { signal } from "../lib/lifetime.js";
import { shown } from "./playback.js";
import { draggable, isOver } from "./drag.js";
import { heldCard, heldCards } from "./hand.js";
import { emit, on } from "./events.js";
import { toggleKept } from "./orders.js";
import { byId } from "./page.js";
import { closeOffer, legal, promptFor } from "./prompt.js";
import { myPhase } from "./scene.js";
import { send } from "./server.js";
import { placeCard, setSortMode } from "./sorting.js";
import { sendClose } from "./stakes.js";
import { codeOf, letGo } from "./twins.js";

const hand = byId("hand");
let choice = null;
let usingKeys = false;
let focusedFor = null;

on("hand", () => (choice = focusedFor = null));

// A card can be chosen while my draw is on its way, for the position that the draw will make.
const mayChoose = (scene) => scene.drawing || myPhase(scene) === "discard";
const positionOf = (scene) => scene.version + (scene.drawing ? 1 : 0);

/** The id of the chosen card. A choice lasts only as long as the position in which it was made. */
export function selectedCard(scene) {
  return choice?.version === positionOf(scene) && mayChoose(scene) ? choice.card : null;
}

function select(card) {
  choice = { card, version: positionOf(shown()) };
  letGo(card);
  emit("scene");
}

function draw(source) {
  if (myPhase(shown()) !== "draw") return emit("nudge", promptFor(shown()));
  choice = null;
  send({ type: "draw", source });
}

/** A card that could close may have been put on the pile to do just that, so the buttons ask. */
function putOnPile(card) {
  const move = legal(shown(), "discard", card);
  letGo(card);
  if (move && !legal(shown(), "close", card)) send(move);
  else select(card);
}

function tapCard(card, byKey) {
  const scene = shown();
  if (card === "back") return;
  if (scene.you.orders && !scene.drawing) return toggleKept(codeOf(card));
  if (!mayChoose(scene)) return emit("nudge", promptFor(scene));
  select(selectedCard(scene) === card && !byKey ? null : card);
  if (scene.drawing) return;
  if (!legal(scene, "discard", card)) return emit("nudge", promptFor(scene, card));
  if (byKey) byId(legal(scene, "close", card) ? "close" : "throw").focus();
}

function nearestPlace({ x, y }) {
  const home = hand.getBoundingClientRect();
  const distance = (card) =>
    Math.hypot(
      home.x + card.offsetLeft + card.offsetWidth / 2 - x,
      home.y + card.offsetTop + card.offsetHeight / 2 - y,
    );
  const distances = heldCards().map(distance);
  return distances.indexOf(Math.min(...distances));
}

function dropCard(element, centre) {
  const card = element.dataset.id;
  if (card === "back") return;
  if (isOver(centre, byId("discard"))) return putOnPile(card);
  const place = nearestPlace(centre);
  if (isOver(centre, hand) && heldCards()[place] !== element) placeCard(shown(), card, place);
}

function keyInHand(event) {
  const cards = heldCards();
  const index = cards.indexOf(event.target);
  const next = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: cards.length - 1 }[event.key];
  if (next === undefined || event.altKey || event.metaKey) return;
  event.preventDefault();
  if (event.shiftKey) placeCard(shown(), event.target.dataset.id, next);
  else cards[(next + cards.length) % cards.length].focus();
  emit("scene");
}

function keyOnTable(event) {
  const selected = selectedCard(shown());
  // A key held down would run on through draw, choose and discard.
  if (event.repeat && event.key === "Enter") event.preventDefault();
  if (event.key === "Escape" && selected) {
    heldCard(selected).focus();
    select(null);
  }
  if (event.target.matches(".pile") && ["ArrowLeft", "ArrowRight"].includes(event.key)) {
    byId(event.target.id === "stock" ? "discard" : "stock").focus();
  }
}

/** The card just drawn, or the first of a starter's eight. */
const cardToStartFrom = () => hand.querySelector(".new")?.closest(".held") ?? heldCards()[0];

/** For a keyboard, takes the focus to the next thing to do, unless it is busy elsewhere. */
export function leadFocus(scene) {
  const step = myPhase(scene) && `${scene.version}`;
  if (!step || step === focusedFor) return;
  focusedFor = step;
  const active = document.activeElement;
  const free = active === document.body || active.matches(".pile, .held, #throw, #close");
  if (!usingKeys || !free) return;
  (scene.phase === "draw" ? byId("stock") : cardToStartFrom())?.focus();
}

/** A dialog hands the focus back to what had it, which may have gone, or be about to be dealt away. */
function regainFocus({ target }) {
  const [active, scene] = [document.activeElement, shown()];
  const dealtAway = target.id === "showdown-sheet" && active.matches(".held");
  const lost = active === document.body || active.getClientRects().length === 0 || dealtAway;
  if (!usingKeys || !lost || document.querySelector("dialog[open]:not(.glance)")) return;
  if (scene.status !== "playing") document.querySelector(".ending:not([hidden]) h2").focus();
  else ((myPhase(scene) === "discard" && cardToStartFrom()) || byId("stock")).focus();
}

export function listenToPlayer() {
  const first = { capture: true, signal };
  document.addEventListener("close", regainFocus, first);
  addEventListener("keydown", () => (usingKeys = true), first);
  addEventListener("pointerdown", () => (usingKeys = false), first);
  // A screen reader's click comes with no pointer and no key.
  addEventListener("click", ({ detail }) => (usingKeys ||= detail === 0), first);
  byId("felt").addEventListener("keydown", keyOnTable);
  hand.addEventListener("keydown", keyInHand);
  hand.addEventListener("click", ({ target, detail }) => {
    const card = target.closest(".held")?.dataset.id;
    if (card) tapCard(card, detail === 0);
  });
  draggable(hand, ".held", { onDrop: dropCard });
  for (const source of ["stock", "discard"]) {
    byId(source).addEventListener("click", () => {
      const selected = source === "discard" && selectedCard(shown());
      if (selected) putOnPile(selected);
      else draw(source);
    });
    draggable(byId(source), ".pile-top", {
      allowed: () => myPhase(shown()) === "draw",
      onDrop: (_, centre) => isOver(centre, hand) && draw(source),
    });
  }
  byId("throw").addEventListener("click", () => {
    const discard = legal(shown(), "discard", selectedCard(shown()));
    if (discard) send(discard);
  });
  byId("close").addEventListener("click", () => {
    const close = closeOffer(shown(), selectedCard(shown()));
    if (close) sendClose(close, shown());
  });
  byId("sort").addEventListener("change", ({ target }) => {
    setSortMode(shown(), target.value);
    emit("scene");
  });
}
