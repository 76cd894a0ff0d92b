// A showdown of the API, laid out with pictures. Its stylesheet is cards/showdown.css.
import { cardImage, cardName } from "./cards.js";
import { html } from "../lib/dom.js";
import { format, gettext, signed, withMinus } from "../lib/i18n.js";
import { shortName } from "../lib/names.js";

const FEW = 4;

const numberOf = (code) => Number.parseInt(code, 10);

function laidCard({ card, as, seat }) {
  const place = as && html("span", { class: "showdown-as", "aria-hidden": "true" }, numberOf(as));
  return html("span", { class: "showdown-laid", "data-laid-by": seat }, cardImage(card), place);
}

function meldView(cards, layOffs) {
  const view = html("div", { class: "showdown-cards", role: "group" }, cards.map(cardImage));
  view.ariaLabel = gettext("Meld");
  // Only a joker or the ace of coins can be away from its own place.
  const natural = numberOf(cards.find((code) => code !== "1o" && !code.startsWith("j")));
  for (const layOff of layOffs) {
    if (numberOf(layOff.as ?? layOff.card) < natural) view.prepend(laidCard(layOff));
    else view.append(laidCard(layOff));
  }
  return view;
}

const looseView = (cards) =>
  html(
    "div",
    { class: "showdown-loose" },
    html("div", { class: "showdown-cards" }, cards.map(cardImage)),
    html("span", {}, gettext("Loose")),
  );

function layOffText(layOffs) {
  const named = ({ card, as }) =>
    as
      ? format(gettext("%(card)s as %(place)s"), { card: cardName(card), place: cardName(as) })
      : cardName(card);
  const cards = layOffs.map(named).join(", ");
  return format(gettext("Lays off: %(cards)s."), { cards });
}

const laidView = (layOffs) =>
  html(
    "div",
    { class: "showdown-loose laid", role: "img", "aria-label": layOffText(layOffs), title: layOffText(layOffs) },
    html("div", { class: "showdown-cards" }, layOffs.map(laidCard)),
    html("span", {}, gettext("Lays off")),
  );

function reentryLine({ total, reached }) {
  const text = gettext("Goes over on %(reached)s, and re-enters on %(total)s: the highest total of those still in.");
  return html("p", { class: "showdown-note reentry" }, format(text, { reached, total: withMinus(total) }));
}

function badges(showdown, { seat, out, reentered }) {
  const badge = (text, kind = "") => html("span", { class: `badge ${kind}` }, text);
  const closed = showdown.chinchon ? gettext("Chinchón!") : gettext("Closed");
  return [
    seat === showdown.closer && badge(closed),
    reentered && badge(gettext("Re-enters")),
    out && badge(gettext("Out"), "showdown-out"),
    showdown.winners.includes(seat) && badge(gettext("Wins"), "gold"),
  ];
}

const score = ({ scored }, { points, total, reentered, reached }) =>
  html(
    "span",
    { class: "showdown-score" },
    scored !== false && html("strong", {}, signed(points)),
    " ",
    reentered && [html("s", {}, reached), " "],
    total !== null && format(gettext("total %(total)s"), { total: withMinus(total) }),
  );

/** Gives each player `reached`. `before` has each `seat` and its `total` before the hand. */
export function withReached(showdown, before = []) {
  const reached = ({ seat, points }) => (before.find((player) => player.seat === seat)?.total ?? 0) + points;
  return { ...showdown, players: showdown.players.map((player) => ({ ...player, reached: reached(player) })) };
}

/**
 * One child for each player, in order of showing; `names` is indexed by seat. A laid-off card lies
 * on the meld that took it and has `data-laid-by`, so that a caller can hold it back until then.
 *
 * Among many, the reader's seat, `mine`, comes next after the closer's. A laid-off card then stays
 * with its owner, since a closer's melds could take twenty.
 *
 * A player who re-enters needs `reached`, the total that went over.
 */
export function showdownView(showdown, names, mine) {
  const { players } = showdown;
  const layOffs = players.flatMap(({ seat, lay_offs }) => lay_offs.map((one) => ({ ...one, seat })));
  const many = players.length > FEW;
  let shown = 0;
  const nextMeld = (cards) => {
    const index = shown++;
    return meldView(cards, many ? [] : layOffs.filter(({ onto }) => onto === index));
  };
  const playerView = (player) =>
    html(
      "li",
      { class: player.seat === mine ? "showdown-player mine" : "showdown-player", "data-seat": player.seat },
      html(
        "div",
        { class: "showdown-head" },
        shortName(names[player.seat]),
        badges(showdown, player),
        score(showdown, player),
      ),
      html(
        "div",
        { class: "showdown-hand" },
        player.melds.map(nextMeld),
        many && player.lay_offs.length > 0 && laidView(player.lay_offs),
        player.loose.length > 0 && looseView(player.loose),
      ),
      !many && player.lay_offs.length > 0 && html("p", { class: "showdown-note" }, layOffText(player.lay_offs)),
      player.reentered && reentryLine(player),
    );
  const [closer, ...others] = players.map(playerView);
  if (many) others.sort((a, b) => b.matches(".mine") - a.matches(".mine"));
  const view = html("ol", { class: many ? "showdown many" : "showdown", "data-seats": players.length }, closer, others);
  view.addEventListener("click", (event) => {
    const hand = event.target.closest(".showdown-hand");
    if (!hand) return;
    // In a replay, any other tap is a step.
    event.stopPropagation();
    toggleEnlarged(view);
    hand.parentElement.scrollIntoView({ block: "nearest" });
  });
  return view;
}

/** Enlarged, even eight hands are laid out as a few are, and scroll. */
export function toggleEnlarged(view) {
  const enlarged = view.classList.toggle("enlarged");
  view.classList.toggle("many", !enlarged && view.children.length > FEW);
}
