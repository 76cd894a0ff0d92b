// What this browser remembers: the pads that it has seen, and a hand that is half written.
import { recall, remember } from "../lib/storage.js";

const RECENT = "scorepad.recent";
const MOST_RECENT = 12;
const draftName = (pad) => `scorepad.draft.${pad.id}`;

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
  remember(draftName(pad), null);
}

export const savedDraft = (pad) => recall(draftName(pad));
export const saveDraft = (pad, draft) => remember(draftName(pad), draft);
