// What the table tells the player: aloud for a screen reader, and on screen when it is unusual.
import { cardName } from "../cards/cards.js";
import { html } from "../lib/dom.js";
import { format, gettext, listed } from "../lib/i18n.js";
import { shown } from "./playback.js";
import { on } from "./events.js";
import { animated } from "./motion.js";
import { byId } from "./page.js";
import { promptFor, waitingPrompt } from "./prompt.js";
import { isMine, myPhase, stillPlaying } from "./scene.js";
import { handNumber } from "./series.js";
import { server } from "./server.js";
import { eventsOfThisHand } from "./turns.js";
import { sentence, turnSentence } from "./wording.js";

const FLASH_MS = 6000;
const SLOW_MS = 2000;
// Events that the cards alone do not explain.
const UNUSUAL = ["timed_out", "resigned", "hand_void", "reshuffled"];
const LINES_KEPT = 12;

let promptedAt = null;
const timers = {};
let isOpening = false;
// What the player is waiting for, and whether that has taken long.
let wait = { text: "", isLong: false };

function announce(text) {
  const log = byId("announcer");
  if (text) log.append(html("p", {}, text));
  while (log.children.length > LINES_KEPT) log.firstChild.remove();
}

function flash(id, text, ms = FLASH_MS) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
  clearTimeout(timers[id]);
  // What a dialog covers is yet to be read.
  const expire = () => (document.querySelector("dialog[open]:not(.glance)") ? flash(id, text, ms) : byId(id).replaceChildren());
  timers[id] = setTimeout(expire, ms);
}

function noteWait() {
  const sending = server.pending ? gettext("The connection is slow. Sending your move…") : "";
  const text = isOpening ? gettext("The connection is slow. Opening the game…") : sending;
  if (text === wait.text) return;
  wait = { text, isLong: false };
  clearTimeout(timers.wait);
  timers.wait = setTimeout(() => {
    wait.isLong = true;
    showLink();
  }, SLOW_MS);
}

function showLink() {
  noteWait();
  const slow = wait.isLong ? wait.text : "";
  const lost = server.pending
    ? gettext("No connection. Your move will be sent as soon as it is back.")
    : gettext("No connection. Trying again…");
  const text = server.reachable ? slow : lost;
  if (byId("link-lost").textContent !== text) byId("link-lost").textContent = text;
}

/** A guest may have come here in one tap, past no form that says so. */
function sayThatItIsPublic(view) {
  const begins = view.hand_number === 1 && !eventsOfThisHand(view).some(({ seat }) => isMine(view, seat));
  if (view.private || !stillPlaying(view) || !begins) return;
  const text = gettext("This game is public: anyone can watch it.");
  announce(text);
  flash("news", text, 2 * FLASH_MS);
}

const holdsTwo = (code) => shown().you.hand.filter((card) => card === code).length > 1;

export function giveNotices() {
  if ("guest" in byId("news").dataset) sayThatItIsPublic(server.view);
  on("event", (event) => {
    announce(sentence(event, server.view));
    const drewTwin = event.type === "drew" && isMine(server.view, event.seat) && holdsTwo(event.card);
    if (drewTwin) announce(gettext("You now hold both copies."));
    if (event.hand) {
      announce(format(gettext("Your cards: %(cards)s."), { cards: listed(event.hand.map(cardName)) }));
    }
    if (UNUSUAL.includes(event.type)) flash("news", sentence(event, server.view));
  });
  on("hand", (view) => {
    promptedAt = null;
    announce(format(gettext("Hand %(number)s of %(hands)s"), { number: handNumber(view), hands: view.at_once }));
  });
  on("missed", (turns) => announce(turns.map((turn) => turnSentence(turn, server.view)).join(" ")));
  on("view", (view) => {
    if (promptedAt !== view.version) announce(myPhase(shown()) ? promptFor(shown()) : waitingPrompt(view));
    promptedAt = view.version;
  });
  on("hurry", () => announce(gettext("Your time is nearly up.")));
  on("nudge", (text) => {
    announce(text);
    if (animated()) byId("prompt").animate({ scale: [1, 1.08, 1] }, 300);
  });
  on("problem", (text) => flash("problem", text));
  on("news", showLink);
  on("opening", (busy) => {
    isOpening = busy;
    showLink();
  });
}
