// What the one who waits can do: remind the rival through the share sheet, or give them more time.
import { api } from "../lib/api.js";
import { format, gettext } from "../lib/i18n.js";
import { on } from "./events.js";
import { byId, tableId } from "./page.js";

const remindButtons = document.querySelectorAll("[data-remind]");
let game = null;
let rival = null;

/** The person whom I wait for, if any. In a series it may be in another hand. */
function awaited({ you, players, series, status, turn }) {
  if (!you || players[you.seat].out) return null;
  const turns = [{ status, turn }, ...(series?.hands ?? [])].filter((hand) => hand.status === "playing");
  const player = players[turns[0]?.turn];
  return player && !player.bot && player.seat !== you.seat ? player : null;
}

async function remind() {
  const text = format(gettext("%(name)s, it is your turn in our game of Chinchón."), rival);
  // With the mark, a browser that is signed out is asked to sign in, instead of watching.
  const url = `${location.origin}/games/${tableId}/?mine`;
  try {
    await navigator.share({ text, url });
  } catch (error) {
    if (error.name === "AbortError") return; // The player closed the share sheet.
    byId("remind-text").value = `${text} ${url}`;
    byId("remind-sheet").showModal();
  }
}

async function giveTime({ currentTarget: button }) {
  const given = format(gettext("%(name)s has more time now."), rival);
  const hand = [game, ...(game.series?.hands ?? [])].find(({ turn }) => turn === rival.seat);
  button.disabled = true;
  byId("time-given").textContent = await api(`games/${hand.id}/time/`, { method: "POST" }).then(
    () => given,
    (problem) => problem.message,
  );
  button.disabled = false;
}

on("view", (view) => {
  const before = rival?.seat;
  [game, rival] = [view, awaited(view)];
  if (rival?.seat !== before) byId("time-given").textContent = "";
  for (const part of [byId("while-waiting"), ...remindButtons]) part.hidden = !rival;
});
for (const button of remindButtons) button.addEventListener("click", remind);
byId("give-time")?.addEventListener("click", giveTime);
