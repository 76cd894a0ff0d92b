// Shows only the choices that matter for this kind of table, and how long its game would last.

const form = document.querySelector(".new-table");
const length = form.querySelector(".length");
let asking;

function hideWhatDoesNotApply() {
  const company = form.elements.company.value;
  const seats = Number(form.elements.seats.value);
  const holds = { [company]: true, people: company !== "bots" };
  for (const part of form.querySelectorAll("[data-only]")) {
    // A number is the fewest seats.
    part.hidden = !part.dataset.only.split(" ").every((condition) => holds[condition] ?? seats >= condition);
  }
}

async function showLength() {
  asking?.abort();
  asking = new AbortController();
  const query = new URLSearchParams(new FormData(form));
  for (const name of ["csrfmiddlewaretoken", "nonce", "rules-name", "nickname", "title", "starts_at"]) query.delete(name);
  let answer = {};
  try {
    answer = await (await fetch(`${form.dataset.length}?${query}`, { signal: asking.signal })).json();
  } catch (error) {
    if (error.name === "AbortError") return;
  }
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
