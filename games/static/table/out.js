// For a player who is out while the game goes on: a new game, and with only bots left, its end.
import { isSkipping, skipToTheEnd } from "./playback.js";
import { byId } from "./page.js";
import { stillPlaying } from "./scene.js";
import { server } from "./server.js";

export function drawOut(scene) {
  const out = Boolean(scene.you) && !stillPlaying(scene);
  byId("new-game").hidden = !out;
  byId("skip").hidden = !out || !server.view.you.place || isSkipping();
}

byId("skip").addEventListener("click", skipToTheEnd);
