// What this browser keeps between visits. Where storage is full or forbidden, it lasts for the page.

const unsaved = new Map();

export function recall(name, fallback = null) {
  try {
    return (unsaved.has(name) ? unsaved.get(name) : JSON.parse(localStorage.getItem(name))) ?? fallback;
  } catch {
    return fallback;
  }
}

/** With null, it forgets. */
export function remember(name, value) {
  try {
    if (value === null) localStorage.removeItem(name);
    else localStorage.setItem(name, JSON.stringify(value));
    unsaved.delete(name);
  } catch {
    unsaved.set(name, value);
  }
}
