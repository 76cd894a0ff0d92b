// The sheet of settings. They are attributes of <html>, where the server puts the account's.
// It is fetched only when needed, to keep the table's first load small.
import { cardImage, faceOf } from "../cards/cards.js";
import { api } from "../lib/api.js";
import { html, svg } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { recall, remember } from "../lib/storage.js";
import { emit } from "./events.js";
import { byId } from "./page.js";

// What no account has yet: a visitor's choices, or those made without a connection.
const UNSAVED = "table.comfort";
const SAMPLES = {
  numerals: (value) => svg("svg", { class: "card", viewBox: "0 0 200 310" }, svg("use", { href: faceOf("7c", value) })),
  felt: () => html("i"),
  back: () => cardImage("back"),
};

const root = document.documentElement;
const sheet = byId("comfort-sheet");
const attributeOf = (name) => `data-${name.replace("_", "-")}`;
let saving = Promise.resolve();

async function save() {
  const body = recall(UNSAVED);
  if (!body || !("hasAccount" in sheet.dataset)) return;
  try {
    await api("me/comfort/", { method: "PATCH", body, keepalive: true });
    if (JSON.stringify(recall(UNSAVED)) === JSON.stringify(body)) remember(UNSAVED, null);
  } catch {
    emit("problem", gettext("Your settings are kept on this device until they can be saved."));
  }
}

export function choose(chosen) {
  for (const [name, value] of Object.entries(chosen)) root.setAttribute(attributeOf(name), value);
  for (const face of document.querySelectorAll(".card:not(.comfort .card) use")) {
    face.setAttribute("href", faceOf(face.getAttribute("href").split("-").pop()));
  }
  emit("scene");
  remember(UNSAVED, { ...recall(UNSAVED), ...chosen });
  // One at a time, so that an earlier choice cannot arrive after a later one.
  saving = saving.then(save);
}

export function openComfort() {
  for (const input of sheet.querySelectorAll("input")) {
    input.checked = root.getAttribute(attributeOf(input.name)) === (input.type === "radio" ? input.value : "true");
  }
  sheet.showModal();
}

for (const input of sheet.querySelectorAll("input")) {
  if (!SAMPLES[input.name]) continue;
  const caption = input.nextElementSibling;
  input.ariaLabel = caption.textContent;
  caption.ariaHidden = "true";
  caption.setAttribute(attributeOf(input.name), input.value);
  caption.replaceChildren(SAMPLES[input.name](input.value));
}
sheet.addEventListener("change", ({ target: { name, type, value, checked } }) => {
  choose({ [name]: type === "radio" ? value : checked });
  if (name === "sound") emit("sound-chosen");
});
