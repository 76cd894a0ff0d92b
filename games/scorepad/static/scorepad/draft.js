// A hand while it is being written: plain data, so that it can be stored and survive a reload.
import { randomHex } from "../lib/api.js";
import { format, gettext, withMinus } from "../lib/i18n.js";

export const HAND_SIZE = 7;

function cardsShown(showdown, seat) {
  const shown = showdown?.players.find((player) => player.seat === seat);
  if (!shown) return [];
  return [...shown.melds.flat(), ...shown.lay_offs.map(({ card }) => card), ...shown.loose];
}

/** A hand's showdown, with the totals that went over, which the API gives among its scores. */
export const showdownOf = ({ showdown, scores }) =>
  ({ ...showdown, players: showdown.players.map((player) => ({ ...player, reached: scores[player.seat].reached })) });

export const lastHandId = ({ hands }) => Math.max(0, ...hands.map(({ id }) => id));

/** The hands that have reached the pad since this draft of the next one was begun. */
export const writtenSince = (pad, draft) => (draft.handId ? [] : pad.hands.filter(({ id }) => id > draft.after));

/** What a body for the API gives each seat, which for cards has been counted into the draft. */
export const pointsIn = (body, draft) => body.points ?? draft.texts.map((text) => (text ? Number(text) : null));

export function saysTheSame(hand, body, draft) {
  const points = pointsIn(body, draft);
  const sameClose = hand.chinchon === draft.chinchon && (!hand.chinchon || hand.closer === draft.closer);
  return sameClose && hand.scores.every((score) => score.points === points[score.seat] && score.left === draft.left.includes(score.seat));
}

/** For the next hand, or with `hand` for correcting that one. */
export function newDraft(pad, hand) {
  const seats = hand
    ? hand.scores.filter(({ playing, left, points }) => playing || left || points !== null)
    : pad.players.filter(({ out }) => !out);
  const cards = pad.players.map(({ seat }) => cardsShown(hand?.showdown, seat));
  const byCards = hand?.showdown && hand.status !== "incomplete";
  return {
    key: randomHex(),
    version: pad.version,
    handId: hand?.id ?? null,
    after: lastHandId(pad),
    number: hand?.number ?? pad.hand_number,
    seats: (seats.length > 1 ? seats : pad.players).map(({ seat }) => seat),
    mode: byCards ? "showdown" : "points",
    texts: pad.players.map(({ seat }) => String(hand?.scores[seat].points ?? "")),
    closer: hand?.closer ?? null,
    chinchon: hand?.chinchon ?? false,
    left: hand?.scores.filter(({ left }) => left).map(({ seat }) => seat) ?? [],
    cards,
    picking: null,
    showdown: byCards ? showdownOf(hand) : null,
    touched: false,
  };
}

/** A draft of the next hand, on a pad that may have been corrected since. Null if that hand is written. */
export function carriedOver(pad, draft) {
  if (draft.handId || writtenSince(pad, draft).length || pad.hand_number > draft.number || pad.players.length !== draft.texts.length) return null;
  if (draft.version === pad.version) return draft;
  const { version, number, seats } = newDraft(pad);
  const close = seats.includes(draft.closer) ? {} : { closer: null, chinchon: false, picking: null };
  const mode = draft.mode === "showdown" ? "cards" : draft.mode;
  return { ...draft, ...close, version, number, seats, mode, left: draft.left.filter((seat) => seats.includes(seat)) };
}

/** Something that the person must fix before the hand can be sent. */
export class Unfinished extends Error {
  constructor(message, seat) {
    super(message);
    this.seat = seat;
  }
}

export const seatsPlaying = ({ seats, left }) => seats.filter((seat) => !left.includes(seat));

export const winsOutright = (pad, draft) => draft.chinchon && pad.closing_scores.chinchon === null;

function pointsOf(pad, draft, seat) {
  const text = draft.texts[seat].normalize("NFKC").replace(/\s/g, "").replace(/^[\u2010-\u2015\u2212]/, "-");
  if (/^[+-]?\d+$/.test(text)) return Number(text);
  if (winsOutright(pad, draft) || seatsPlaying(draft).length < 2) return null;
  const fault = gettext("Write the points of %(name)s as a whole number, 0 if none.");
  throw new Unfinished(format(fault, pad.players[seat]), seat);
}

/** The body for the API. Throws Unfinished. */
export function bodyOf(pad, draft) {
  const seats = seatsPlaying(draft);
  const bySeat = (read) => pad.players.map(({ seat }) => (seats.includes(seat) ? read(seat) : null));
  const { closer, chinchon, left } = draft;
  if (draft.mode === "points") return { points: bySeat((seat) => pointsOf(pad, draft, seat)), closer, chinchon, left };
  const short = seats.find((seat) => draft.cards[seat].length < HAND_SIZE);
  if (short !== undefined) {
    throw new Unfinished(format(gettext("Tap all seven cards of %(name)s."), pad.players[short]), short);
  }
  return { cards: bySeat((seat) => draft.cards[seat]), closer, left };
}

/** Why the rules cannot give these typed points, or nothing. A table may still have agreed on them. */
export function doubtAbout({ players, rules, closing_scores }, { points = [], closer, chinchon }) {
  const scores = players.map((player) => ({ ...player, points: points[player.seat] ?? null })).filter((one) => one.points !== null);
  if (scores.length < 2 || (chinchon && closing_scores.chinchon === null)) return "";
  const closes = ({ points }) =>
    Object.values(closing_scores).includes(points) || (points >= 0 && points <= (rules.close_loose_cards && rules.close_max));
  const wilds = { none: 0, as_de_oros: 1, jokers: 2 }[rules.wild] * rules.decks;
  const most = HAND_SIZE * rules.face_values.split("-").pop() + wilds * rules.wild_value;
  const below = scores.filter(({ points }) => points < 0);
  const marked = scores.find(({ seat }) => seat === closer);
  const say = (text, { name, points }) => format(text, { name, points: withMinus(points) });

  if (below.some((one) => one !== (marked ?? below[0]))) return gettext("Only whoever closes can score below zero. Is it right?");
  const closed = marked ?? below[0];
  if (closed && !closes(closed)) return say(gettext("Under these rules %(name)s cannot close with %(points)s. Is it right?"), closed);
  if (!scores.some(closes)) return gettext("Under these rules nobody can close with those points. Is it right?");
  const over = scores.find(({ points }) => points > most);
  return over ? say(gettext("Seven cards cannot give %(name)s %(points)s points. Is it right?"), over) : "";
}
