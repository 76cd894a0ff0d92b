// This browser's push subscription, checked on each visit: a browser may replace or lose it without
// a word, signing out ends it, and the site may have a new key. While all is well it asks nothing.
import { api } from "../lib/api.js";
import { gettext } from "../lib/i18n.js";
import { recall, remember } from "../lib/storage.js";

// Tells a subscription that was lost from one that was turned off.
const WANTED = "push-wanted";
const { siteKey, known } = document.querySelector("[data-site-key]").dataset;

const base64url = (buffer) =>
  btoa(String.fromCharCode(...new Uint8Array(buffer))).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");

const registration = () => navigator.serviceWorker?.getRegistration();

export const subscription = async () => (await registration())?.pushManager?.getSubscription();

export const register = (current) => api("push/subscriptions/", { method: "POST", body: current.toJSON() });

async function subscribe() {
  const { pushManager } = await navigator.serviceWorker.ready;
  const fresh = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: siteKey });
  remember(WANTED, true);
  return fresh;
}

/** Why this browser cannot turn push on, if it cannot. */
export function obstacle() {
  if (!("PushManager" in window && navigator.serviceWorker)) {
    return gettext("This browser cannot get notifications. On an iPhone, first add the site to your home screen and open it from there.");
  }
  if (Notification.permission !== "denied") return "";
  return gettext("Your browser blocks notifications from this site. Allow them in its settings, then reload.");
}

/** Call it from a tap. Gives the subscription, or null if the player does not allow it. */
export async function turnOn(worker) {
  if ((await Notification.requestPermission()) !== "granted") return null;
  await navigator.serviceWorker.register(worker);
  return subscribe();
}

export const problemText = (error) =>
  error instanceof DOMException ? gettext("Your browser could not turn notifications on. Try again later.") : error.message;

export async function unsubscribe() {
  remember(WANTED, null);
  await (await subscription())?.unsubscribe();
}

async function check() {
  if (!(await registration())?.pushManager || Notification.permission !== "granted") return;
  let current = await subscription();
  if (current) remember(WANTED, true);
  if (current && base64url(current.options.applicationServerKey) !== siteKey) {
    await current.unsubscribe();
    current = null;
  }
  if (!current && !recall(WANTED)) return;
  current ??= await subscribe();
  const { keys, endpoint } = current.toJSON();
  if (`${keys.p256dh.replaceAll("=", "")} ${endpoint}` !== known) await register(current);
}

export const checked = check().catch(() => {}); // The next visit tries again.
