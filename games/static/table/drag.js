// Dragging a card with a finger or a mouse. A short movement is still a tap.
import { emit } from "./events.js";
import { displaced } from "./motion.js";

const SLOP_PX = 10;
const MARGIN_PX = 12;

export function isOver({ x, y }, element) {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  return x > left - MARGIN_PX && x < right + MARGIN_PX && y > top - MARGIN_PX && y < bottom + MARGIN_PX;
}

function centreOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

/** `onDrop` gets the card's element and the point where its centre was let go. */
export function draggable(area, selector, { allowed = () => true, onDrop }) {
  let dragged = false;

  function follow(card, down) {
    const gesture = new AbortController();
    const listen = (type, action) =>
      addEventListener(type, (event) => event.pointerId === down.pointerId && action(event), {
        signal: gesture.signal,
      });

    function move({ clientX, clientY }) {
      const [x, y] = [clientX - down.clientX, clientY - down.clientY];
      dragged ||= Math.hypot(x, y) > SLOP_PX;
      if (!dragged) return;
      card.classList.add("dragged");
      document.body.classList.add("dragging");
      card.style.transform = `translate(${x}px, ${y}px)`;
    }

    function release({ type }) {
      gesture.abort();
      document.body.classList.remove("dragging");
      if (!dragged) return;
      // The card keeps its transform until the table is redrawn, so that it flies on from here.
      card.classList.replace("dragged", "dropped");
      displaced(card);
      if (type === "pointerup" && card.isConnected) onDrop(card, centreOf(card));
      emit("scene");
      setTimeout(() => (dragged = false));
    }

    listen("pointermove", move);
    listen("pointerup", release);
    listen("pointercancel", release);
  }

  area.addEventListener("pointerdown", (event) => {
    // On a busy phone, the next touch can come before the timer of the last drag.
    if (event.isPrimary) dragged = false;
    const card = event.target.closest(selector);
    if (card && event.isPrimary && event.button === 0 && allowed()) follow(card, event);
  });
  area.addEventListener("click", (event) => dragged && event.stopImmediatePropagation(), true);
}

export function putDownDropped() {
  for (const card of document.querySelectorAll(".dropped")) {
    card.classList.remove("dropped");
    card.style.transform = "";
  }
}
