// The table's hint button. A hint lasts as long as the position that it was given for.
import { api } from "../lib/api.js";
import { html } from "../lib/dom.js";
import { signal } from "../lib/lifetime.js";
import { on } from "../table/events.js";

const button = document.getElementById("hint");
const text = document.getElementById("hint-text");
let view;

function clear() {
  text.replaceChildren();
  for (const element of document.querySelectorAll("[data-hinted]")) delete element.dataset.hinted;
}

function show({ version, move, reason }) {
  if (version !== view.version) return;
  text.replaceChildren(html("strong", {}, `${move.text}.`), ` ${reason.text}`);
  const copies = [...document.querySelectorAll(move.card ? `#hand [data-card="${move.card}"]` : `#${move.source}`)];
  // Of twins, the one that is in no meld.
  (copies.find(({ dataset }) => dataset.meld === "-1") ?? copies[0])?.setAttribute("data-hinted", "");
}

async function ask() {
  if (button.hasAttribute("aria-busy")) return;
  if (text.hasChildNodes()) return clear();
  button.setAttribute("aria-busy", "true");
  try {
    show(await api(`games/${view.id}/hint/`));
  } catch (problem) {
    text.textContent = problem.message;
  }
  button.removeAttribute("aria-busy");
}

on("view", (latest) => {
  if (latest.version !== view?.version) clear();
  view = latest;
  button.hidden = !view.allow_hints || !view.legal_moves?.length;
});
on("event", () => {
  clear();
  button.hidden = true;
});
button.addEventListener("click", ask);
text.addEventListener("click", clear);
document.addEventListener("keydown", ({ key }) => key === "Escape" && clear(), { signal });
