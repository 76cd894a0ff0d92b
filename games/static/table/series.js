// What a view says about its series of hands played at once, and which of them wait for me.
import { opening } from "./page.js";
import { isMine } from "./scene.js";

// The last event that I have looked at, by hand. A view has it only for its own.
const seen = new Map(Object.entries(opening.seen));

export const seenOf = ({ id, you }) => Math.max(seen.get(id) ?? 0, you?.seen ?? 0);
export const noteSeen = ({ id, version }) => seen.set(id, version);

/** In a series, each hand calls itself the first. */
export const handNumber = ({ id, series }, ownNumber) => (series ? series.games.indexOf(id) + 1 : ownNumber);

export const hasLeft = ({ series, you }) => series.left.includes(you?.seat);

/** A hand that ended because players left has no showdown, and scores nothing. */
export const wasScored = ({ points }) => Boolean(points?.some(Boolean));

export const hasUnseenShowdown = (view, hand) =>
  Boolean(view.you) && !hasLeft(view) && wasScored(hand) && seenOf(hand) < hand.version;

export const waitsForMe = (view, hand) => isMine(view, hand.turn) || hasUnseenShowdown(view, hand);

/** The next hand that waits for me. For a watcher whose hand has ended, the next that goes on. */
export function nextHand(view) {
  if (!view.series) return undefined;
  const { hands } = view.series;
  const number = handNumber(view);
  const others = [...hands.slice(number), ...hands.slice(0, number - 1)];
  if (view.you && !hasLeft(view)) return others.find((hand) => waitsForMe(view, hand));
  return view.status === "playing" ? undefined : others.find(({ status }) => status === "playing");
}

/** The view as that of the whole game: with the series' status, totals and places, if it has one. */
export function wholeGame(view) {
  if (!view.series) return view;
  const { id, status, winners, totals, places, left } = view.series;
  const players = view.players.map((player, seat) => ({
    ...player,
    total: totals[seat],
    place: places[seat],
    out: left.includes(seat),
  }));
  return { ...view, id, status, winners, players };
}
