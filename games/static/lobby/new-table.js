// Shows only the choices that matter for this kind of table, and how long its game would last.
import { HOUR, isAtOnce, offerByCorrespondence, showLengths } from "./at-once.js";

const USUAL_TURNS = { live: 60, correspondence: 24 * HOUR };
const form = document.querySelector("form[data-length]");
let asking;

function hideWhatDoesNotApply() {
  const company = form.elements.company?.value;
  const seats = Number(form.elements.seats.value);
  const { friendly, rated, nickname } = form.elements;
  // Two strangers are rated by default, unless a link has asked for a game that guests cannot join.
  const byDefault = Boolean(friendly) && company === "anyone" && seats === 2 && !rated.checked;
  const holds = {
    [company]: true,
    people: company !== "bots",
    "one-by-one": !isAtOnce(form),
    "rated-by-default": byDefault,
    "rated-by-choice": !byDefault,
  };
  // A friend would not know a guest by their generated name.
  if (nickname && !form.elements.player) nickname.required = company === "friends";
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
  for (const part of form.querySelectorAll("[data-says]")) part.textContent = answer[part.dataset.says] ?? "";
}

/** The pace is a short way to set the time for each turn, so each follows the other. */
function matchPaceAndTurn(changed) {
  const { pace, turn_seconds: turn } = form.elements;
  if (!pace) return;
  if (changed.name === "pace") turn.value = USUAL_TURNS[pace.value];
  pace.value = Number(turn.value) < HOUR ? "live" : "correspondence";
}

function update() {
  hideWhatDoesNotApply();
  showLength();
}

// It captures, so that the rules picker already sees the new time.
form.addEventListener("change", ({ target }) => matchPaceAndTurn(target), true);
form.addEventListener("change", update);
// The browser cannot point out a wrong field that is folded away.
form.addEventListener("invalid", ({ target }) => target.closest(".more-options")?.setAttribute("open", ""), true);
addEventListener("pageshow", update);
hideWhatDoesNotApply();
