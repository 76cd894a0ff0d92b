// The guided first hand: one note at a time about the real game, pointing at what it speaks of.
import { cardImage } from "../cards/cards.js";
import { html } from "../lib/dom.js";
import { format, gettext } from "../lib/i18n.js";
import { emit } from "./events.js";
import { byId, redraw } from "./page.js";
import { closeOffer } from "./prompt.js";
import { myPhase, stillPlaying } from "./scene.js";
import { points } from "./wording.js";

const address = new URL(location.href);
const read = new Set();
let guiding = address.searchParams.get("guide") === "1";
let note = null;

const drawing = (scene) => myPhase(scene) === "draw";
const discarding = (scene) => myPhase(scene) === "discard";

// The first unread note whose moment has come is shown. It is read by its button or by making a
// move. `always` notes come back.
const NOTES = [
  {
    when: (scene) => scene.last_showdown,
    text: gettext("That was a hand! Loose cards add to your total, and over %(limit)s you are out. The last one in wins."),
    button: gettext("Play on"),
    last: true,
  },
  {
    when: () => true,
    text: gettext("Join your cards into melds. A set is three or four of one number."),
    example: ["5o", "5c", "5b"],
    button: gettext("Next"),
  },
  {
    when: () => true,
    text: gettext("A run is three or more in a row of one suit. After the 7 comes the 10, the jack."),
    skip: ({ rules }) => rules.deck === 48,
    example: ["6e", "7e", "10e"],
    button: gettext("Next"),
  },
  {
    when: closeOffer,
    text: gettext("You can close! That ends the hand, and the others score their loose cards."),
    target: "close",
    always: true,
  },
  {
    when: drawing,
    text: gettext("Each turn, draw one card. Tap the face-up card if it suits you; if not, the stock."),
    target: "piles",
  },
  {
    when: discarding,
    text: gettext("Now throw one away: tap a card that matches nothing, then Discard."),
    target: "hand",
  },
  {
    when: (scene) => myPhase(scene) && scene.you.melds.length > 0,
    text: gettext("You have a meld: its cards share a coloured band and cost you no points."),
    target: "hand",
  },
  {
    when: discarding,
    text: gettext("Cards in no meld are loose, and count against you. Throw the high ones first."),
    target: "loose",
  },
  {
    when: drawing,
    text: gettext("To close, meld all seven cards, or six with a spare worth %(close_max)s or less. You will be told when you can."),
    skip: ({ rules }) => rules.close_loose_cards !== 1,
  },
  {
    when: drawing,
    text: gettext("Closing with all seven melded scores %(clean)s. A run of seven is a chinchón, and wins the game."),
    skip: ({ rules }) => rules.chinchon !== "win",
  },
  {
    when: drawing,
    text: gettext("Draw. Take the face-up card only if it helps you to a meld."),
    always: true,
  },
  {
    when: discarding,
    text: gettext("Discard. Keep pairs, and neighbours of one suit: they are one card from a meld."),
    always: true,
  },
  { when: () => true, text: gettext("Watch what the others take and throw."), always: true },
];

function stop() {
  guiding = false;
  address.searchParams.delete("guide");
  history.replaceState(null, "", address);
  emit("scene");
}

export function drawGuide(scene) {
  const active = guiding && stillPlaying(scene);
  if (active && !scene.settled && note?.version === scene.version) return;
  const moved = note?.myMove && note.version !== scene.version;
  if (moved && !note.shown.always && !note.shown.last) read.add(note.shown);
  const shown = active && NOTES.find((one) => !read.has(one) && !one.skip?.(scene) && one.when(scene));
  note = shown ? { shown, version: scene.version, myMove: myPhase(scene) } : null;
  byId("guide").hidden = !shown;
  for (const element of document.querySelectorAll(".pointed-at")) {
    if (element.id !== shown?.target) element.classList.remove("pointed-at");
  }
  if (!shown) return;
  byId(shown.target)?.classList.add("pointed-at");
  redraw(byId("guide-text"), shown.text, () => [
    shown.example && html("span", { class: "turn-cards" }, shown.example.map(cardImage)),
    format(shown.text, { ...scene.rules, clean: points(scene.rules.clean_close) }),
  ]);
  byId("guide-next").hidden = !shown.button;
  byId("guide-next").textContent = shown.button ?? "";
}

byId("guide-stop").addEventListener("click", stop);
byId("guide-next").addEventListener("click", () => {
  if (note.shown.last) return stop();
  read.add(note.shown);
  emit("scene");
});
