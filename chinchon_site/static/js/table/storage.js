// What this browser keeps between visits. Storage may be full or forbidden; the table works on.

const unsaved = new Map();

export function recall(name, fallback) {
  if (unsaved.has(name)) return unsaved.get(name);
  try {
    return JSON.parse(localStorage.getItem(`table.${name}`)) ?? fallback;
  } catch {
    return fallback;
  }
}

export function remember(name, value) {
  try {
    localStorage.setItem(`table.${name}`, JSON.stringify(value));
  } catch {
    unsaved.set(name, value);
  }
}
