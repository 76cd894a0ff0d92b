// Keeps my result current as others finish: the rank, the averages and the text to share.
import { api } from "../lib/api.js";
import { format, gettext, signed, withMinus } from "../lib/i18n.js";

// Every reader hears of a result at once, so the larger the contest the longer each waits to ask.
const WAIT_MS_AN_ENTRANT = 100;
const LONGEST_WAIT_MS = 60000;
const RETRY_MS = 10000;

const byId = (id) => document.getElementById(id);
let timer = null;

function average(value) {
  const figure = { minimumFractionDigits: 1, maximumFractionDigits: 1, signDisplay: "exceptZero" };
  return value === null ? "–" : withMinus(value.toLocaleString(document.documentElement.lang, figure));
}

/** From the socket's message alone, so that what is shared is never behind what is shown. */
export function drawStanding({ margin, rank }, { margins, entrants }, isListed) {
  const scored = margins.reduce((sum, [, count]) => sum + count, 0);
  const total = margins.reduce((sum, [each, count]) => sum + each * count, 0);
  byId("my-rank").textContent = rank;
  byId("entrants").textContent = isListed ? entrants : entrants + 1;
  byId("average").textContent = average(scored ? total / scored : null);
  if (margin === null || !isListed) return;
  const [title, , ...rest] = byId("share").value.split("\n");
  const standing = gettext("%(margin)s · place %(rank)s of %(entrants)s");
  byId("share").value = [title, format(standing, { margin: signed(margin), rank, entrants }), ...rest].join("\n");
}

async function drawHands(contest) {
  const { par, hands } = await api(`contests/${contest}/result/`);
  // Par changes the colours, the squares and a column.
  if (par !== null && byId("par-awaited")) location.replace(`/contests/${contest}/${location.search}`);
  document.querySelectorAll("[data-average]").forEach((cell, hand) => {
    cell.textContent = average(hands[hand].field);
  });
}

/** Each hand's average hints at its cards, so the socket, which anyone may follow, lacks them. */
export function refreshHands(contest, { entrants }) {
  const refreshIn = (wait) => {
    timer ??= setTimeout(() => {
      timer = null;
      drawHands(contest).catch(({ status }) => (!status || status >= 429) && refreshIn(RETRY_MS));
    }, wait);
  };
  refreshIn(Math.random() * Math.min(entrants * WAIT_MS_AN_ENTRANT, LONGEST_WAIT_MS));
}
