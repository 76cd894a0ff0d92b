// The random texts that this browser added to shuffles. Finding one in a game's record shows its
// player that the server could not have known the deals beforehand.
import { randomHex } from "../lib/api.js";

const KEY = "chinchon.nonces";
const MOST_KEPT = 500;

/** Oldest first. */
export function myNonces() {
  try {
    return JSON.parse(localStorage.getItem(KEY)).filter((nonce) => typeof nonce === "string");
  } catch {
    return [];
  }
}

/** A fresh nonce for sitting down, remembered where the browser allows it. */
export function newNonce() {
  const nonce = randomHex();
  try {
    localStorage.setItem(KEY, JSON.stringify([...myNonces(), nonce].slice(-MOST_KEPT)));
  } catch {
    // Without storage the nonce still goes into the shuffle.
  }
  return nonce;
}
