// The seed hashes that this browser saw while their seeds were still secret.
import { recall, remember } from "../lib/storage.js";

const KEY = "chinchon.seed-hashes";
const MOST_KEPT = 500;

const noted = () => new Map(recall(KEY, []));

export const notedHash = (game) => noted().get(game);

/** Only the first one counts: a hash that changed later is what the check is there to catch. */
function note({ game, seedHash }) {
  if (!notedHash(game)) remember(KEY, [...noted(), [game, seedHash]].slice(-MOST_KEPT));
}

for (const element of document.querySelectorAll("[data-seed-hash]")) note(element.dataset);
