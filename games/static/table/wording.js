// What happened, in sentences: for the screen reader, the list of moves and the recap.
import { cardName } from "../cards/cards.js";
import { format, gettext, listed, ngettext, pgettext, sentences, withMinus } from "../lib/i18n.js";
import { isMine } from "./scene.js";

/** A card's name with its article. In Spanish only the sota is feminine. */
export function theCard(code) {
  const text = code.startsWith("10")
    ? pgettext("a jack", "the %(card)s")
    : pgettext("any card but a jack", "the %(card)s");
  return format(text, { card: cardName(code) });
}

export const points = (count) =>
  format(ngettext("%(count)s point", "%(count)s points", Math.abs(count)), {
    count: withMinus(count),
  });

function template({ type, source, forfeit, seat }, view) {
  const texts = view.you && isMine(view, seat) ? sentences.mine : sentences.theirs;
  if (type === "dealt" && view.series) return texts.dealt_at_once;
  if (source === "discard") return texts.took;
  return forfeit ? texts.forfeited : texts[type];
}

/** Undefined for an event that needs no words. */
export function sentence(event, view) {
  if (event.type === "showdown") {
    const score = (player) => `${view.players[player.seat].name}: ${points(player.points)}.`;
    return event.chinchon ? gettext("Chinchón!") : event.players.map(score).join(" ");
  }
  const text = template(event, view);
  const parts = {
    name: view.players[event.seat]?.name,
    card: event.card && theCard(event.card),
    hand: event.hand_number,
  };
  return text && format(text, parts);
}

/** A draw and what followed it, naming another player only once. */
export function turnSentence([first, second], view) {
  const opening = sentence(first, view);
  if (!second) return opening;
  if (isMine(view, second.seat)) return `${opening} ${sentence(second, view)}`;
  const text = second.type === "closed" ? gettext("%(draw)s and closes.") : gettext("%(draw)s and discards %(card)s.");
  return format(text, { draw: opening.slice(0, -1), card: second.card && theCard(second.card) });
}

export function outcome({ status, winners, players, you }) {
  if (status === "cancelled") return gettext("Game cancelled");
  if (winners.includes(you?.seat)) {
    return winners.length > 1 ? gettext("You share the win!") : gettext("You win!");
  }
  const names = listed(winners.map((seat) => players[seat].name));
  return format(ngettext("%(names)s wins", "%(names)s win", winners.length), { names });
}

export function whyItEnded(reason, { rules }) {
  const text = sentences.reasons[reason];
  return text ? format(text, { ...rules, win_at: withMinus(rules.win_at) }) : "";
}
