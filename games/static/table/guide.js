// The guided first hand: one note at a time about the real game, pointing at what it speaks of.
import { cardImage } from "../cards/cards.js";
import { html } from "../lib/dom.js";
import { format, gettext, withMinus } from "../lib/i18n.js";
import { recall, remember } from "../lib/storage.js";
import { emit, on } from "./events.js";
import { byId, redraw, tableId } from "./page.js";
import { closeOffer } from "./prompt.js";
import { myPhase, stillPlaying } from "./scene.js";
import { wasScored } from "./series.js";
import { closeWarning } from "./stakes.js";
import { points } from "./wording.js";

const KEPT = "table.guide";
const begun = recall(KEPT)?.game === tableId;
// Indexes into NOTES.
const read = new Set(begun ? recall(KEPT).read : []);
let guiding = begun || new URLSearchParams(location.search).get("guide") === "1";
let note = null;

const drawing = (scene) => myPhase(scene) === "draw";
const discarding = (scene) => myPhase(scene) === "discard";
const lesson = (text, more) => ({ when: () => true, text, button: gettext("Next"), ...more });

// The first unread note whose moment has come is shown. It is read by its button or by making a
// move. `always` notes come back.
const NOTES = [
  { when: (scene) => closeOffer(scene)?.warning, text: "%(warning)s", always: true },
  lesson(gettext("Join your cards into melds. A set is three or four of one number."), {
    example: ["5o", "5c", "5b"],
  }),
  lesson(gettext("A run is three or more in a row of one suit. After the 7 comes the 10, the jack."), {
    skip: ({ rules }) => rules.deck === 48,
    example: ["6e", "7e", "10e"],
  }),
  lesson(gettext("A run is three or more in a row of one suit."), {
    skip: ({ rules }) => rules.deck !== 48,
    example: ["6e", "7e", "8e"],
  }),
  lesson(gettext("Jokers are wild: one stands for any card in a meld. Left loose, it costs %(wild_value)s."), {
    skip: ({ rules }) => rules.wild !== "jokers",
    example: ["j1"],
  }),
  lesson(gettext("The ace of coins is wild: it stands for any card in a meld. Left loose, it costs %(wild_value)s."), {
    skip: ({ rules }) => rules.wild !== "as_de_oros",
    example: ["1o"],
  }),
  lesson(gettext("To close, meld all seven cards, or six with a spare worth %(close_max)s or less. You will be told when you can."), {
    skip: ({ rules }) => rules.close_loose_cards !== 1,
  }),
  lesson(gettext("To close, meld all seven cards. You will be told when you can."), {
    skip: ({ rules }) => rules.close_loose_cards !== 0,
  }),
  lesson(gettext("To close, leave at most %(close_loose_cards)s cards loose, worth %(close_max)s or less in all. You will be told when you can."), {
    skip: ({ rules }) => rules.close_loose_cards < 2,
  }),
  lesson(gettext("With two decks, every card has a twin. A set may hold both, but a run cannot."), {
    skip: ({ rules }) => rules.decks !== 2,
    example: ["5c", "5c", "5o"],
  }),
  lesson(gettext("Whoever starts a hand gets eight cards, and discards without drawing."), {
    skip: ({ rules }) => rules.starter_cards !== 8,
  }),
  lesson(gettext("Get your total down to %(win_at)s, and you win at once."), {
    skip: ({ rules }) => !rules.win_at,
  }),
  lesson(gettext("You play %(at_once)s hands at once, a turn in each. Tap one above to look at it."), {
    skip: ({ series }) => !series,
  }),
  {
    when: ({ series }) => series?.hands.some(wasScored),
    text: gettext("That was a hand! Loose cards add to your total, and when all have ended the lowest total wins."),
    button: gettext("Play on"),
    last: true,
  },
  {
    when: (scene) => scene.last_showdown,
    text: gettext("That was a hand! Loose cards add to your total, and over %(limit)s you are out. The last one in wins."),
    skip: ({ rules }) => rules.hands,
    button: gettext("Play on"),
    last: true,
  },
  {
    when: (scene) => scene.last_showdown,
    text: gettext("That was a hand! Loose cards add to your total, and after hand %(hands)s the lowest total wins."),
    button: gettext("Play on"),
    last: true,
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

const keep = () => remember(KEPT, { game: tableId, read: [...read] });

function markRead(shown) {
  read.add(NOTES.indexOf(shown));
  keep();
}

function stop() {
  guiding = false;
  remember(KEPT, null);
  const address = new URL(location.href);
  address.searchParams.delete("guide");
  history.replaceState(history.state, "", address);
  emit("scene");
}

export function drawGuide(scene) {
  const active = guiding && stillPlaying(scene);
  if (active && !scene.settled && note?.version === scene.version) return;
  const moved = note?.myMove && note.version !== scene.version;
  if (active && moved && !note.shown.always && !note.shown.last) markRead(note.shown);
  const shown = active && NOTES.find((one, index) => !read.has(index) && !one.skip?.(scene) && one.when(scene));
  note = shown ? { shown, version: scene.version, myMove: myPhase(scene) } : null;
  byId("guide").hidden = !shown;
  byId("felt").classList.toggle("guided", Boolean(shown));
  for (const element of document.querySelectorAll(".pointed-at")) {
    if (element.id !== shown?.target) element.classList.remove("pointed-at");
  }
  if (!shown) return;
  byId(shown.target)?.classList.add("pointed-at");
  const warning = closeWarning(closeOffer(scene), scene);
  const { rules, at_once } = scene;
  const text = format(shown.text, { ...rules, at_once, clean: points(rules.clean_close), win_at: withMinus(rules.win_at), warning });
  redraw(byId("guide-text"), text, () => [
    shown.example && html("span", { class: "turn-cards" }, shown.example.map(cardImage)),
    text,
  ]);
  byId("guide-next").hidden = !shown.button;
  byId("guide-next").textContent = shown.button ?? "";
}

on("hand", () => (note = null));
if (guiding) keep();
byId("guide-stop").addEventListener("click", stop);
byId("guide-next").addEventListener("click", () => {
  if (note.shown.last) return stop();
  markRead(note.shown);
  emit("scene");
});
