// The table's page: draws every part from the scene, and starts the rest.
import { signal } from "../lib/lifetime.js";
import { tick } from "./clock.js";
import { leadFocus, listenToPlayer, selectedCard } from "./controls.js";
import { catchUp, shown } from "./playback.js";
import { putDownDropped } from "./drag.js";
import { drawEnding } from "./ending.js";
import { drawGuide } from "./guide.js";
import { drawHand } from "./hand.js";
import { changeHands } from "./hands.js";
import { on } from "./events.js";
import { celebrate } from "./moments.js";
import { moving } from "./motion.js";
import { offerNextGame } from "./next-game.js";
import { giveNotices } from "./messages.js";
import { drawOrders } from "./orders.js";
import { drawOut } from "./out.js";
import { byId, opening } from "./page.js";
import { drawPanel, resumeComfort } from "./panel.js";
import { drawPiles } from "./piles.js";
import { drawPrompt } from "./prompt.js";
import { watchLooks } from "./recap.js";
import { offerBlocks } from "./rivals.js";
import { myPhase } from "./scene.js";
import { drawSeats } from "./seats.js";
import { connect, resumeMove } from "./server.js";
import { makeSounds } from "./sound.js";
import { drawStakes } from "./stakes.js";
import { drawStrip } from "./strip.js";

const PARTS = [
  drawSeats, drawPiles, drawHand, drawPrompt, drawStakes, drawOrders, drawOut, drawEnding, drawPanel, drawGuide,
  drawStrip,
];
const SQUEEZES = ["tight", "tighter"];

/** Where the table is taller than the screen, the rivals' cards give way, and then the size of mine. */
function makeRoom() {
  const felt = byId("felt");
  felt.classList.remove(...SQUEEZES);
  for (const name of SQUEEZES) felt.classList.toggle(name, felt.scrollHeight > felt.clientHeight);
}

function draw(event) {
  const scene = shown();
  const { id, status, version, settled } = scene;
  moving(() => {
    Object.assign(byId("felt").dataset, { game: id, status, version, settled, step: myPhase(scene) ?? "" });
    putDownDropped();
    for (const part of PARTS) part(scene, selectedCard(scene));
    tick();
    makeRoom();
  }, event);
  leadFocus(scene);
}

on("scene", draw);
on("news", catchUp);
on("clock-resized", makeRoom);
// The hint's button and "Next game" come by themselves.
new ResizeObserver(makeRoom).observe(document.querySelector(".say"));
addEventListener("resize", makeRoom, { signal });
listenToPlayer();
giveNotices();
makeSounds();
offerNextGame();
offerBlocks();
watchLooks();
celebrate();
changeHands();
draw(opening.view.you?.seen === 0 ? { type: "dealt" } : undefined);
catchUp();
connect();
resumeMove();
resumeComfort();
// The chat is asked for only now, so that it takes none of a slow connection from the cards.
import(document.querySelector("[name=after-the-cards]").content).then((bundle) => bundle.default());
