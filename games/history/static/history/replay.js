// Where the replay stands. The server sends a hand's frames at a time, so there is no rule here.
import { api } from "../lib/api.js";

export const game = JSON.parse(document.getElementById("replay-opening").textContent);
export const FIRST = game.hands[0].first;
export const LAST = game.hands[game.hands.length - 1].last;

const requests = new Map([[game.frames[0].hand_number, Promise.resolve(game)]]);
const listeners = [];
let wanted = game.move;
let shown = game.frames.find(({ event }) => event.number === game.move);
let [deal] = game.frames;

export const position = () => wanted;
/** The first frame of the hand that is shown. */
export const dealFrame = () => deal;
/** Each hand of a series is the first of its own game, but players know it by its place. */
export const handNumber = ({ hand_number }) => game.series?.hand_number ?? hand_number;
export const handAt = (number) => game.hands.find(({ last }) => number <= last);

async function framesOf({ hand_number, first }) {
  if (!requests.has(hand_number)) requests.set(hand_number, api(`games/${game.id}/replay/?move=${first}`));
  try {
    return (await requests.get(hand_number)).frames;
  } catch (problem) {
    requests.delete(hand_number);
    throw problem;
  }
}

/** Calls `listener(frame, problem)` now and after each step; a step that failed has a problem. */
export function onFrame(listener) {
  listeners.push(listener);
  listener(shown);
}

export async function goTo(number) {
  const target = Math.min(Math.max(number, FIRST), LAST);
  const hand = handAt(target);
  wanted = target;
  let problem;
  const frames = await framesOf(hand).catch((failure) => {
    problem = failure;
  });
  if (wanted !== target) return;
  if (frames) [deal, shown] = [frames[0], frames[target - hand.first]];
  wanted = shown.event.number;
  for (const listener of listeners) listener(shown, problem);
}
