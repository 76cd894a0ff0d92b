// Optional sounds, made on the spot: a card's swish, and a few notes.
import { onEnd } from "../lib/lifetime.js";
import { on } from "./events.js";
import { isMine } from "./scene.js";
import { server } from "./server.js";
import { turnBegins } from "./turns.js";

const NOTE_SECONDS = 0.13;
const TUNES = {
  turn: [660, 880],
  hurry: [880, 880, 880],
  closed: [523, 659, 784],
  finished: [523, 659, 784, 1047],
};
const SWISH_HERTZ = { drew: 2600, discarded: 1200, dealt: 1900, reshuffled: 1900 };

let audio = null;
onEnd(() => audio?.close());

/** A browser lets a page make sound only once it has been touched. */
function ready() {
  if (document.documentElement.dataset.sound !== "true" || navigator.userActivation?.hasBeenActive === false) return false;
  audio ??= new AudioContext();
  audio.resume();
  return true;
}

function fading(volume, start, seconds) {
  const gain = new GainNode(audio);
  gain.gain.setValueAtTime(volume, start).exponentialRampToValueAtTime(0.001, start + seconds);
  gain.connect(audio.destination);
  return gain;
}

function playTune(notes) {
  if (!notes || !ready()) return;
  for (const [index, frequency] of notes.entries()) {
    const start = audio.currentTime + index * NOTE_SECONDS;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    tone.connect(fading(0.15, start, 3 * NOTE_SECONDS));
    tone.start(start);
    tone.stop(start + 3 * NOTE_SECONDS);
  }
}

function swish(frequency) {
  if (!frequency || !ready()) return;
  const buffer = audio.createBuffer(1, audio.sampleRate * NOTE_SECONDS, audio.sampleRate);
  buffer.copyToChannel(Float32Array.from({ length: buffer.length }, () => Math.random() * 2 - 1), 0);
  const noise = new AudioBufferSourceNode(audio, { buffer });
  noise
    .connect(new BiquadFilterNode(audio, { type: "bandpass", frequency }))
    .connect(fading(0.5, audio.currentTime, NOTE_SECONDS));
  noise.start();
}

export function makeSounds() {
  let chimedAt = null;
  on("sound-chosen", () => playTune(TUNES.turn));
  on("event", ({ type }) => {
    swish(SWISH_HERTZ[type]);
    if (type !== "finished" || server.view.series?.status !== "playing") playTune(TUNES[type]);
  });
  on("view", (view) => {
    const myTurn = isMine(view, view.turn) && turnBegins(view);
    if (myTurn && chimedAt !== view.version) playTune(TUNES.turn);
    chimedAt = view.version;
  });
  on("hurry", () => playTune(TUNES.hurry));
}
