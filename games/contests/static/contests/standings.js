// A contest's standings. The socket brings the leaders and every margin's count, which give any rank.
import { api } from "../lib/api.js";
import { html } from "../lib/dom.js";
import { gettext, signed } from "../lib/i18n.js";
import { player } from "../lib/players.js";
import { follow } from "../lib/socket.js";
import { drawStanding, refreshHands } from "./result.js";

const RELOAD_WITHIN_MS = 20000;
const NO_MARGIN = -10000;

const byId = (id) => document.getElementById(id);
const opening = JSON.parse(byId("standings-opening").textContent);
const rows = new Map();
let summary = opening.summary;
let next = `contests/${opening.id}/standings/?${new URLSearchParams(opening.query)}`;

const keep = (found) => found.forEach((row) => rows.set(row.game, row));

function rankOf({ margin }) {
  const better = summary.margins.filter(([other]) => margin === null || other > margin);
  return better.reduce((rank, [, count]) => rank + count, 1);
}

function addressOf({ game }) {
  if (opening.compares && game !== opening.mine) return `/contests/${opening.id}/compare/?game=${game}`;
  return opening.replays && `/games/${game}/replay/`;
}

function line(row, index, shown) {
  const href = addressOf(row);
  const isMine = row.game === opening.mine;
  const rank = isMine && !opening.isListed ? "–" : row.rank;
  const followsAGap = row.rank > index + 1 && row.rank > (shown[index - 1]?.rank ?? 0) + 1;
  return html(
    "li",
    { class: [isMine && "mine", followsAGap && "after-gap"].filter(Boolean).join(" "), "data-game": row.game },
    html(
      href ? "a" : "div",
      { href },
      html("span", { class: rank === 1 && row.margin !== null ? "badge gold" : "badge" }, rank),
      player({ ...row, name: row.name ?? gettext("Anonymous") }),
      row.bot === "hard" && html("span", { class: "badge" }, gettext("Par")),
      html("strong", { class: "margin" }, row.margin === null ? "–" : signed(row.margin)),
    ),
  );
}

function draw() {
  const list = byId("standings");
  const focused = document.activeElement.closest("[data-game]")?.dataset.game;
  const kept = [...rows.values()].filter(({ game }) => game === opening.mine || !summary.removed.includes(game));
  const shown = kept.map((row) => ({ ...row, rank: rankOf(row) }));
  list.replaceChildren(...shown.sort((a, b) => (b.margin ?? NO_MARGIN) - (a.margin ?? NO_MARGIN)).map(line));
  list.hidden = !shown.length;
  list.querySelector(`[data-game="${focused}"] a`)?.focus();
  byId("more-standings").hidden = !next || kept.length >= summary.entrants + (opening.isListed ? 0 : 1);
  const mine = shown.find(({ game }) => game === opening.mine);
  if (mine) drawStanding(mine, summary, opening.isListed);
}

byId("more-standings").addEventListener("click", async ({ currentTarget: button }) => {
  button.disabled = true;
  // Offline nothing changes, and the button can be tapped again.
  const page = await api(next).catch(() => ({ results: [], next }));
  button.disabled = false;
  next = page.next;
  keep(page.results);
  draw();
});

keep([...summary.leaders, ...opening.rows]);
draw();
if (summary.status === "open") {
  follow(`contests/${opening.id}/`, {
    after: summary.number,
    query: opening.query,
    onMessage(message) {
      // At closing time every reader hears this at once, so they come back spread out.
      if (message.status === "closed") setTimeout(() => location.reload(), Math.random() * RELOAD_WITHIN_MS);
      if (opening.isListed && message.removed.includes(opening.mine)) location.reload();
      summary = message;
      keep(summary.leaders);
      draw();
      if (opening.mine) refreshHands(opening.id, summary);
    },
  });
}
