// A password is typed only once, so it can be shown; a new token can be copied.
import { html } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";

function offerToShow(input) {
  const button = html("button", { type: "button", class: "button", "aria-controls": input.id });
  const show = (shown) => {
    input.type = shown ? "text" : "password";
    button.textContent = shown ? gettext("Hide") : gettext("Show");
  };
  show(false);
  button.addEventListener("click", () => show(input.type === "password"));
  // Else the browser would keep it among what it suggests for text fields.
  input.form.addEventListener("submit", () => show(false));
  const box = html("div", { class: "password-box" });
  const hadFocus = document.activeElement === input;
  input.replaceWith(box);
  box.append(input, button);
  if (hadFocus) input.focus();
}

function offerToCopy(source) {
  const button = html("button", { type: "button", class: "button" }, gettext("Copy the token"));
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(source.textContent);
      button.textContent = gettext("Token copied");
    } catch {
      getSelection().selectAllChildren(source);
    }
  });
  source.after(button);
}

document.querySelectorAll("input[type=password]").forEach(offerToShow);
document.querySelectorAll("[data-copy]").forEach(offerToCopy);
