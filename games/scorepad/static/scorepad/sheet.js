// Draws a pad of the API. Every total and verdict in it comes from the server.
import { html } from "../lib/dom.js";
import { format, gettext, listed, signed, withMinus } from "../lib/i18n.js";
import { shortName } from "../lib/names.js";

const MOST_COLUMNS = 4;
const isTurned = ({ players }) => players.length > MOST_COLUMNS;

export const handTitle = (number) => format(gettext("Hand %(number)s"), { number });

const mark = (text, kind = "") => html("span", { class: `pad-mark ${kind}` }, text);

function scoreCell(hand, { seat, points, playing, left, total, out, reentered, reached }) {
  if (left) return html("td", {}, mark(gettext("Leaves"), "bad"));
  const closed = hand.closer === seat && (hand.chinchon ? gettext("Chinchón!") : gettext("Closed"));
  if (total === null) {
    if (playing && points === null) return html("td", {}, mark(gettext("Missing"), "bad"));
    const unused = html("span", { class: "visually-hidden" }, gettext("not counted"));
    return html("td", {}, points !== null && [html("s", {}, signed(points)), " ", unused]);
  }
  return html(
    "td",
    { class: "counted" },
    points !== null && html("span", { class: "pad-points" }, signed(points)),
    " ",
    html("strong", {}, reentered && [html("s", { class: "pad-over" }, reached), " "], withMinus(total)),
    closed && mark(closed),
    reentered && mark(gettext("Re-enters"), "good"),
    out && mark(gettext("Out"), "bad"),
  );
}

function handRow(pad, hand, onOpen) {
  const label = pad.key ? gettext("Correct hand %(number)s") : gettext("See hand %(number)s");
  const opens = pad.key || hand.showdown;
  const button = { class: "button", id: `open-${hand.id}`, "aria-label": format(label, hand) };
  return html(
    "tr",
    { class: opens && "opens", onclick: () => opens && onOpen(hand) },
    html("th", { scope: "row" }, opens ? html("button", button, hand.number) : hand.number),
    hand.scores.map((score) => scoreCell(hand, score)),
  );
}

function playerHead(pad, { seat, name, total, out }) {
  const wins = pad.winners.includes(seat);
  let badge = html("span", { class: "badge blank" }, "\u00a0");
  if (wins) badge = html("span", { class: "badge gold" }, gettext("Wins"));
  else if (out) badge = html("span", { class: "badge" }, gettext("Out"));
  else if (pad.dealer === seat) badge = html("span", { class: "badge gold" }, gettext("Deals"));
  return html(
    "th",
    { scope: "col", class: out && !wins && "out" },
    shortName(name),
    html("strong", { class: "pad-total" }, withMinus(total)),
    badge,
  );
}

function footnote(pad) {
  if (pad.hands.some(({ status }) => status === "after_the_end")) {
    return gettext("The game ends before the hands struck out. They are kept, and count again if you correct that.");
  }
  const unused = ({ points, total }) => points !== null && total === null;
  if (pad.hands.some(({ scores }) => scores.some(unused))) {
    return gettext("Points struck out are kept, but do not count as things stand.");
  }
  if (!pad.hands.length) return gettext("No hands yet. Deal the cards!");
  return pad.key && gettext("Tap a hand to correct it.");
}

export function sheetView(pad, onOpen) {
  const corner = html("span", { class: "visually-hidden" }, gettext("Hand number"));
  const heads = pad.players.map((player) => playerHead(pad, player));
  const turned = isTurned(pad);
  const table = html(
    "table",
    { class: turned ? "pad-sheet turned" : "pad-sheet" },
    html("thead", {}, html("tr", {}, html("th", { scope: "col" }, corner), heads)),
    html("tbody", turned ? { tabindex: 0 } : {}, pad.hands.map((hand) => handRow(pad, hand, onOpen))),
  );
  table.style.setProperty("--seats", Math.min(pad.players.length, MOST_COLUMNS));
  return [table, html("p", { class: "hint pad-footnote" }, footnote(pad))];
}

export const notTakenText = ({ not_taken }) =>
  ({
    ruled: gettext("The tournament does not count this pad: it has another result for this table. Speak to the organiser."),
    too_late: gettext("The tournament keeps the earlier result: this change came too late. The organiser has been told."),
  })[not_taken] ?? "";

/** What happens next, or how it ended. */
export function standingText(pad) {
  const name = (seat) => pad.players[seat].name;
  const number = pad.hand_number;
  if (pad.status === "finished") {
    const text = pad.winners.length > 1 ? gettext("%(names)s share the win!") : gettext("%(names)s wins the game!");
    return format(text, { names: listed(pad.winners.map(name)) });
  }
  if (pad.status === "incomplete") {
    const { scores } = pad.hands.find(({ status }) => status === "incomplete");
    const lacking = scores.filter(({ playing, left, points }) => playing && !left && points === null);
    const names = listed(lacking.map(({ seat }) => name(seat)));
    return format(gettext("Hand %(number)s now needs points for %(names)s."), { number, names });
  }
  const parts = { dealer: name(pad.dealer), starter: name(pad.starter) };
  return format(gettext("%(dealer)s deals, %(starter)s starts."), parts);
}
