// A scene is what the table shows: a view, or a step on the way to one. The server decides every move;
// it only carries cards to where the events say that they went.
import { lastOf, without } from "./lists.js";

const copy = (data) => JSON.parse(JSON.stringify(data));

/** `pile` is as much of the discard pile as we have watched, top last. */
export function sceneOf(view, before) {
  const known = before?.hand_number === view.hand_number ? before.pile : [];
  const top = view.discard_top;
  const pile = lastOf(known) === top ? known : [top].filter(Boolean);
  return { ...copy(view), pile, settled: true };
}

export const isMine = (scene, seat) => scene.you?.seat === seat;
export const myPhase = (scene) => (scene.settled && isMine(scene, scene.turn) ? scene.phase : null);
export const stillPlaying = (scene) =>
  scene.status === "playing" && Boolean(scene.you) && !scene.players[scene.you.seat].out;

function giveUp(scene, { seat, card }) {
  scene.players[seat].cards -= 1;
  if (!isMine(scene, seat)) return;
  const { you } = scene;
  const spare = without(you.hand, you.melds.flat()).includes(card);
  const broken = spare ? undefined : you.melds.find((meld) => meld.includes(card));
  you.hand = without(you.hand, [card]);
  you.melds = without(you.melds, [broken]);
  Object.assign(you, { drawn: null, loose_points: null });
}

function leave(scene, { seat, turned_up }) {
  scene.stock += scene.players[seat].cards - (turned_up ? 1 : 0);
  Object.assign(scene.players[seat], { out: true, cards: 0 });
  if (turned_up) scene.pile = [turned_up];
  if (isMine(scene, seat)) Object.assign(scene.you, { hand: [], melds: [] });
}

const STEPS = {
  dealt(scene, { hand_number, dealer, turn, stock, cards, discard_top, hand = [] }) {
    // A starter who gets eight cards has the one that would be turned up, and does not draw.
    const start = discard_top ? { phase: "draw", pile: [discard_top] } : { phase: "discard", pile: [] };
    Object.assign(scene, { hand_number, dealer, turn, stock, ...start });
    for (const player of scene.players) player.cards = cards[player.seat];
    if (scene.you) Object.assign(scene.you, { hand, melds: [], drawn: null, loose_points: null });
  },
  drew(scene, { seat, source, card }) {
    Object.assign(scene, { turn: seat, phase: "discard" });
    scene.players[seat].cards += 1;
    if (source === "stock") scene.stock -= 1;
    else scene.pile.pop();
    if (!isMine(scene, seat)) return;
    Object.assign(scene.you, { hand: [...scene.you.hand, card], drawn: card, loose_points: null });
  },
  discarded(scene, event) {
    giveUp(scene, event);
    scene.pile.push(event.card);
    scene.phase = null;
  },
  closed(scene, event) {
    giveUp(scene, event);
    scene.pile.push("back");
  },
  reshuffled(scene, { stock }) {
    Object.assign(scene, { stock, pile: scene.pile.slice(-1) });
  },
  showdown(scene, { players }) {
    for (const { seat, total, out } of players) Object.assign(scene.players[seat], { total, out });
  },
  resigned: leave,
  timed_out: (scene, event) => event.forfeit && leave(scene, event),
};

/** The scene after one more event. Nobody can move in it. */
export function advance(before, event) {
  const scene = { ...copy(before), legal_moves: [], settled: false };
  STEPS[event.type]?.(scene, event);
  return { ...scene, version: event.number ?? scene.version };
}

/** The scene while news is on its way, with my move already made. A card from the stock is face down. */
export function awaiting(scene, move) {
  if (move?.version !== scene.version) return advance(scene, {});
  const type = { draw: "drew", discard: "discarded", close: "closed" }[move.type];
  const card = move.card ?? (move.source === "discard" ? lastOf(scene.pile) : "back");
  return { ...advance(scene, { type, seat: scene.you.seat, source: move.source, card }), drawing: type === "drew" };
}

/** The latest view's marks on my hand, as soon as the hand on screen is that hand. */
export function withMarks(scene, view) {
  const held = (you) => you?.hand.slice().sort().join();
  if (!scene.you || held(scene.you) !== held(view.you)) return scene;
  return { ...scene, you: view.you };
}
