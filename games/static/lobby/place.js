// Changing a page under its reader without losing their place.

const AFTER_A_TOUCH_MS = 700;
let touchedAt = -Infinity;
addEventListener("pointerdown", () => (touchedAt = performance.now()));

export const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));

/** No row moves from under a finger. */
export async function untouched() {
  while (performance.now() - touchedAt < AFTER_A_TOUCH_MS) await pause(100);
}

/** What had the focus or was unfolded in `part` is so again after the `change`, by its id. */
export function keepingPlace(part, change) {
  const focused = part.contains(document.activeElement) && document.activeElement.id;
  const unfolded = [...part.querySelectorAll("details[open]")].map(({ id }) => id);
  change();
  for (const id of unfolded) document.getElementById(id)?.setAttribute("open", "");
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}
