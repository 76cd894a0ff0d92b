// "Check the deals": fetches the record, redoes its shuffles and says what it found.
import { api } from "../lib/api.js";
import { cardImage } from "../cards/cards.js";
import { html } from "../lib/dom.js";
import { format, gettext, ngettext } from "../lib/i18n.js";
import { myNonces } from "../lobby/nonces.js";
import { notedHash } from "./hashes.js";
import { redeal } from "./redeal.js";
import { seedHash } from "./shuffle.js";

const page = document.getElementById("deals");
const verdict = document.getElementById("verdict");
const passed = (text) => ({ state: "passed", text });
const failed = (text) => ({ state: "failed", text });
const unknown = (text) => ({ state: "unknown", text });

function aboutTheHash(record, hash) {
  const { series } = record;
  const seen = notedHash(series ? `${series.id}/${series.hand_number}` : record.id);
  if (hash !== record.seed_hash) return [failed(gettext("The seed does not match the published fingerprint."))];
  const matches = passed(gettext("The seed matches the published fingerprint."));
  if (!seen) return [matches, unknown(gettext("This browser did not see the fingerprint before the game ended. If you noted it, compare it with the one below."))];
  if (seen !== hash) return [failed(gettext("The fingerprint is not the one that this browser saw before the game ended."))];
  return [matches, passed(gettext("It is the fingerprint that this browser saw before the game ended."))];
}

function aboutTheCards({ wrong, whole, deals, shuffles }) {
  if (wrong) {
    const text = gettext("In hand %(hand)s, the cards of move %(move)s are not those that the seed gives.");
    return failed(format(text, { hand: deals.length, move: wrong.number }));
  }
  if (!whole) return failed(gettext("The record is incomplete: it does not have every move up to the end of the game."));
  const text = ngettext(
    "%(count)s shuffle done again: every card dealt and drawn is the one that the seed gives.",
    "%(count)s shuffles done again: every card dealt and drawn is the one that the seed gives.",
    shuffles,
  );
  return passed(format(text, { count: shuffles }));
}

function aboutMyNonce({ nonces }) {
  if (page.dataset.seat === "") return [];
  const mine = nonces[page.dataset.seat];
  if (myNonces().includes(mine)) return [passed(gettext("The random number that this browser gave when you sat down went into every shuffle."))];
  if (!mine) return [unknown(gettext("The record has no random number from your seat."))];
  return [unknown(gettext("Your seat's random number is not one that this browser remembers giving. If you sat down from another device, check there."))];
}

const dealView = (hands, index, { players, series }) =>
  html(
    "section",
    { class: "stack tight" },
    html("h3", {}, format(gettext("Hand %(number)s"), { number: series?.hand_number ?? index + 1 })),
    hands.map(
      (cards, seat) =>
        cards.length > 0 && html("div", {}, players[seat].name, html("div", { class: "redealt-hand" }, cards.map(cardImage))),
    ),
  );

async function check() {
  if (!crypto.subtle) throw new Error(gettext("Browsers can only do this check over HTTPS. Save the record and check it on your computer."));
  const record = await api(`games/${page.dataset.game}/record/`);
  const redone = await redeal(record);
  const findings = [...aboutTheHash(record, await seedHash(record.seed)), aboutTheCards(redone), ...aboutMyNonce(record)];
  const sound = findings.every(({ state }) => state !== "failed");
  page.dataset.verdict = sound ? "passed" : "failed";
  verdict.textContent = sound ? gettext("The deals check out") : gettext("The deals do not check out");
  document.getElementById("findings").append(...findings.map(({ state, text }) => html("li", { class: state }, text)));
  const details = document.getElementById("redealt");
  const showDeals = () => details.lastElementChild.append(...redone.deals.map((hands, index) => dealView(hands, index, record)));
  details.addEventListener("toggle", showDeals, { once: true });
  details.hidden = false;
}

check().catch((problem) => {
  verdict.textContent = gettext("The check could not be done");
  document.getElementById("findings").append(html("li", { class: "unknown" }, problem.message));
});
