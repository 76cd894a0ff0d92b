// Shows the choices that matter for this kind of tournament, and how long it would take.
import { offerByCorrespondence, showLengths } from "../lobby/at-once.js";

const TYPING_MS = 400;
const DAY = 86400;
const form = document.querySelector("#new-tournament");
const [headline, detail] = form.querySelector(".length").children;
let asked = 0;
let timer;

/** A part's `data-only` lists the places, formats or clocks for which it is shown. */
function showWhatApplies() {
  const chosen = [form.elements.where.value, form.elements.format.value];
  if (Number(form.elements.turn_seconds.value) >= DAY) chosen.push("days");
  offerByCorrespondence(form);
  for (const part of form.querySelectorAll("[data-only]")) {
    part.hidden = !part.dataset.only.split(" ").some((value) => chosen.includes(value));
  }
}

async function estimate() {
  const number = ++asked;
  const body = new URLSearchParams(new FormData(form));
  const likely = await fetch(form.dataset.length, { method: "POST", body })
    .then((response) => response.json())
    .catch(() => ({}));
  if (number !== asked) return;
  showLengths(form, likely.lengths);
  headline.textContent = likely.headline ?? "";
  detail.textContent = likely.detail ?? "";
}

function follow({ type }) {
  showWhatApplies();
  clearTimeout(timer);
  timer = setTimeout(estimate, type === "input" ? TYPING_MS : 0);
}

for (const type of ["input", "change", "pageshow"]) addEventListener(type, follow);
showWhatApplies();
