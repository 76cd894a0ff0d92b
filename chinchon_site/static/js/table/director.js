// Walks the screen from what it shows to what the server has, one event at a time. The server
// answers with its bots' moves already made; this is where they get a pace that one can follow.
import { emit } from "./hub.js";
import { animated } from "./motion.js";
import { sleep } from "./page.js";
import { advance, awaiting, isMine, sceneOf, withMarks } from "./scene.js";
import { eventNumbered, server } from "./server.js";
import { holdShowdown } from "./showdown.js";
import { secondsLeft } from "./time.js";

const PACE_MS = { drew: 650, discarded: 550, closed: 900, dealt: 900, reshuffled: 700 };
const THINKING_MS = 350;
const HURRY_BEHIND = 10;
const SKIP_BEHIND = 60;
const HURRY_SECONDS = 20;

let scene = sceneOf(server.view);
let walking = false;

/** What is on screen. */
export const shown = () => withMarks(awaiting(scene, server.pending), server.view);

function pace() {
  const behind = server.view.version - scene.version;
  if (!animated() || behind > SKIP_BEHIND) return 0;
  const myClockRuns = isMine(scene, server.view.turn) && secondsLeft(server.view) < HURRY_SECONDS;
  return behind > HURRY_BEHIND || myClockRuns ? 0.35 : 1;
}

async function pause(ms) {
  if (pace()) await sleep(ms * pace());
}

async function show(event) {
  const byMyHand = isMine(scene, event.seat) && !event.auto;
  if (event.type === "drew" && scene.players[event.seat].bot) {
    scene = { ...scene, turn: event.seat, phase: "draw" };
    emit("scene");
    await pause(THINKING_MS);
  }
  scene = advance(scene, event);
  emit("scene", event);
  emit("event", event);
  if (event.type === "showdown" && !document.hidden) await holdShowdown(event);
  else if (!byMyHand || scene.version < server.view.version) await pause(PACE_MS[event.type] ?? 0);
}

export async function catchUp() {
  if (walking) return emit("scene");
  walking = true;
  try {
    while (scene.version < server.view.version) {
      const event = await eventNumbered(scene.version + 1);
      if (!event) break;
      await show(event);
    }
  } finally {
    walking = false;
    scene = sceneOf(server.view, scene);
    emit("scene");
    if (!server.pending) emit("view", server.view);
  }
}
