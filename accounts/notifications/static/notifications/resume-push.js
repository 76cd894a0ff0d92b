// Signing out ends a browser's pushes. If it had them on, signing in brings them back.
import { api } from "../lib/api.js";

async function resume() {
  const registration = await navigator.serviceWorker?.getRegistration();
  const subscription = await registration?.pushManager?.getSubscription();
  if (subscription) await api("push/subscriptions/", { method: "POST", body: subscription.toJSON() });
}

resume().catch(() => {});
