// "Shall we let you know?": push in one tap, or what this browser needs first.
import { api } from "../lib/api.js";
import { gettext } from "../lib/i18n.js";
import { checked, obstacle, problemText, register, subscription, turnOn } from "./push.js";

const choices = document.querySelector("[data-reach]");
const button = choices.querySelector("[data-reach-push]");
const status = choices.querySelector("[data-reach-status]");

function say(text) {
  status.hidden = !text;
  status.textContent = text;
}

function succeed() {
  button.hidden = true;
  say(gettext("Notifications are on for this device."));
  for (const warning of document.querySelectorAll("[data-unreachable]")) warning.hidden = true;
  dispatchEvent(new Event("reachable"));
}

function offer() {
  // Only Apple's phones and tablets have `standalone`, and there push needs it to be true.
  const needsHomeScreen = navigator.standalone === false && !("PushManager" in window);
  choices.querySelector("[data-reach-iphone]").hidden = !needsHomeScreen;
  button.hidden = Boolean(obstacle());
  say(needsHomeScreen ? "" : obstacle());
}

button.addEventListener("click", async () => {
  button.disabled = true;
  try {
    const current = await turnOn(choices.dataset.reach);
    if (!current) return offer();
    await register(current);
    await api("notifications/settings/", { method: "PATCH", body: { push: true } });
    succeed();
  } catch (error) {
    say(problemText(error));
  } finally {
    button.disabled = false;
  }
});

/** Each visit renews a subscription that had ended, which may be after this page was made. */
async function look() {
  await checked;
  const works = !obstacle() && (await subscription()) && (await api("notifications/settings/")).push;
  if (works) succeed();
  return Boolean(works);
}

offer();
export const pushWorks = look().catch(() => false);
