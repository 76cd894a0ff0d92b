// The steps of writing a hand from its cards: who closed, then each player's seven.
import { cardImage, cardName } from "../cards/cards.js";
import { html, svg } from "../lib/dom.js";
import { format, gettext } from "../lib/i18n.js";
import { shortName } from "../lib/names.js";
import { HAND_SIZE, seatsPlaying } from "./draft.js";

export const closerStep = (pad, draft, edit) => [
  html("h3", {}, gettext("Who closed?")),
  seatsPlaying(draft).map((seat) =>
    html(
      "button",
      {
        type: "button",
        class: "button",
        id: `closer-${seat}`,
        "aria-pressed": String(draft.closer === seat),
        onclick: () => edit({ closer: seat, chinchon: false, picking: seat }),
      },
      shortName(pad.players[seat].name),
    ),
  ),
  html("p", { class: "hint" }, gettext("Next, tap each player's seven cards. The pad finds the best melds and lay-offs.")),
];

const copies = (codes, code) => codes.filter((other) => other === code).length;
const suitOf = (code) => (code.startsWith("j") ? "j" : code.slice(-1));

function keyFace(code) {
  if (suitOf(code) === "j") return cardImage(code);
  const symbol = svg("use", { href: `${document.documentElement.dataset.deck}#suit-${suitOf(code)}` });
  return [code.slice(0, -1), svg("svg", { viewBox: "0 0 100 100", "aria-hidden": "true" }, symbol)];
}

export function cardsStep(pad, draft, edit) {
  const { picking, cards } = draft;
  const seats = seatsPlaying(draft);
  const held = cards[picking];
  const from = seats.indexOf(draft.closer);
  const inOrder = [...seats.slice(from), ...seats.slice(0, from)];
  const inPlay = seats.flatMap((seat) => cards[seat]);

  function hold(next) {
    const after = cards.map((held, seat) => (seat === picking ? next : held));
    const waiting = inOrder.find((seat) => after[seat].length < HAND_SIZE);
    edit({ cards: after, picking: next.length === HAND_SIZE ? (waiting ?? picking) : picking });
  }

  const playerTab = (seat) =>
    html(
      "button",
      {
        type: "button",
        class: "button",
        id: `picking-${seat}`,
        "aria-pressed": String(seat === picking),
        onclick: () => edit({ picking: seat }),
      },
      html("span", { class: "short-name pad-name" }, pad.players[seat].name),
      html("small", {}, `${cards[seat].length}/${HAND_SIZE}`),
    );

  const heldCard = (code, place) =>
    html(
      "button",
      {
        type: "button",
        "aria-label": format(gettext("Take away: %(card)s"), { card: cardName(code) }),
        onclick: () => hold(held.filter((_, other) => other !== place)),
      },
      cardImage(code),
    );

  /** A tap adds a copy while there is one to add, and then takes them all away. */
  function key(code) {
    const mine = copies(held, code);
    const spare = copies(inPlay, code) < pad.rules.decks;
    const adds = spare && held.length < HAND_SIZE;
    return html(
      "button",
      {
        type: "button",
        class: mine || spare ? "pad-key" : "pad-key taken",
        id: `key-${code}`,
        "aria-label": mine > 1 ? `${cardName(code)} ×${mine}` : cardName(code),
        "aria-pressed": String(mine > 0),
        disabled: !mine && !adds,
        onclick: () => hold(adds ? [...held, code] : held.filter((other) => other !== code)),
      },
      keyFace(code),
      mine > 1 && html("small", {}, `×${mine}`),
    );
  }

  function suitKeys(suit) {
    const codes = [...new Set(pad.deck)].filter((code) => suitOf(code) === suit);
    return html("div", { class: `pad-keys of-${codes.length}` }, codes.map(key));
  }

  const prompt = format(gettext("Tap the cards of %(name)s"), pad.players[picking]);
  const twins = pad.rules.decks > 1 && html("small", {}, gettext("For two of the same card, tap it twice."));
  return [
    html("div", { class: "pad-tabs" }, inOrder.map(playerTab)),
    html("div", { class: "pad-held" }, held.length ? held.map(heldCard) : [prompt, twins]),
    html("div", { class: "pad-deck", role: "group", "aria-label": prompt }, [...new Set(pad.deck.map(suitOf))].map(suitKeys)),
  ];
}
