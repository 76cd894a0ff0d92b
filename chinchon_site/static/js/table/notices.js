// What the table tells the player: aloud for a screen reader, and on screen when something is wrong.
import { cardName } from "../lib/cards.js";
import { html } from "../lib/dom.js";
import { format, gettext } from "../lib/i18n.js";
import { shown } from "./director.js";
import { on } from "./hub.js";
import { animated } from "./motion.js";
import { byId } from "./page.js";
import { promptFor } from "./prompt.js";
import { isMine, myPhase } from "./scene.js";
import { server } from "./server.js";
import { listed, sentence } from "./words.js";

const PROBLEM_MS = 6000;
const LINES_KEPT = 12;

let promptedAt = null;
let problemTimer;

function announce(text) {
  const log = byId("announcer");
  if (text) log.append(html("p", {}, text));
  while (log.children.length > LINES_KEPT) log.firstChild.remove();
}

function showProblem(text) {
  byId("problem").textContent = text;
  clearTimeout(problemTimer);
  problemTimer = setTimeout(() => (byId("problem").textContent = ""), PROBLEM_MS);
}

function showLink() {
  const lost = server.pending
    ? gettext("No connection. Your move will be sent as soon as it is back.")
    : gettext("No connection. Trying again…");
  const text = server.reachable ? "" : lost;
  if (byId("link-lost").textContent !== text) byId("link-lost").textContent = text;
}

export function giveNotices() {
  on("event", (event) => {
    announce(sentence(event, server.view));
    if (event.hand) {
      announce(format(gettext("Your cards: %(cards)s."), { cards: listed(event.hand.map(cardName)) }));
    }
    if (event.type === "timed_out" && isMine(server.view, event.seat)) {
      showProblem(sentence(event, server.view));
    }
  });
  on("view", ({ version }) => {
    if (myPhase(shown()) && promptedAt !== version) announce(promptFor(shown()));
    promptedAt = version;
  });
  on("hurry", () => announce(gettext("Your time is nearly up.")));
  on("nudge", () => animated() && byId("prompt").animate({ scale: [1, 1.08, 1] }, 300));
  on("problem", showProblem);
  on("news", showLink);
}
