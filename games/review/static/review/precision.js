// Fills in a game's precision once it has been worked out.
import { api } from "../lib/api.js";
import { followProgress } from "./progress.js";

const panel = document.getElementById("precision");

followProgress(panel.dataset.game, async () => {
  const { status, precision } = await api(`games/${panel.dataset.game}/precision/`);
  if (status === "working") return true;
  panel.hidden = status === "none";
  panel.querySelector("[data-working]").remove();
  panel.querySelector("[data-precision]").textContent = precision;
  panel.querySelector(".reached").setAttribute("width", `${precision ?? 0}%`);
  return false;
});
