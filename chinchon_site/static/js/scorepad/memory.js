// What this browser remembers: the pads that it has seen, and a hand that is half written.

const RECENT = "scorepad.recent";
const MOST_RECENT = 12;
const draftName = (pad) => `scorepad.draft.${pad.id}`;

// Storage can be full or forbidden. The pad itself is on the server, so the page goes on without.
function read(name) {
  try {
    return JSON.parse(localStorage.getItem(name));
  } catch {
    return null;
  }
}

function write(name, value) {
  try {
    if (value) localStorage.setItem(name, JSON.stringify(value));
    else localStorage.removeItem(name);
  } catch {
    // See above.
  }
}

export const recentPads = () => read(RECENT) ?? [];

const othersThan = (id) => recentPads().filter((other) => other.id !== id);

/** A key is kept even when the same pad is later opened by its watching link. */
export function rememberPad({ id, key, players, status, expires_at }) {
  const known = recentPads().find((other) => other.id === id);
  const scores = players.map(({ name, total }) => ({ name, total }));
  const pad = { id, key: key ?? known?.key, scores, status, expires_at };
  write(RECENT, [pad, ...othersThan(id)].slice(0, MOST_RECENT));
}

export function forgetPad(pad) {
  write(RECENT, othersThan(pad.id));
  write(draftName(pad), null);
}

export const savedDraft = (pad) => read(draftName(pad));
export const saveDraft = (pad, draft) => write(draftName(pad), draft);
