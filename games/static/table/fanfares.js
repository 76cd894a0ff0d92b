// What a close, a chinchón and a win look like. Their motion is in fanfares.css.
import { cardImage, tempo } from "../cards/cards.js";
import { html, svg } from "../lib/dom.js";
import { gettext, pgettext } from "../lib/i18n.js";
import { face } from "../lib/players.js";
import { byId } from "./page.js";
import { server } from "./server.js";

const SUITS_THROWN = 16;

const drawing = (name, viewBox, kind = name) =>
  svg("svg", { class: kind, viewBox }, svg("use", { href: `${document.documentElement.dataset.deck}#${name}` }));
const ribbon = (...words) => html("p", { class: "ribbon" }, html("span", {}, words));

/** Each part is moved as a plain box, which a phone does without drawing it again. */
function numbered(kind, parts) {
  return parts.map((part, index) => {
    const box = html("span", { class: kind }, part);
    box.style.setProperty("--n", index);
    return box;
  });
}

const thrownSuits = () =>
  numbered("thrown", Array.from({ length: SUITS_THROWN }, (_, n) => drawing(`suit-${"oceb"[n % 4]}`, "0 0 100 100", "")));

function show(kind, parent, ms, ...parts) {
  const stage = html("div", { class: `fanfare ${kind}`, "aria-hidden": "true", onclick: () => stage.remove() }, parts);
  stage.style.setProperty("--time", `${ms * tempo()}ms`);
  document.querySelector(".fanfare")?.remove();
  parent.append(stage);
  setTimeout(() => stage.remove(), ms * tempo());
}

/** A chinchón is shown inside the showdown's sheet, so it goes when that is put away. */
export function mark({ type, number, seat, chinchon, players }) {
  // On a slow connection this file may have come after the game went on.
  if (byId("felt").dataset.version > number + 1) return;
  if (type === "closed") {
    const words = pgettext("said on closing a hand", "I close!");
    show("close", byId("piles"), 1100, ribbon(face(server.view.players[seat].avatar), words));
  } else if (type === "showdown" && chinchon) {
    const fan = numbered("fanned", players[0].melds.flat().map(cardImage));
    show("chinchon", byId("showdown-sheet"), 2600, thrownSuits(), fan, ribbon(gettext("Chinchón!")));
  }
}

export function win({ avatar }) {
  const crown = html("span", { class: "crown" }, drawing("crown", "-30 -36 60 40", ""));
  const victor = html("div", { class: "victor" }, drawing("wreath", "-90 -80 180 100"), face(avatar), crown);
  show("win", byId("felt"), 2600, thrownSuits(), victor, ribbon(gettext("Victory!")));
}
