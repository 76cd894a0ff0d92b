// The review on the replay's page: asks for it, shows its progress, and remarks on each move.
import { FIRST, LAST, game, onFrame } from "../history/replay.js";
import { api } from "../lib/api.js";
import { html } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { lastOf } from "../table/lists.js";
import { followProgress } from "./progress.js";
import { aboutPoints, summaryView } from "./summary.js";

const [panel, remark, problemText, ask] = ["review", "remark", "review-problem", "review-ask"].map((id) =>
  document.getElementById(id),
);
const decisions = new Map();
let shownNumber;

function remarkView({ best, cost, flagged, reason }) {
  if (!cost) return [html("strong", {}, gettext("The best move."))];
  if (!flagged) return [html("strong", {}, gettext("A good move.")), " ", gettext("Slightly better:"), ` ${best.text}.`];
  return [
    html("strong", {}, gettext("Better:"), ` ${best.text}.`),
    ` ${reason.text} `,
    html("span", { class: "badge" }, aboutPoints(cost)),
  ];
}

/** In my hand, where the loose cards come last, or just thrown. A rival may hold its twin. */
const cardOfMine = (code) =>
  lastOf(document.querySelectorAll(`#board .acting [data-card="${code}"]`)) ??
  document.querySelector(`#board .moved[data-card="${code}"]`);

function drawRemark() {
  const decision = decisions.get(shownNumber);
  remark.hidden = !decision && shownNumber !== FIRST && shownNumber !== LAST;
  if (!decision) {
    // On a phone the panel is out of sight.
    remark.className = "to-review";
    remark.replaceChildren(html("a", { class: "button gold", href: "#review" }, gettext("See my review")));
    return;
  }
  remark.className = decision.flagged ? "remark flagged" : "remark";
  remark.replaceChildren(...remarkView(decision));
  if (decision.flagged) cardOfMine(decision.best.card)?.classList.add("better");
}

function draw(review) {
  for (const decision of review.decisions) decisions.set(decision.number, decision);
  if (document.activeElement === ask) document.getElementById("review-title").focus({ preventScroll: true });
  for (const part of panel.querySelectorAll("[data-when]")) part.hidden = part.dataset.when !== review.status;
  document.getElementById("review-progress").value = review.progress;
  if (review.summary) document.getElementById("review-summary").replaceChildren(...summaryView(review.summary, decisions));
  drawRemark();
}

/** Resolves to whether there is more to come. */
async function load(method = "GET") {
  try {
    const newOnes = decisions.size ? `?after=${Math.max(...decisions.keys())}` : "";
    const review = await api(`games/${game.id}/review/${newOnes}`, { method });
    problemText.hidden = true;
    draw(review);
    return review.status === "working";
  } catch (problem) {
    problemText.textContent = problem.message;
    problemText.hidden = false;
    if (method === "GET" && (problem.status === 0 || problem.status >= 500)) throw problem;
    return false;
  }
}

async function start(method) {
  if (await load(method).catch(() => true)) followProgress(game.id, load);
}

ask.addEventListener("click", () => start("POST"));
onFrame(({ event }) => {
  shownNumber = event.number;
  drawRemark();
});
start();
