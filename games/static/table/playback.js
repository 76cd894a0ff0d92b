// Walks the screen from what it shows to what the server has, one event at a time. The server
// answers with its bots' moves already made; this is where they get a pace that one can follow.
import { tempo } from "../cards/cards.js";
import { emit, on } from "./events.js";
import { animated } from "./motion.js";
import { sleep } from "./page.js";
import { advance, awaiting, isMine, sceneOf, stillPlaying, withMarks } from "./scene.js";
import { eventNumbered, server } from "./server.js";
import { holdShowdown } from "./showdown.js";
import { secondsLeft } from "./time.js";

const PACE_MS = { drew: 650, discarded: 450, closed: 900, dealt: 1000, reshuffled: 700 };
const THINKING_MS = 300;
// With more rivals than three, their round takes as long as this many turns at full pace.
const ROUND_TURNS = 2.5;
const HURRY = 0.35;
const HURRY_BEHIND = 10;
const SKIP_BEHIND = 60;
const HURRY_SECONDS = 20;

let scene = sceneOf(server.view);
let walking = false;
let rest = { since: 0, ms: 0 };

on("hand", (view) => (scene = sceneOf(view)));

/** What is on screen. Moves can be made only when it is the server's view. */
export function shown() {
  const current = scene.version === server.view.version && !server.pending;
  return withMarks(current ? scene : awaiting(scene, server.made), server.view);
}

function pace() {
  const behind = server.view.version - scene.version;
  // Without motion the moves come at once, but for someone who has asked for them slowly.
  const paced = animated() || (tempo() > 1 && !document.hidden);
  if (!paced || behind > SKIP_BEHIND) return 0;
  const myClockRuns = isMine(scene, server.view.turn) && secondsLeft(server.view) < HURRY_SECONDS;
  const rivals = scene.players.filter(({ out }) => !out).length - 1;
  if (myClockRuns) return HURRY * Math.min(1, tempo());
  if (behind > HURRY_BEHIND) return HURRY * tempo();
  return (rivals > 3 ? ROUND_TURNS / rivals : 1) * tempo();
}

/** The time that drawing took counts, so that an old phone waits no longer than a new one. */
async function pause({ since, ms }) {
  const left = since + ms * pace() - performance.now();
  if (left > 0) await sleep(left);
}

/** Each wait may end on another hand of a series, where this event does not belong. */
async function show(event, isCurrent) {
  const byMyHand = isMine(scene, event.seat) && !event.auto;
  const playing = stillPlaying(scene);
  if (!byMyHand) await pause(rest);
  if (!isCurrent()) return;
  if (event.type === "drew" && scene.players[event.seat].bot && pace() === tempo()) {
    scene = { ...scene, turn: event.seat, phase: "draw" };
    emit("scene");
    await pause({ since: performance.now(), ms: THINKING_MS });
  }
  rest = { since: performance.now(), ms: PACE_MS[event.type] ?? 0 };
  scene = advance(scene, event);
  emit("scene", event);
  emit("event", event);
  if (event.type !== "showdown" || document.hidden) return;
  const latest = event.hand_number === server.view.last_showdown.hand_number;
  if (playing || latest) await holdShowdown(event);
}

export async function catchUp() {
  if (walking) return emit("scene");
  walking = true;
  try {
    while (scene.version < server.view.version) {
      const { events } = server;
      const isCurrent = () => events === server.events;
      const event = await eventNumbered(scene.version + 1);
      if (!event) break;
      if (isCurrent()) await show(event, isCurrent);
    }
  } finally {
    walking = false;
    scene = sceneOf(server.view, scene);
    emit("scene");
    if (!server.pending) emit("view", server.view);
  }
}
