// A double tap does its thing once, and only that. This is no module, so that it runs before
// anything on the page can be tapped.
(() => {
  const ECHO_MS = 500;
  const ECHO_PX = 44;
  // How often, and for how long, the spot of a tap is watched for what takes its place.
  const LOOK_MS = 50;
  const WATCH_MS = 15000;
  // A form whose answer seems lost can be sent again after this.
  const RETRY_MS = 8000;
  const STORED = "chinchon.last-tap";
  const CONTROLS = "a, button, input, select, textarea, label, summary, dialog";

  const controlOf = (element) => element?.closest(CONTROLS) ?? null;
  const sent = new Set();
  // The last tap: its spot and time, the control that it `hit`, the one `there` now, and `deafUntil`.
  let tap = null;
  let press = null;
  let echo = false;
  let replacedAt = -Infinity;

  const touchOf = ({ clientX: x, clientY: y, timeStamp, target }) =>
    ({ x, y, at: Date.now() - (performance.now() - timeStamp), hit: controlOf(target) });
  const forget = () => (tap = null);

  /** Whoever had to wait for an answer is likelier to be tapping again, so a late one is deaf for longer. */
  function deafen() {
    if (tap) tap.deafUntil = Date.now() + ECHO_MS + Math.min(Date.now() - tap.at, ECHO_MS);
  }

  function look() {
    if (!tap || Date.now() - tap.at > WATCH_MS) return forget();
    const there = controlOf(document.elementFromPoint(tap.x, tap.y));
    if (there !== tap.there) deafen();
    tap.there = there;
  }

  function watch() {
    const watched = tap;
    const timer = setInterval(() => (tap === watched ? look() : clearInterval(timer)), LOOK_MS);
  }

  /** A second tap is not meant for whatever has just taken the place of the first one's control. */
  function isEcho({ x, y, at, hit }) {
    look();
    if (at < replacedAt + ECHO_MS && !hit?.closest("nav")) return true;
    if (!tap || Math.hypot(x - tap.x, y - tap.y) > ECHO_PX) return false;
    const repeats = hit === tap.hit && hit?.closest("[data-once]") && at < tap.at + ECHO_MS;
    return repeats || at < tap.deafUntil;
  }

  function swallowEcho(event) {
    // A key's click has no place.
    if (!echo || (event.type === "click" && !event.detail)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  function notePress(event) {
    press = touchOf(event);
    echo = isEcho(press);
  }

  function noteRelease(event) {
    // The spot may have changed while the finger was down.
    echo ||= Boolean(press) && isEcho(press);
    if (echo) return;
    tap = touchOf(event);
    tap.there = controlOf(document.elementFromPoint(tap.x, tap.y));
    watch();
  }

  function sendOnce(event) {
    const { target: form, submitter } = event;
    if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
    if (sent.has(form)) return event.preventDefault();
    sent.add(form);
    submitter?.setAttribute("aria-busy", "true");
    const release = () => {
      sent.delete(form);
      submitter?.removeAttribute("aria-busy");
    };
    setTimeout(release, RETRY_MS);
    // The Back button restores a page as it was left.
    addEventListener("pagehide", release, { once: true });
  }

  addEventListener("pointerdown", notePress, true);
  addEventListener("pointerup", noteRelease, true);
  for (const type of ["pointerdown", "mousedown", "click"]) addEventListener(type, swallowEcho, true);
  // Whoever scrolls or types has moved on from their tap.
  for (const type of ["pointercancel", "wheel", "keydown"]) addEventListener(type, forget, { capture: true, passive: true });
  // A page that swaps its content in place says so: any tap on its way was meant for the old one.
  addEventListener("contentreplaced", () => (replacedAt = Date.now()));
  addEventListener("submit", deafen, true);
  addEventListener("submit", sendOnce);
  try {
    const storage = sessionStorage;
    tap = JSON.parse(storage.getItem(STORED));
    if (tap) watch();
    addEventListener("pagehide", () => storage.setItem(STORED, JSON.stringify(tap, ["x", "y", "at"])));
  } catch {
    // Where storage is forbidden, a tap is forgotten with its page.
  }
})();
