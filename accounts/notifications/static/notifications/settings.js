// The settings page: this browser's push subscription, and its own time zone as a suggestion.
import { api } from "../lib/api.js";
import { format, gettext } from "../lib/i18n.js";
import { checked, obstacle, problemText, register, subscription, turnOn, unsubscribe } from "./push.js";

const panel = document.querySelector("[data-worker]");
const status = panel.querySelector("[data-push-status]");
const buttons = panel.querySelectorAll("[data-push]");
let device = null;

function show(text, ...offered) {
  status.textContent = text;
  for (const button of buttons) button.hidden = !offered.includes(button.dataset.push);
  buttons[0].parentElement.hidden = offered.length === 0;
}

async function look() {
  if (obstacle()) return show(obstacle());
  await checked;
  const current = await subscription();
  if (!current) return show(gettext("Hear that it is your turn even when the site is closed."), "on");
  device = await register(current);
  show(gettext("Notifications are on for this device."), "test", "off");
}

const actions = {
  async on() {
    await turnOn(panel.dataset.worker);
    await look();
  },
  async off() {
    await unsubscribe();
    await api(`push/subscriptions/${device.id}/`, { method: "DELETE" }).finally(look);
  },
  async test() {
    await api(`push/subscriptions/${device.id}/test/`, { method: "POST" });
    status.textContent = gettext("A test is on its way. It should arrive in a few seconds.");
  },
};

async function attempt(action) {
  for (const button of buttons) button.disabled = true;
  try {
    await action();
  } catch (error) {
    status.textContent = problemText(error);
  } finally {
    for (const button of buttons) button.disabled = false;
  }
}

function offerOwnZone() {
  const select = document.querySelector("[name=time_zone]");
  const button = document.querySelector("[data-own-zone]");
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  button.hidden = select.value === zone || ![...select.options].some(({ value }) => value === zone);
  button.textContent = format(gettext("Use this device's: %(zone)s"), { zone: zone.replaceAll("_", " ") });
  button.onclick = () => {
    select.value = zone;
    button.hidden = true;
    select.focus();
  };
}

function showFieldsThatApply() {
  const ticked = (selector) => document.querySelector(`${selector}:checked`) !== null;
  const digestHour = document.querySelector('[data-field="digest_hour"]'); // None if the site sends no mail.
  if (digestHour) digestHour.hidden = !ticked('[value="digest"]');
  for (const quiet of document.querySelectorAll('[data-field^="quiet_"], [data-field="urgent_breaks_quiet"]')) {
    quiet.hidden = !ticked('[name="quiet"]');
  }
}

panel.closest("form").addEventListener("change", showFieldsThatApply);
showFieldsThatApply();
for (const button of buttons) button.onclick = () => attempt(actions[button.dataset.push]);
attempt(look);
offerOwnZone();
