// Fills in a game's precision once it has been worked out.
import { api } from "../lib/api.js";

const FIRST_WAIT_MS = 700;
const LONGEST_WAIT_MS = 30000;
const panel = document.getElementById("precision");

async function look(wait) {
  const unknown = { status: "working" };
  const { status, precision } = document.hidden
    ? unknown
    : await api(`games/${panel.dataset.game}/precision/`).catch(() => unknown);
  if (status === "working") {
    setTimeout(look, wait, Math.min(2 * wait, LONGEST_WAIT_MS));
    return;
  }
  panel.hidden = status === "none";
  panel.querySelector("[data-working]").remove();
  panel.querySelector("[data-precision]").textContent = precision;
  panel.querySelector(".reached").setAttribute("width", `${precision ?? 0}%`);
}

look(FIRST_WAIT_MS);
