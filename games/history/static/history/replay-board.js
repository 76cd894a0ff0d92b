// One frame of the replay, with every hand face up.
import { cardImage } from "../cards/cards.js";
import { cutName, html } from "../lib/dom.js";
import { format, gettext, pgettext, withMinus } from "../lib/i18n.js";
import { showdownView } from "../cards/showdown.js";
import { outcome, sentence, theCard, whyItEnded } from "../table/wording.js";
import { game } from "./replay.js";

const names = game.players.map(({ name }) => name);
const crowded = names.length > 2 ? "crowded" : "";
const isEnd = ({ type }) => type === "finished" || type === "cancelled";

const cardView = (card, event) =>
  html("span", { class: card === event.card ? "replay-card moved" : "replay-card", "data-card": card }, cardImage(card));

function handView({ seat, melds, loose, loose_points, total, out }, { event, dealer, turn }) {
  const group = (cards, label, kind) =>
    cards.length > 0 &&
    html("span", { class: `replay-group ${kind}`, role: "group", "aria-label": label }, cards.map((card) => cardView(card, event)));
  return html(
    "li",
    { class: seat === (event.seat ?? turn) ? "replay-seat acting" : "replay-seat", "data-seat": seat },
    html(
      "div",
      { class: "replay-name" },
      cutName(names[seat]),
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

function pilesView({ hand_number, stock, stock_top, discard_top, face_down, event }) {
  const pile = (label, card, kind = "") =>
    html("div", { class: `replay-pile ${kind}` }, card ? cardView(card, event) : html("span", { class: "card" }), label);
  return html(
    "div",
    { class: `replay-piles ${crowded}` },
    html("h2", {}, format(gettext("Hand %(number)s"), { number: hand_number })),
    pile(`${pgettext("pile", "Stock")} · ${stock}`, stock_top, "unseen"),
    face_down ? pile(gettext("Face down"), face_down, "unseen") : pile(gettext("Discard pile"), discard_top),
  );
}

const endView = () =>
  html(
    "div",
    { class: "replay-end" },
    html("h2", {}, outcome(game)),
    html(
      "ol",
      {},
      [...game.players]
        .sort((a, b) => a.place - b.place)
        .map(({ place, name, total }) =>
          html("li", {}, place && html("span", { class: place === 1 ? "badge gold" : "badge" }, place), name, html("strong", {}, withMinus(total))),
        ),
    ),
  );

export function boardView(frame) {
  if (frame.event.type === "showdown") return [showdownView(frame.event, names)];
  if (isEnd(frame.event)) return [endView()];
  return [pilesView(frame), html("ol", { class: `replay-seats ${crowded}` }, frame.players.map((player) => handView(player, frame)))];
}

export function caption({ event }) {
  if (isEnd(event)) return whyItEnded(event.reason, game);
  const text =
    event.source === "stock"
      ? format(gettext("%(name)s draws %(card)s from the stock."), { name: names[event.seat], card: theCard(event.card) })
      : sentence(event, { players: game.players });
  const byServer = {
    timeout: gettext("The server played it, as time had run out."),
    orders: gettext("It was played by “Play on for me”."),
  }[event.auto];
  return [text, byServer].filter(Boolean).join(" ");
}
