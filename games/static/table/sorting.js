// The order of my cards: by melds, suit or number, or my own, which this browser keeps.
import { recall, remember } from "../lib/storage.js";
import { codeOf, copiesFor, idsOf } from "./twins.js";

const GAMES_KEPT = 100;

const numberOf = (id) => Number.parseInt(id, 10) || 99;
const suitOf = (id) => (id.startsWith("j") || id === "back" ? 9 : "oceb".indexOf(codeOf(id).slice(-1)));
const bySuit = (a, b) => suitOf(a) - suitOf(b) || numberOf(a) - numberOf(b);
const byNumber = (a, b) => numberOf(a) - numberOf(b) || suitOf(a) - suitOf(b);

const seatKey = ({ id, you }) => `${id}/${you.seat}`;
const keptFor = (scene, name) => new Map(recall(name, [])).get(seatKey(scene));

function keepFor(scene, name, value) {
  const others = recall(name, []).filter(([key]) => key !== seatKey(scene));
  remember(name, [...others, [seatKey(scene), value]].slice(-GAMES_KEPT));
}

export const sortMode = (scene) => keptFor(scene, "table.sort-by-hand") ?? recall("table.sort", "melds");

/** A hand of a series keeps its own choice. Arranging one by hand leaves the others as they are. */
export function setSortMode(scene, mode) {
  if (scene.series) keepFor(scene, "table.sort-by-hand", mode);
  if (!scene.series || mode !== "own") remember("table.sort", mode);
}

export const keepOwnOrder = (scene, cards) => keepFor(scene, "table.own-orders", { hand: scene.hand_number, cards });

export function ownOrder(scene) {
  const kept = keptFor(scene, "table.own-orders");
  return kept?.hand === scene.hand_number ? kept.cards : null;
}

/** My cards and their melds, as the ids of twins.js. */
export function myCards(scene) {
  const hand = idsOf(scene.you.hand, ownOrder(scene));
  return { hand, melds: copiesFor(scene.you.melds, hand) };
}

export function sortedHand(scene) {
  const { hand, melds } = myCards(scene);
  const mode = sortMode(scene);
  if (mode === "suit") return [...hand].sort(bySuit);
  if (mode === "number") return [...hand].sort(byNumber);
  const own = mode === "own" ? ownOrder(scene) : null;
  const first = (own ?? melds.flat()).filter((card) => hand.includes(card));
  return [...first, ...hand.filter((card) => !first.includes(card)).sort(byNumber)];
}

/** Puts a card at `index`, which makes the order my own. */
export function placeCard(scene, card, index) {
  const others = sortedHand(scene).filter((held) => held !== card);
  others.splice(Math.max(0, index), 0, card);
  keepOwnOrder(scene, others);
  setSortMode(scene, "own");
}
