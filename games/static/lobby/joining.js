// A form with a `nonce` field gets one as it is sent, and keeps it if it is sent again.
import { csrfToken } from "../lib/api.js";
import { newNonce } from "./nonces.js";

let sent = false;

document.addEventListener("submit", ({ target }) => {
  const { nonce, csrfmiddlewaretoken: token } = target.elements;
  if (!nonce) return;
  sent = true;
  // Becoming a guest changes the token, and the Back button brings a page with the old one.
  token.value = csrfToken() || token.value;
  nonce.value ||= newNonce();
});

// The Back button restores a page as it was left, and a nonce that is public must not be reused.
addEventListener("pageshow", ({ persisted }) => {
  if (sent && !persisted) return;
  for (const nonce of document.querySelectorAll("input[name=nonce]")) nonce.value = "";
});
