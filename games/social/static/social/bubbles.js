// A phrase of the chat, in a bubble over the name of whoever said it.
import { tempo } from "../cards/cards.js";
import { html } from "../lib/dom.js";
import { byId, opening } from "../table/page.js";

const SHOWN_MS = 4000;
// Seats move as the game goes on, and a bubble follows.
const FOLLOW_MS = 200;

/** Between the hands of a series no name is on screen, so the title gives its place. */
function place(bubble, seat) {
  const names = document.querySelectorAll(`.seat[data-seat="${seat}"] .plate, #ending [data-seat="${seat}"] th`);
  const name = [...names].find(({ offsetWidth }) => offsetWidth);
  const box = (name ?? document.querySelector(".table-bar h1")).getBoundingClientRect();
  const left = name ? name.querySelector(".face").getBoundingClientRect().right + 3 : box.left;
  // A clock that has a row of its own stays in sight.
  const facts = name?.querySelector(".seat-facts")?.getBoundingClientRect();
  const bottom = facts?.left < left - 3 ? facts.top : box.bottom;
  bubble.classList.toggle("signed", !name);
  bubble.classList.toggle("small", box.right - left < 130);
  Object.assign(bubble.style, {
    left: `${left}px`,
    top: `${box.top}px`,
    width: `${box.right - left}px`,
    height: `${Math.min(bottom - box.top, 56)}px`,
  });
}

export function showBubble({ username, name, text }) {
  const seat = opening.view.players.findIndex((player) => player.username === username);
  if (seat < 0) return;
  const kind = /\p{Letter}/u.test(text) ? "bubble" : "bubble gesture";
  const words = [html("small", { class: "short-name" }, name), html("span", {}, text)];
  const bubble = html("p", { class: kind, "data-said-by": seat, "aria-hidden": "true" }, words);
  document.querySelector(`[data-said-by="${seat}"]`)?.remove();
  place(bubble, seat);
  byId("felt").append(bubble);
  const following = setInterval(place, FOLLOW_MS, bubble, seat);
  const expire = () => {
    clearInterval(following);
    bubble.remove();
  };
  setTimeout(expire, SHOWN_MS * Math.max(1, tempo()));
}
