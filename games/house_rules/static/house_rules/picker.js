// Makes the picker's single rules follow the chosen preset, and marks and keeps those changed by hand.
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
  const reset = picker.querySelector("[data-reset]");

  function markChanges() {
    const texts = chosenTexts();
    const values = Object.fromEntries(Object.keys(texts).map((key) => [key, control(key).value]));
    for (const key of Object.keys(texts)) {
      row(key).classList.toggle("changed", values[key] !== texts[key]);
      row(key).hidden = ASKED_WHEN[key]?.(values) === false && control(key).validity.valid;
    }
    const count = picker.querySelectorAll("details .changed:not([hidden])").length;
    const badge = picker.querySelector("[data-changes]");
    badge.hidden = !count;
    reset.hidden = !picker.querySelector(".changed:not([hidden])");
    badge.textContent = format(ngettext("%(count)s change", "%(count)s changes", count), { count });
  }

  /** The single rules take the choice's values, but for those that `keeps` picks. */
  function follow(keeps) {
    for (const [key, text] of Object.entries(chosenTexts())) if (!keeps(key)) control(key).value = text;
    picker.querySelector("[name$=following]").value = chosen().value;
  }

  /** Signing in or up from this page comes back to it with these rules. */
  function keepInLinks() {
    const back = new URL(location.href);
    for (const { name, value } of [chosen(), ...Object.keys(chosenTexts()).map(control)]) back.searchParams.set(name, value);
    for (const link of document.querySelectorAll('a[href*="?next="]')) {
      link.search = new URLSearchParams({ next: back.pathname + back.search });
    }
  }

  picker.addEventListener("change", ({ target }) => {
    if (target.dataset.texts) follow((key) => row(key).classList.contains("changed"));
    markChanges();
    if (chosen()) keepInLinks();
  });
  reset.addEventListener("click", () => {
    follow(() => false);
    picker.querySelector("summary").focus();
    picker.dispatchEvent(new Event("change", { bubbles: true }));
  });
  control("deck").addEventListener("change", ({ target }) => {
    const usual = JSON.parse(picker.dataset.usualFaces);
    const faces = control("face_values");
    if (Object.values(usual).includes(faces.value)) faces.value = usual[target.value];
  });
  // A choice's own input event comes before the single rules have followed it.
  picker.addEventListener("input", ({ target }) => target.dataset.texts || markChanges());
  picker.addEventListener("invalid", ({ target }) => target.closest("details")?.setAttribute("open", ""), true);
  addEventListener("pageshow", markChanges);
  markChanges();
}

document.querySelectorAll(".picker[data-usual-faces]").forEach(enliven);
