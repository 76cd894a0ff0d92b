// A form with a `nonce` field gets one as it is sent. It, and any marked `data-once`, is sent once.
import { csrfToken } from "../lib/api.js";
import { newNonce } from "./nonces.js";

// A request that seems lost can be sent again after this, with the same nonce.
const RETRY_MS = 8000;
const sent = new Set();

function release() {
  sent.clear();
  for (const button of document.querySelectorAll("button[aria-busy]")) {
    button.removeAttribute("aria-busy");
  }
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  const { nonce, csrfmiddlewaretoken: token } = form.elements;
  if (!nonce && !form.hasAttribute("data-once")) return;
  if (sent.has(form)) return event.preventDefault();
  sent.add(form);
  event.submitter?.setAttribute("aria-busy", "true");
  setTimeout(release, RETRY_MS);
  // Becoming a guest changes the token, and the Back button brings a page with the old one.
  token.value = csrfToken() || token.value;
  if (nonce) nonce.value ||= newNonce();
});

// The Back button restores a page as it was left, and a nonce that is public must not be reused.
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) release();
  if (sent.size) return;
  for (const nonce of document.querySelectorAll("input[name=nonce]")) nonce.value = "";
});
