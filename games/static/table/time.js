// The server's time, whatever this device's clock says.
import { opening } from "./page.js";

// The Date header counts whole seconds, so a smaller difference says nothing.
const TOLERANCE_MS = 2500;

// The page's time is that of its arrival. On a slow link, its scripts run seconds later.
const arrival =
  Number(document.body.dataset.arrival) || performance.getEntriesByType("navigation")[0]?.responseStart || performance.now();

let origin = Date.now() - performance.now();
let offset = Date.parse(opening.now) - (origin + arrival);

async function synchronize() {
  const response = await fetch("/healthz", { cache: "no-store" }).catch(() => null);
  const measured = Date.parse(response?.headers.get("Date")) + 500 - Date.now();
  if (Math.abs(measured - offset) > TOLERANCE_MS) offset = measured;
}

function now() {
  // The two clocks part when the device sleeps or its time is set; only the server knows which.
  const current = Date.now() - performance.now();
  if (Math.abs(current - origin) > TOLERANCE_MS && navigator.onLine) {
    origin = current;
    synchronize();
  }
  return Date.now() + offset;
}

export const hasPassed = (moment) => Date.parse(moment) < now();

export const secondsLeft = ({ deadline }) =>
  deadline ? Math.max(0, (Date.parse(deadline) - now()) / 1000) : Infinity;
