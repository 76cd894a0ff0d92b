// How the table's modules, and any other module on the page, hear of the game.
//
//   view       the API's view, each time that the screen has caught up with it
//   event      an event, as it is shown on the table
//   hand       the view of another hand of the series, as it takes the screen
//   hint       a message of the socket that is no event
//   link       true when the socket comes up, false when it is lost
//
// The table's own modules also use these:
//
//   news       something in `server` has changed
//   move       a move that I have just made
//   scene      draw again; with the event that caused it, if any
//   problem    a text to show, when a request was refused
//   missed     the turns since my last look at a hand of a series, when the seats show them all
//   nudge      a text to repeat, when a tap could do nothing
//   opening    whether another game is on its way to the screen
//   leaving    that game is about to take the place of this one
//   hurry      my time is nearly up
//   clock-resized   a clock has gained or lost a digit, which may change its seat's height
//   sound-chosen    I have turned the sound on or off
//   showdown-read   I have put away a series' showdown that was new to me
import { onEnd } from "../lib/lifetime.js";

const listeners = new Map();
const latest = new Map();
const REPEATED = ["view", "link"];

onEnd(() => listeners.clear());

/** A listener to `view` or `link` also hears the latest one at once. */
export function on(name, listener) {
  listeners.set(name, [...(listeners.get(name) ?? []), listener]);
  if (latest.has(name)) listener(latest.get(name));
}

export function emit(name, value) {
  if (REPEATED.includes(name)) latest.set(name, value);
  for (const listener of listeners.get(name) ?? []) {
    try {
      listener(value);
    } catch (error) {
      // A listener that fails must not stop the game.
      setTimeout(() => {
        throw error;
      });
    }
  }
}
