// Follows the work on my review of a game, or on my precision, by the game's socket.
import { BEYOND_EVERY_NUMBER, follow } from "../lib/socket.js";

// A call may fail and a message may be lost, so after this long a silence it looks anyway.
const RETRY_MS = 10000;

/** Calls `load` whenever there may be news, until it resolves to false. */
export function followProgress(gameId, load) {
  let working = Promise.resolve(true);
  let retry;

  async function loadOnce() {
    clearTimeout(retry);
    const hasMore = await load().catch(() => true);
    if (hasMore) retry = setTimeout(look, RETRY_MS);
    else socket.stop();
    return hasMore;
  }

  // One call at a time, so that an older answer never replaces a newer one.
  function look() {
    working = working.then((still) => still && loadOnce());
  }

  const socket = follow(`games/${gameId}/`, {
    after: BEYOND_EVERY_NUMBER,
    onMessage: ({ type }) => type === "review" && look(),
    // Also each time it fails to connect, so the page gets there with no socket too.
    onLink: look,
  });
}
