// A finished review at a glance: luck against play, and the costliest choices.
import { goTo, handNumber, position } from "../history/replay.js";
import { cardImage } from "../cards/cards.js";
import { html, svg } from "../lib/dom.js";
import { format, gettext, ngettext, signed } from "../lib/i18n.js";

// Keeps a point or two from filling a bar.
const LEAST_SCALE = 20;

export function aboutPoints(cost) {
  const count = Math.round(cost);
  return format(ngettext("cost about %(count)s point", "cost about %(count)s points", count), { count });
}

function showMove(number) {
  goTo(number);
  document.getElementById("player").scrollIntoView({ block: "start" });
}

function barsView({ deal_luck, draw_luck, cost }) {
  const bars = [
    [gettext("Luck in the deals"), deal_luck],
    [gettext("Luck in the draws"), draw_luck],
    [gettext("Your choices"), -cost],
  ];
  const scale = Math.max(LEAST_SCALE, ...bars.map(([, points]) => Math.abs(points)));
  const barView = ([label, points]) => {
    const width = (50 * Math.abs(points)) / scale;
    const bar = { class: points < 0 ? "loss" : "gain", x: `${points < 0 ? 50 - width : 50}%`, width: `${width}%` };
    return html(
      "li",
      {},
      label,
      svg("svg", { "aria-hidden": "true" }, svg("rect", { ...bar, y: 3, height: 14, rx: 2 }), svg("line", { x1: "50%", x2: "50%", y2: 20 })),
      html("strong", {}, signed(Math.round(points))),
    );
  };
  return html("ul", { class: "review-bars" }, bars.map(barView));
}

function precisionView(summary) {
  return html("p", {}, format(gettext("Precision: %(precision)s out of 100. The easy bot scores 50, and the medium one 70."), summary));
}

function mistakeView({ number, hand_number, played, best, cost, reason }) {
  const open = (event) => {
    event.preventDefault();
    showMove(number);
  };
  return html(
    "li",
    {},
    html(
      "a",
      { href: `?move=${number}`, onclick: open },
      cardImage(played.card ?? reason.card),
      html(
        "span",
        {},
        html("small", { class: "muted" }, format(gettext("Hand %(number)s"), { number: handNumber({ hand_number }) }), ` · ${aboutPoints(cost)}`),
        html("span", {}, gettext("Your move:"), ` ${played.text}`),
        html("strong", {}, gettext("Better:"), ` ${best.text}`),
      ),
    ),
  );
}

function mistakesView({ costliest }, decisions) {
  if (!costliest.length) return [html("p", {}, gettext("The hard bot finds no mistake in your game."))];
  const flagged = [...decisions.values()].filter((one) => one.flagged).map((one) => one.number);
  const showNext = () => showMove(flagged.find((number) => number > position()) ?? flagged[0]);
  return [
    html("h3", {}, gettext("Your costliest choices")),
    html("ol", { class: "review-mistakes" }, costliest.map((number) => mistakeView(decisions.get(number)))),
    html("button", { type: "button", class: "button", onclick: showNext }, gettext("Go to my next mistake")),
  ];
}

export function summaryView(summary, decisions) {
  const verdict = html("p", {}, html("strong", {}, summary.text));
  if (!summary.decisions) return [verdict];
  return [
    verdict,
    ...(summary.precision === null ? [] : [precisionView(summary)]),
    barsView(summary),
    html(
      "p",
      { class: "hint" },
      format(gettext("Best moves: %(best)s of %(decisions)s. Mistakes: %(flagged)s."), summary),
      " ",
      gettext("The figures are estimates of points gained or lost against your opponents."),
    ),
    ...mistakesView(summary, decisions),
  ];
}
