// What a rated game did to the ratings: mine, or for a spectator everyone's.
import { api } from "../lib/api.js";
import { html } from "../lib/dom.js";
import { gettext, signed } from "../lib/i18n.js";
import { byId } from "../table/page.js";

function change(who, { before, after }) {
  const gain = after - before;
  const step = html("b", { class: gain < 0 ? "down" : "up" }, signed(gain));
  return html("span", {}, `${who}: `, html("b", {}, after), " (", step, ")");
}

export async function showRatingChange({ id, players, you }) {
  const { results } = await api(`games/${id}/ratings/`).catch(() => ({ results: [] }));
  const rows = results.filter(({ seat }) => !you || seat === you.seat);
  const reasons = new Set(rows.filter(({ verdict }) => verdict !== "counted").map(({ detail }) => detail));
  const moved = rows.filter(({ verdict, before, after }) => verdict === "counted" || before !== after);
  byId("rating-change").replaceChildren(
    ...moved.map((row) => change(you ? gettext("Your rating") : players[row.seat].name, row)),
    ...[...reasons].map((reason) => html("span", { class: "hint" }, reason)),
  );
  byId("rating-change").hidden = rows.length === 0;
}
