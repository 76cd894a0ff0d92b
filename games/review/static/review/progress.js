// Follows the work on my review of a game, or on my precision, by the game's socket.
import { follow } from "../lib/socket.js";

const BEYOND_EVERY_NUMBER = 2 ** 31 - 1;
const RETRY_MS = 5000;

/** Calls `load` whenever there may be news, until it resolves to false. If it fails, it is repeated. */
export function followProgress(gameId, load) {
  let working = Promise.resolve(true);
  let retry;

  async function loadOnce() {
    clearTimeout(retry);
    try {
      if (await load()) return true;
      socket.stop();
      return false;
    } catch {
      retry = setTimeout(look, RETRY_MS);
      return true;
    }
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
