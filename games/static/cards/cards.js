// Names and pictures of cards, from their codes.
import { svg } from "../lib/dom.js";
import { format, gettext, pgettext } from "../lib/i18n.js";

const SUITS = {
  o: pgettext("suit", "coins"),
  c: pgettext("suit", "cups"),
  e: pgettext("suit", "swords"),
  b: pgettext("suit", "clubs"),
};
const TEMPOS = { slow: 1.7, normal: 1, fast: 0.5 };
const NAMED = {
  1: pgettext("card", "ace"),
  10: pgettext("card", "jack"),
  11: pgettext("card", "knight"),
  12: pgettext("card", "king"),
};

const settings = document.documentElement.dataset;

/** How many times longer than usual the reader wants a move to take. */
export const tempo = () => TEMPOS[settings.speed];

export function cardName(code) {
  if (code === "back") return gettext("face-down card");
  if (code.startsWith("j")) return gettext("joker");
  const number = code.slice(0, -1);
  const parts = { number: NAMED[number] ?? number, suit: SUITS[code.slice(-1)] };
  return format(gettext("%(number)s of %(suit)s"), parts);
}

export const faceOf = (code, numerals = settings.numerals) =>
  `${settings.deck}#${code === "back" || numerals === "classic" ? "card" : numerals}-${code}`;

/** The picture of a card, or of "back", in the reader's deck. */
export const cardImage = (code) =>
  svg(
    "svg",
    { class: "card", viewBox: "0 0 200 310", role: "img", "aria-label": cardName(code) },
    svg("use", { href: faceOf(code) }),
  );
