// Blocking a rival from the menu, and taking it back.
import { api } from "../lib/api.js";
import { byId } from "./page.js";

async function setBlocked(row, blocked) {
  byId("rivals-status").textContent = "";
  try {
    await api(`players/${encodeURIComponent(row.dataset.rival)}/block/`, { method: blocked ? "PUT" : "DELETE" });
  } catch (problem) {
    byId("rivals-status").textContent = problem.message;
    return;
  }
  const [block, unblock] = row.querySelectorAll("button");
  [block.hidden, unblock.hidden] = [blocked, !blocked];
  (blocked ? unblock : block).focus();
  if (blocked) byId("rivals-status").textContent = byId("rivals-status").dataset.blocked;
}

export function offerBlocks() {
  for (const button of document.querySelectorAll("[data-rival] button")) {
    button.addEventListener("click", () => setBlocked(button.closest("[data-rival]"), button.value === "block"));
  }
}
