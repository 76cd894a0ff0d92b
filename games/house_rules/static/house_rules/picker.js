// Makes the picker's single rules follow the chosen set, and marks those changed by hand afterwards.
import { format, ngettext } from "../lib/i18n.js";
import { isAtOnce } from "../lobby/at-once.js";

// These decide when a game ends, so they have no effect on hands at once.
const OF_LENGTH = ["limit", "hands", "win_at", "reentries"];

// The rules that are only worth asking for some values of another, or of the table's seats.
const ASKED_WHEN = {
  reentries: ({ seats }) => seats !== 2,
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
  const reasonsNotToRate = picker.querySelectorAll("[data-unrated]");
  // Tells the server which single rules may lag behind the choice. With this script, none does.
  const shown = picker.querySelector("[name$=shown]");
  const table = picker.closest("form.new-table");

  const shortGame = picker.querySelector("[data-preset][value=corta]");
  const traditional = picker.querySelector("[data-preset][value=tradicional]");
  let standsInForShortGame = false;

  /** With hands at once the short game is the traditional one, which stands in for it meanwhile. */
  function fitToHandsAtOnce(atOnce) {
    if (atOnce && shortGame?.checked) traditional.checked = standsInForShortGame = true;
    if (!atOnce && standsInForShortGame) shortGame.checked = true;
    standsInForShortGame &&= atOnce;
    if (shortGame) shortGame.closest("label").hidden = atOnce;
    for (const hint of picker.querySelectorAll("[data-at-once]")) {
      hint.dataset.usual ??= hint.textContent;
      hint.textContent = atOnce ? hint.dataset.atOnce : hint.dataset.usual;
    }
  }

  /** A box that is ticked already stays so, or a game would become unrated unawares. */
  function offerRating(values, seats, voided) {
    if (!table?.elements.rated) return;
    const { rated, company, audience } = table.elements;
    const presets = [...picker.querySelectorAll("[data-preset]")].map(({ dataset }) => JSON.parse(dataset.texts));
    const isPrivate = company ? company.value === "friends" : audience?.value !== "all";
    const applies = {
      rules: !presets.some((texts) => Object.keys(texts).every((key) => texts[key] === values[key] || voided.includes(key) || (key === "decks" && seats > 4))),
      privacy: isPrivate && seats > 2,
      bots: !isAtOnce(table) && [...table.querySelectorAll("[name^=seat_]")].some(({ name, value }) => value && Number(name.split("_")[1]) <= seats),
    };
    rated.disabled = Object.values(applies).includes(true) && !rated.checked;
    for (const reason of reasonsNotToRate) reason.hidden = !applies[reason.dataset.unrated];
    rated.closest(".field").append(...reasonsNotToRate);
  }

  function markChanges() {
    const atOnce = isAtOnce(picker.form);
    fitToHandsAtOnce(atOnce);
    const voided = atOnce ? OF_LENGTH : [];
    const texts = chosenTexts();
    const values = Object.fromEntries(Object.keys(texts).map((key) => [key, control(key).value]));
    const seats = table?.elements.format?.value === "league" ? 2 : Number(table?.elements.seats?.value);
    offerRating(values, seats, voided);
    for (const key of Object.keys(texts)) {
      row(key).classList.toggle("changed", values[key] !== texts[key]);
      const hasNoEffect = voided.includes(key) || ASKED_WHEN[key]?.({ ...values, seats }) === false;
      row(key).hidden = hasNoEffect && control(key).validity.valid;
    }
    const count = picker.querySelectorAll("details .changed:not([hidden])").length;
    const badge = picker.querySelector("[data-changes]");
    badge.hidden = !count;
    reset.hidden = !picker.querySelector(".changed:not([hidden])");
    badge.textContent = format(ngettext("%(count)s change", "%(count)s changes", count), { count });
  }

  function follow() {
    for (const [key, text] of Object.entries(chosenTexts())) control(key).value = text;
    shown.value = "";
    standsInForShortGame = false;
  }

  /** A set may have been tapped before this script ran, or be restored by the Back button. */
  function catchUp() {
    const first = new URLSearchParams(shown.value);
    const untouched = Object.keys(chosenTexts()).every((key) => control(key).value === first.get(key));
    if (untouched && chosen()?.value !== first.get("choice")) follow();
    shown.value = "";
    markChanges();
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
    if (target.dataset.texts) follow();
    markChanges();
    if (chosen()) keepInLinks();
  });
  // A tap on the set that is chosen already brings no change event.
  picker.addEventListener("click", ({ target }) => {
    if (target.dataset.texts) target.dispatchEvent(new Event("change", { bubbles: true }));
  });
  picker.form.addEventListener("change", markChanges);
  reset.addEventListener("click", () => {
    follow();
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
  addEventListener("pageshow", catchUp);
  markChanges();
}

document.querySelectorAll(".picker[data-usual-faces]").forEach(enliven);
