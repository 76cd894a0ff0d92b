// The random texts that this browser added to shuffles. Finding one in a game's record shows its
// player that the server could not have known the deals beforehand.
import { randomHex } from "../lib/api.js";
import { recall, remember } from "../lib/storage.js";

const KEY = "chinchon.nonces";
const MOST_KEPT = 500;

/** Oldest first. */
export const myNonces = () => recall(KEY, []);

/** A fresh nonce for sitting down, remembered where the browser allows it. */
export function newNonce() {
  const nonce = randomHex();
  remember(KEY, [...myNonces(), nonce].slice(-MOST_KEPT));
  return nonce;
}
