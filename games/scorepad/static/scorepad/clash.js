// The step that is shown when the hand being written has reached the pad meanwhile, with other points.
import { html } from "../lib/dom.js";
import { format, gettext, withMinus } from "../lib/i18n.js";
import { shortName } from "../lib/names.js";

/** `mine` is `{points, closer, chinchon, left}`, with points by seat. */
export function clashStep(pad, hand, mine) {
  function cell(seat, points, left, { chinchon, closer }) {
    if (left) return html("td", {}, gettext("Leaves"));
    if (chinchon && closer === seat) return html("td", {}, gettext("Chinchón"));
    return html("td", {}, points === null ? "" : withMinus(points));
  }
  const row = ({ seat, points, left }) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, shortName(pad.players[seat].name)),
      cell(seat, points, left, hand),
      cell(seat, mine.points[seat], mine.left.includes(seat), mine),
    );
  const heads = [gettext("On the pad"), gettext("Yours")].map((text) => html("th", { scope: "col" }, text));
  const told = format(gettext("Hand %(number)s has been written meanwhile, with other points."), hand);
  return [
    html("p", { class: "notice", role: "alert", tabindex: -1 }, told),
    html(
      "table",
      { class: "data pad-clash" },
      html("thead", {}, html("tr", {}, html("td"), heads)),
      html("tbody", {}, hand.scores.map(row)),
    ),
  ];
}
