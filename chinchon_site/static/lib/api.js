// Calls the public API with the site's cookie.
import { gettext } from "./i18n.js";
import { signal, stillHere } from "./lifetime.js";

const TIMEOUT_MS = 15000;

/** A refusal, or with status 0 a request that may or may not have arrived. */
class Problem extends Error {
  constructor({ status, code, detail, errors = {} }) {
    super(detail);
    Object.assign(this, { status, code, errors });
  }
}

export const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";

/**
 * `path` is relative to /api/v1/, or a `next` address. `key` is an Idempotency-Key. With `keepalive`
 * the call outlives the page.
 */
export async function api(path, options) {
  if (signal.aborted) await stillHere();
  return call(path, options).finally(stillHere);
}

async function call(path, { method = "GET", body, key, keepalive = false } = {}) {
  const headers = { "Accept-Language": document.documentElement.lang };
  if (method !== "GET") headers["X-CSRFToken"] = csrfToken();
  if (body) headers["Content-Type"] = "application/json";
  if (key) headers["Idempotency-Key"] = key;
  const timeout = new AbortController();
  setTimeout(() => timeout.abort(), TIMEOUT_MS);
  let response;
  let answer;
  try {
    response = await fetch(new URL(path, `${location.origin}/api/v1/`), {
      method,
      headers,
      keepalive,
      body: body && JSON.stringify(body),
      signal: timeout.signal,
    });
    answer = response.status === 204 ? null : await response.json();
  } catch {
    const detail = gettext("The server cannot be reached. Check your connection.");
    throw new Problem({ status: 0, code: "unreachable", detail });
  }
  if (!response.ok) throw new Problem(answer);
  return answer;
}

/** 128 random bits as hex, for nonces and idempotency keys. */
export const randomHex = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) =>
    byte.toString(16).padStart(2, "0"),
  ).join("");
