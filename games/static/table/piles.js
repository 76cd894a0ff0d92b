// The stock and the discard pile.
import { cardImage, cardName } from "../cards/cards.js";
import { html } from "../lib/dom.js";
import { format, gettext, ngettext } from "../lib/i18n.js";
import { lastOf } from "./lists.js";
import { byId, redraw } from "./page.js";
import { myPhase } from "./scene.js";

function drawPile(source, { cards, label, ready }) {
  const pile = byId(source);
  const [top, under] = [...cards].reverse();
  pile.setAttribute("aria-label", label);
  pile.setAttribute("aria-disabled", !ready);
  redraw(pile.querySelector(".pile-cards"), [top, under], () => [
    under && html("span", { class: "pile-under" }, cardImage(under)),
    top && html("span", { class: "pile-top", "data-card": source === "discard" && top }, cardImage(top)),
  ]);
}

export function drawPiles(scene, selected) {
  const drawing = myPhase(scene) === "draw";
  const count = scene.stock;
  const top = lastOf(scene.pile);
  byId("stock-count").textContent = count;
  drawPile("stock", {
    cards: Array(Math.min(count, 2)).fill("back"),
    label: format(ngettext("Stock: %(count)s card", "Stock: %(count)s cards", count), { count }),
    ready: drawing,
  });
  drawPile("discard", {
    cards: scene.pile,
    label: top
      ? format(gettext("Discard pile: %(card)s"), { card: cardName(top) })
      : gettext("Discard pile: empty"),
    ready: drawing || (myPhase(scene) === "discard" && Boolean(selected)),
  });
}
