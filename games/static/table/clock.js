// The time left in this turn, on the seat whose turn it is.
import { format, gettext } from "../lib/i18n.js";
import { every } from "../lib/lifetime.js";
import { emit } from "./events.js";
import { isMine } from "./scene.js";
import { server } from "./server.js";
import { secondsLeft } from "./time.js";

const LOW_SHARE = 0.25;
const WARNING_SECONDS = 10;

let warnedOf = null;

/** Not with Intl, whose first use holds back the first card on a slow phone. */
function spell(time) {
  const seconds = Math.ceil(time);
  const minutes = Math.floor(seconds / 60);
  const hours = Math.floor(minutes / 60);
  if (hours >= 72) return format(gettext("%(days)s days"), { days: Math.floor(hours / 24) });
  if (hours >= 2) return format(gettext("%(hours)s hr"), { hours });
  if (hours >= 1) return `${minutes} min`;
  return `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
}

/** Fills every `data-clock` element, whose value is a seat. */
export function tick() {
  const { view } = server;
  const left = secondsLeft(view);
  for (const clock of document.querySelectorAll("[data-clock]")) {
    clock.hidden = left === Infinity || clock.dataset.clock !== String(view.turn);
    if (clock.hidden) continue;
    const [before, now] = [clock.textContent, spell(left)];
    if (before !== now) clock.textContent = now;
    if (before.length !== now.length) emit("clock-resized");
    clock.classList.toggle("low", left < view.turn_seconds * LOW_SHARE);
  }
  const soon = left < Math.min(WARNING_SECONDS, view.turn_seconds / 2);
  if (soon && isMine(view, view.turn) && warnedOf !== view.deadline) {
    warnedOf = view.deadline;
    emit("hurry");
  }
}

every(250, () => document.hidden || tick());
