// The time left in this turn, on the seat whose turn it is.
import { format, gettext } from "../lib/i18n.js";
import { emit } from "./hub.js";
import { isMine } from "./scene.js";
import { server } from "./server.js";
import { secondsLeft } from "./time.js";

const LOW_SHARE = 0.25;
const WARNING_SECONDS = 10;

let warnedOf = null;

function spell(time) {
  const seconds = Math.ceil(time);
  const [days, hours] = [Math.floor(seconds / 86400), Math.floor(seconds / 3600) % 24];
  const minutes = Math.floor(seconds / 60) % 60;
  if (days) return format(gettext("%(days)s d %(hours)s h"), { days, hours });
  if (hours) return format(gettext("%(hours)s h %(minutes)s min"), { hours, minutes });
  return `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
}

/** Fills every `data-clock` element, whose value is a seat. */
export function tick() {
  const { view } = server;
  const left = secondsLeft(view);
  for (const clock of document.querySelectorAll("[data-clock]")) {
    clock.hidden = left === Infinity || clock.dataset.clock !== String(view.turn);
    if (clock.hidden) continue;
    if (clock.textContent !== spell(left)) clock.textContent = spell(left);
    clock.classList.toggle("low", left < view.turn_seconds * LOW_SHARE);
  }
  const soon = left < Math.min(WARNING_SECONDS, view.turn_seconds / 2);
  if (soon && isMine(view, view.turn) && warnedOf !== view.deadline) {
    warnedOf = view.deadline;
    emit("hurry");
  }
}

setInterval(() => document.hidden || tick(), 250);
