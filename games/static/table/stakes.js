// What the player stands to lose: by a close, by the clock or by a rival's low total.
import { format, gettext, withMinus } from "../lib/i18n.js";
import { on } from "./events.js";
import { byId } from "./page.js";
import { isMine, myPhase } from "./scene.js";
import { wholeGame } from "./series.js";
import { send, server } from "./server.js";

const sheet = byId("close-sheet");
let asked = null;

/** Undefined for a close that puts nothing at risk. */
export function closeWarning(close, scene) {
  if (!close?.warning) return undefined;
  const { players, you } = wholeGame(scene);
  const text = {
    loses: gettext("If you close you lose the game, with %(total)s points."),
    out: gettext("Closing puts you over, on %(total)s: you lose unless all end higher."),
    reenters: gettext("Closing puts you over, on %(total)s: you re-enter only if two others stay in."),
    behind: gettext("Last hand: closing leaves you on %(total)s, and you lose if anyone ends lower."),
  }[close.warning];
  return format(text, { total: withMinus(players[you.seat].total + close.points) });
}

export const reachesWinAt = ({ total }, points, { rules }) =>
  Number.isInteger(rules.win_at) && total + points <= rules.win_at;

/** Of the rivals whom one close with all seven would take to `win_at`, it names the lowest. */
function rivalAboutToWin(scene) {
  const [rival] = scene.players
    .filter((player) => !player.out && !isMine(scene, player.seat) && reachesWinAt(player, scene.rules.clean_close, scene))
    .sort((a, b) => a.total - b.total);
  return rival && format(gettext("%(name)s wins by closing with all seven."), rival);
}

export const isGrave = (close) => ["loses", "out"].includes(close.warning);

/** Asks first, if the close would probably be the player's last move. */
export function sendClose(close, scene) {
  if (!isGrave(close)) return send(close);
  asked = { close, version: scene.version };
  byId("close-warning").textContent = closeWarning(close, scene);
  sheet.showModal();
}

export function drawStakes(scene) {
  const late = {
    forfeit: scene.series
      ? gettext("If your time runs out here, you lose the whole game.")
      : gettext("If your time runs out, you lose the game."),
    cancel: gettext("If your time runs out, the game is cancelled."),
  };
  const text = (myPhase(scene) && (late[scene.you.next_timeout] ?? rivalAboutToWin(scene))) || "";
  if (byId("stakes").textContent !== text) byId("stakes").textContent = text;
}

byId("close-confirm").addEventListener("click", () => asked.version === server.view.version && send(asked.close));
on("event", () => sheet.open && sheet.close());
