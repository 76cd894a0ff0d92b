// Makes the picker's single rules follow the chosen preset, and marks those that differ from it.
import { format, ngettext } from "../lib/i18n.js";

// The rules that are only worth asking for some values of another.
const ASKED_WHEN = {
  wild_value: ({ wild }) => wild !== "none",
  wild_chinchon: ({ wild }) => wild !== "none",
  wilds_per_meld: ({ wild }) => wild === "jokers",
  close_max: ({ close_loose_cards }) => close_loose_cards !== "0",
  lay_offs_after_clean_close: ({ lay_offs }) => lay_offs !== "none",
};

function enliven(picker) {
  const row = (key) => picker.querySelector(`[data-rule="${key}"]`);
  const control = (key) => row(key).querySelector("input, select");
  const chosen = () => picker.querySelector("[data-texts]:checked");
  const chosenTexts = () => JSON.parse(chosen()?.dataset.texts ?? "{}");

  function markChanges() {
    const texts = chosenTexts();
    const values = Object.fromEntries(Object.keys(texts).map((key) => [key, control(key).value]));
    for (const key of Object.keys(texts)) {
      row(key).classList.toggle("changed", values[key] !== texts[key]);
      row(key).hidden = ASKED_WHEN[key]?.(values) === false && control(key).validity.valid;
    }
    const count = picker.querySelectorAll(".changed:not([hidden])").length;
    const badge = picker.querySelector("[data-changes]");
    badge.hidden = !count;
    badge.textContent = format(ngettext("%(count)s change", "%(count)s changes", count), { count });
  }

  // A click, not a change: tapping the choice again undoes the changes made to it.
  picker.addEventListener("click", ({ target }) => {
    if (!target.dataset.texts) return;
    for (const [key, text] of Object.entries(chosenTexts())) control(key).value = text;
    picker.querySelector("[name$=following]").value = target.value;
    markChanges();
  });
  control("deck").addEventListener("change", ({ target }) => {
    const usual = JSON.parse(picker.dataset.usualFaces);
    const faces = control("face_values");
    if (Object.values(usual).includes(faces.value)) faces.value = usual[target.value];
  });
  picker.addEventListener("input", markChanges);
  picker.addEventListener("change", markChanges);
  picker.addEventListener("invalid", () => picker.querySelector("details").setAttribute("open", ""), true);
  addEventListener("pageshow", markChanges);
  markChanges();
}

document.querySelectorAll(".picker").forEach(enliven);
