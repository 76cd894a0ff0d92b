// What this browser remembers: the pads that it has seen, and a hand that is half written.
import { recall, remember } from "../lib/storage.js";

const RECENT = "scorepad.recent";
const MOST_RECENT = 12;
const draftName = (pad, correcting) => `scorepad.${correcting ? "correction" : "draft"}.${pad.id}`;

export const recentPads = () => recall(RECENT, []);

const othersThan = (id) => recentPads().filter((other) => other.id !== id);

/** A key is kept even when the same pad is later opened by its watching link. */
export function rememberPad({ id, key, players, status, expires_at }) {
  const known = recentPads().find((other) => other.id === id);
  const scores = players.map(({ name, total }) => ({ name, total }));
  const pad = { id, key: key ?? known?.key, scores, status, expires_at };
  remember(RECENT, [pad, ...othersThan(id)].slice(0, MOST_RECENT));
}

export function forgetPad(pad) {
  remember(RECENT, othersThan(pad.id));
  for (const correcting of [false, true]) saveDraft(pad, correcting, null);
}

// The next hand and a correction are kept apart, so that opening one never loses the other.
export const savedDraft = (pad, correcting) => recall(draftName(pad, correcting));
export const saveDraft = (pad, correcting, draft) => remember(draftName(pad, correcting), draft);
