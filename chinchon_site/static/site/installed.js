// An installed site has no browser around it to explain a lost connection, so our worker does.
import { signal } from "../lib/lifetime.js";

const register = () => navigator.serviceWorker?.register("/service-worker.js").catch(() => {}); // The next page tries again.

if (matchMedia("(display-mode: standalone)").matches) register();
addEventListener("appinstalled", register, { signal });
