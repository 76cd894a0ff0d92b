// Shows only the choices that matter for this kind of table, and how long its game would last.
import { isAtOnce, offerByCorrespondence, showLengths } from "./at-once.js";

const form = document.querySelector("form[data-length]");
const length = form.querySelector(".length");
let asking;

function hideWhatDoesNotApply() {
  const company = form.elements.company?.value;
  const seats = Number(form.elements.seats.value);
  const holds = { [company]: true, people: company !== "bots", "one-by-one": !isAtOnce(form) };
  offerByCorrespondence(form);
  for (const part of form.querySelectorAll("[data-only]")) {
    // A number is the fewest seats.
    part.hidden = !part.dataset.only.split(" ").every((condition) => holds[condition] ?? seats >= condition);
  }
  // Hands at once seat no bots, so the server must not get one that was chosen before.
  for (const seat of form.querySelectorAll("[name^=seat_]")) seat.disabled = isAtOnce(form);
}

async function showLength() {
  asking?.abort();
  asking = new AbortController();
  const address = new URL(form.dataset.length, location);
  for (const [name, value] of new FormData(form)) address.searchParams.set(name, value);
  for (const name of ["csrfmiddlewaretoken", "nonce", "rules-name", "nickname", "name", "title", "starts_at"]) address.searchParams.delete(name);
  let answer = {};
  try {
    answer = await (await fetch(address, { signal: asking.signal })).json();
  } catch (error) {
    if (error.name === "AbortError") return;
  }
  showLengths(form, answer.lengths);
  if (!length) return;
  length.firstElementChild.textContent = answer.headline ?? "";
  length.lastElementChild.textContent = answer.detail ?? "";
}

function update() {
  hideWhatDoesNotApply();
  showLength();
}

form.addEventListener("change", update);
addEventListener("pageshow", update);
hideWhatDoesNotApply();
