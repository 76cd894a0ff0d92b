// A double tap does its thing once, and only that. This is no module, so that it runs before
// anything on the page can be tapped.
(() => {
  const ECHO_MS = 500;
  const ECHO_PX = 30;
  // A form whose answer seems lost can be sent again after this.
  const RETRY_MS = 8000;
  const STORED = "chinchon.last-tap";

  const timeOf = (event) => Date.now() - (performance.now() - event.timeStamp);
  const openDialogs = () => [...document.querySelectorAll("dialog[open]")].map(({ id }) => id).join();
  const sent = new Set();
  // `dialogs` are those that were open, or null once the tap has sent a form or left its page.
  let tap = null;
  let echo = false;

  /** A second tap is not meant for whatever the first has put under the finger. */
  function isEcho(event) {
    if (!tap || tap.dialogs === openDialogs()) return false;
    const near = Math.hypot(event.clientX - tap.x, event.clientY - tap.y) < ECHO_PX;
    return near && Math.abs(timeOf(event) - tap.at) < ECHO_MS;
  }

  function watchTaps(event) {
    // A key's click has no place.
    if (event.type === "click" && !event.detail) return;
    if (event.type === "pointerdown") echo = isEcho(event);
    if (echo) {
      event.preventDefault();
      event.stopImmediatePropagation();
      echo = event.type !== "click";
    } else if (event.type === "click") {
      tap = { x: event.clientX, y: event.clientY, at: timeOf(event), dialogs: openDialogs() };
    }
  }

  function spendTap() {
    if (tap) tap.dialogs = null;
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

  for (const type of ["pointerdown", "mousedown", "pointerup", "click"]) addEventListener(type, watchTaps, true);
  addEventListener("submit", spendTap, true);
  addEventListener("submit", sendOnce);
  try {
    const storage = sessionStorage;
    tap = JSON.parse(storage.getItem(STORED));
    addEventListener("pagehide", () => {
      spendTap();
      storage.setItem(STORED, JSON.stringify(tap));
    });
  } catch {
    // Where storage is forbidden, a tap is forgotten with its page.
  }
})();
