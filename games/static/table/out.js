// For a player who is out while the game goes on: a new game.
import { byId } from "./page.js";
import { stillPlaying } from "./scene.js";

export function drawOut(scene) {
  byId("new-game").hidden = !scene.you || stillPlaying(scene);
}
