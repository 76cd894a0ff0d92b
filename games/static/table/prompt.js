// The line that says what to do now, and the buttons that end a turn.
import { cardImage } from "../cards/cards.js";
import { format, gettext } from "../lib/i18n.js";
import { byId, redraw } from "./page.js";
import { isMine, myPhase, stillPlaying } from "./scene.js";
import { handNumber, hasLeft, waitsForMe } from "./series.js";
import { server } from "./server.js";
import { closeWarning, isGrave, reachesWinAt } from "./stakes.js";
import { turnBegins } from "./turns.js";
import { codeOf } from "./twins.js";
import { points, theCard } from "./wording.js";

export const legal = (scene, type, id) =>
  scene.legal_moves?.find((move) => move.type === type && move.card === codeOf(id));

const winsByChinchon = (close, { rules }) => close.chinchon && rules.chinchon === "win";
const winsGame = (close, scene) =>
  winsByChinchon(close, scene) || reachesWinAt(scene.players[scene.you.seat], close.points, scene);

/** The close on the selected card, or else the best one. */
export function closeOffer(scene, selected) {
  const closes = scene.legal_moves?.filter(({ type }) => type === "close") ?? [];
  const best = closes.sort((a, b) => winsGame(b, scene) - winsGame(a, scene) || a.points - b.points)[0];
  return legal(scene, "close", selected) ?? best;
}

/** In a series the cards change by themselves after a discard, so it says which hand this is. */
function drawingPrompt(scene) {
  if (!scene.series) return gettext("Your turn: draw from either pile.");
  const place = { number: handNumber(scene), hands: scene.series.games.length };
  return format(gettext("Hand %(number)s of %(hands)s: draw a card."), place);
}

function discardPrompt(scene, selected) {
  if (selected && !legal(scene, "discard", selected)) {
    return gettext("In this game you cannot throw back the card you took.");
  }
  const close = closeOffer(scene, selected);
  if (!close && selected) return gettext("Discard it, or choose another.");
  if (!close) return turnBegins(scene) ? gettext("You start with eight: discard one.") : gettext("Choose a card to discard.");
  if (winsByChinchon(close, scene)) return gettext("Chinchón! Close and you win the game.");
  if (winsGame(close, scene)) return gettext("Close and you win the game!");
  const offer = format(gettext("You can close and score %(points)s."), { points: points(close.points) });
  return closeWarning(close, scene) ?? offer;
}

/** In a series, once no hand waits for me. */
export function waitingPrompt(scene) {
  const done = scene.series && scene.you && !hasLeft(scene) && !scene.series.hands.some((hand) => waitsForMe(scene, hand));
  return done ? gettext("Done! No hand is waiting for you.") : undefined;
}

export function promptFor(scene, selected) {
  if (scene.status !== "playing") return "";
  if (server.pending) return gettext("Sending your move…");
  if (myPhase(scene) === "draw") return drawingPrompt(scene);
  if (myPhase(scene) === "discard") return discardPrompt(scene, selected);
  if (isMine(scene, scene.turn)) return "";
  const playing = format(gettext("%(name)s is playing."), scene.players[scene.turn]);
  if (!scene.you || stillPlaying(scene)) return waitingPrompt(scene) ?? playing;
  return `${gettext("You are out.")} ${playing}`;
}

function drawButton(id, card, text, label) {
  const button = byId(id);
  button.setAttribute("aria-label", label ?? text);
  redraw(button, [card, text], () => [card && cardImage(card), text]);
}

export function drawPrompt(scene, selected) {
  const discarding = myPhase(scene) === "discard";
  const close = closeOffer(scene, selected);
  const thrown = legal(scene, "discard", selected)?.card;
  byId("prompt").textContent = promptFor(scene, selected);
  byId("prompt").classList.toggle("mine", Boolean(myPhase(scene)));
  byId("prompt").classList.toggle("sending", Boolean(server.pending));
  byId("prompt").classList.toggle("warns", Boolean(close?.warning));
  byId("throw").hidden = !discarding;
  byId("throw").disabled = !thrown;
  const label = thrown ? format(gettext("Discard %(card)s"), { card: theCard(thrown) }) : null;
  drawButton("throw", thrown, gettext("Discard"), label);
  byId("close").hidden = !close;
  if (!close) return;
  byId("close").classList.toggle("gold", !close.warning);
  byId("close").classList.toggle("danger", isGrave(close));
  const text = winsByChinchon(close, scene)
    ? gettext("Close: chinchón!")
    : format(gettext("Close: %(points)s"), { points: points(close.points).replace(" ", "\u00a0") });
  const spoken = format(gettext("%(close)s, putting down %(card)s"), { close: text, card: theCard(close.card) });
  drawButton("close", close.card, text, spoken);
}
