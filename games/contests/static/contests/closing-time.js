// Warns at the table that the contest is about to close, which ends the game.
import { html } from "../lib/dom.js";
import { format, gettext } from "../lib/i18n.js";
import { every } from "../lib/lifetime.js";
import { byId } from "../table/page.js";
import { secondsLeft } from "../table/time.js";

const WARNING_MINUTES = 45;

const { closesAt, clockTime } = document.querySelector("[data-closes-at]").dataset;
const warning = html("p", { id: "closing-time", class: "stakes" });

function draw() {
  const minutes = Math.ceil(secondsLeft({ deadline: closesAt }) / 60);
  const text = format(gettext("Finish by %(time)s: %(minutes)s min left."), { time: clockTime, minutes });
  warning.textContent = minutes <= WARNING_MINUTES ? text : "";
}

byId("stakes").before(warning);
draw();
every(1000, draw);
