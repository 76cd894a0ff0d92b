// One frame of the replay, with every hand face up.
import { cardImage } from "../cards/cards.js";
import { html } from "../lib/dom.js";
import { format, gettext, pgettext, signed, withMinus } from "../lib/i18n.js";
import { player } from "../lib/players.js";
import { showdownView, withReached } from "../cards/showdown.js";
import { lastOf } from "../table/lists.js";
import { outcome, sentence, theCard, whyItEnded } from "../table/wording.js";
import { dealFrame, game, handNumber } from "./replay.js";

const names = game.players.map(({ name }) => name);
const crowded = [names.length > 2 && "crowded", names.length > 4 && "many"].filter(Boolean).join(" ");
const isEnd = ({ type }) => type === "finished" || type === "cancelled";

const cardView = (card) => html("span", { class: "replay-card", "data-card": card }, cardImage(card));

function handView({ seat, melds, loose, loose_points, total, out }, { event, dealer, turn }) {
  const group = (cards, label, kind) =>
    cards.length > 0 &&
    html("span", { class: `replay-group ${kind}`, role: "group", "aria-label": label }, cards.map(cardView));
  return html(
    "li",
    { class: seat === (event.seat ?? turn) ? "replay-seat acting" : "replay-seat", "data-seat": seat },
    html(
      "div",
      { class: "replay-name" },
      player(game.players[seat]),
      seat === dealer && html("small", { class: "replay-dealer" }, pgettext("the dealer", "deals")),
      out && html("span", { class: "badge" }, gettext("Out")),
      html(
        "small",
        { class: "replay-points" },
        !out && html("span", {}, format(gettext("loose %(points)s"), { points: loose_points })),
        html("span", {}, format(gettext("total %(total)s"), { total: withMinus(total) })),
      ),
    ),
    !out &&
      html("div", { class: "replay-hand" }, melds.map((meld) => group(meld, gettext("Meld"), "meld")), group(loose, gettext("Loose"), "loose")),
  );
}

function pilesView({ hand_number, stock, stock_top, discard_top, face_down }) {
  const pile = (label, card, kind = "") =>
    html("div", { class: `replay-pile ${kind}` }, card ? cardView(card) : html("span", { class: "card" }), label);
  return html(
    "div",
    { class: `replay-piles ${crowded}` },
    html("h2", {}, format(gettext("Hand %(number)s"), { number: handNumber({ hand_number }) })),
    pile(`${pgettext("pile", "Stock")} · ${stock}`, stock_top, "unseen"),
    face_down ? pile(gettext("Face down"), face_down, "unseen") : pile(gettext("Discard pile"), discard_top),
  );
}

const endOfHand = (event) => format(gettext("End of hand %(hand_number)s"), { hand_number: handNumber(event) });

/** Neither a contest's game nor one hand of a series is won or lost. */
function heading() {
  if (game.series) return endOfHand(game.series);
  if (!game.contest) return outcome(game);
  const { margin } = game.contest;
  return margin === null ? gettext("Not played out") : format(gettext("Margin: %(margin)s"), { margin: signed(margin) });
}

const endView = () =>
  html(
    "div",
    { class: `replay-end ${crowded}` },
    html("h2", {}, heading()),
    html(
      "ol",
      {},
      [...game.players]
        .sort((a, b) => a.place - b.place)
        .map(({ place, total, ...shown }) =>
          html("li", {}, !game.contest && !game.series && place && html("span", { class: place === 1 ? "badge gold" : "badge" }, place), player(shown), html("strong", { class: "number" }, withMinus(total))),
        ),
    ),
  );

/** Marks one card: its twin may be in any hand, or on the stock. */
function markMoved({ type, card }, piles, seats) {
  const place = type === "drew" ? seats.querySelector(".acting") : piles.lastChild;
  lastOf(place.querySelectorAll(`[data-card="${card}"]`))?.classList.add("moved");
}

export function boardView(frame) {
  if (frame.event.type === "showdown") return [showdownView(withReached(frame.event, dealFrame().players), names, game.seat)];
  if (isEnd(frame.event)) return [endView()];
  const piles = pilesView(frame);
  const seats = html("ol", { class: `replay-seats ${crowded}` }, frame.players.map((hand) => handView(hand, frame)));
  markMoved(frame.event, piles, seats);
  return [piles, seats];
}

export function caption({ event }) {
  if (game.series && event.reason === "hands") return gettext("These points are added to those of the other hands.");
  if (isEnd(event)) return game.contest?.title ?? whyItEnded(event.reason, game);
  // The board has the scores, and eight of them would cover it.
  if (event.type === "showdown" && event.players.length > 4) return endOfHand(event);
  const text =
    event.source === "stock"
      ? format(gettext("%(name)s draws %(card)s from the stock."), { name: names[event.seat], card: theCard(event.card) })
      : sentence({ ...event, hand_number: handNumber(event) }, { players: game.players });
  const byServer = {
    timeout: gettext("The server played it, as time had run out."),
    orders: gettext("It was played by “Play on for me”."),
  }[event.auto];
  return [text, byServer].filter(Boolean).join(" ");
}
