// What happened, in sentences: for the screen reader, the list of moves and the recap.
import { cardName } from "../cards/cards.js";
import { format, gettext, listed, ngettext, pgettext, withMinus } from "../lib/i18n.js";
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

function mine({ type, source, forfeit }) {
  return {
    drew:
      source === "stock"
        ? gettext("You draw %(card)s from the stock.")
        : gettext("You take %(card)s from the discard pile."),
    discarded: gettext("You discard %(card)s."),
    closed: gettext("You close."),
    resigned: gettext("You resign."),
    timed_out: forfeit
      ? gettext("Your time ran out, and you are out of the game.")
      : gettext("Your time ran out."),
  }[type];
}

function theirs({ type, source, forfeit }) {
  return {
    drew:
      source === "stock"
        ? gettext("%(name)s draws from the stock.")
        : gettext("%(name)s takes %(card)s from the discard pile."),
    discarded: gettext("%(name)s discards %(card)s."),
    closed: gettext("%(name)s closes."),
    resigned: gettext("%(name)s resigns."),
    timed_out: forfeit
      ? gettext("%(name)s ran out of time and is out of the game.")
      : gettext("%(name)s ran out of time."),
    dealt: gettext("Hand %(hand)s is dealt."),
    reshuffled: gettext("The discards are shuffled into a new stock."),
    hand_void: gettext("Nobody closed in time: the hand is void and nobody scores."),
  }[type];
}

/** Undefined for an event that needs no words. */
export function sentence(event, view) {
  if (event.type === "showdown") {
    const score = (player) => `${view.players[player.seat].name}: ${points(player.points)}.`;
    return event.chinchon ? gettext("Chinchón!") : event.players.map(score).join(" ");
  }
  const text = view.you && isMine(view, event.seat) ? mine(event) : theirs(event);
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
  const text = {
    chinchon: gettext("A chinchón wins the game at once."),
    limit: gettext("The game ended on going over %(limit)s points."),
    win_at: gettext("A total of %(win_at)s or lower wins at once."),
    hands: gettext("The last hand has been played: the lowest total wins."),
    left: gettext("Nobody else is left at the table."),
    stalled: gettext("Three hands in a row were void: the lowest total wins."),
    max_hands: gettext("The game reached the most hands allowed: the lowest total wins."),
    no_people: gettext("Only bots were left: they are placed by their totals."),
    abandoned: gettext("Everyone stopped playing, so nobody wins."),
    contest_closed: gettext("The contest closed before this game was over."),
    idle: gettext("Nobody moved for a long time, so nobody wins."),
    organiser: gettext("The organiser has stopped this game. See its result in the tournament."),
    operator: gettext("The site cancelled this game, so nobody wins."),
  }[reason];
  return text ? format(text, { ...rules, win_at: withMinus(rules.win_at) }) : "";
}
