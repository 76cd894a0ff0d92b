// The seed hashes that this browser saw while their seeds were still secret.

const KEY = "chinchon.seed-hashes";
const MOST_KEPT = 500;

function noted() {
  try {
    return new Map(JSON.parse(localStorage.getItem(KEY)));
  } catch {
    return new Map();
  }
}

export const notedHash = (game) => noted().get(game);

/** Only the first one counts: a hash that changed later is what the check is there to catch. */
function note({ game, seedHash }) {
  if (notedHash(game)) return;
  try {
    localStorage.setItem(KEY, JSON.stringify([...noted(), [game, seedHash]].slice(-MOST_KEPT)));
  } catch {
    // Without storage, the check will say that it has no hash to compare.
  }
}

for (const element of document.querySelectorAll("[data-seed-hash]")) note(element.dataset);
