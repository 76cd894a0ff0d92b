// "Play on for me": the switch, and the sheet with what it may do.
import { cardImage, cardName } from "../cards/cards.js";
import { html } from "../lib/dom.js";
import { format, gettext, ngettext } from "../lib/i18n.js";
import { recall, remember } from "../lib/storage.js";
import { emit, on } from "./events.js";
import { lastOf } from "./lists.js";
import { byId } from "./page.js";
import { isMine, myPhase, stillPlaying } from "./scene.js";
import { server, setOrders } from "./server.js";
import { sortedHand } from "./sorting.js";
import { MOVES, eventsBetween } from "./turns.js";
import { codeOf } from "./twins.js";

const sheet = byId("orders-sheet");
// Set from when this browser sees orders until I play or withdraw them: they may end with no move.
const wereOn = () => `table.orders.${server.view.id}`;
let sheetHand = null;
let queue = Promise.resolve();

/** Changes go one at a time, each made from the orders that the last one left. */
function change(make) {
  const { id, hand_number } = server.view;
  queue = queue.then(async () => {
    if (id !== server.view.id) return;
    const { you } = server.view;
    const orders = make(you.orders);
    if (orders === undefined) return;
    const keep = orders?.keep.filter((card) => you.hand.includes(card));
    const note = wereOn();
    await setOrders(orders && { hand_number, close: orders.close, keep: [...new Set(keep)] });
    if (!orders) remember(note, null);
    emit("scene");
  });
}

export function toggleKept(card) {
  change((orders) => {
    if (!orders) return undefined;
    const others = orders.keep.filter((kept) => kept !== card);
    return { ...orders, keep: orders.keep.includes(card) ? others : [...others, card] };
  });
}

function openSheet() {
  const { view } = server;
  const { close = true, keep = [] } = view.you.orders ?? {};
  const option = (card) =>
    html(
      "label",
      {},
      html("input", { type: "checkbox", value: card, checked: keep.includes(card), "aria-label": cardName(card) }),
      cardImage(card),
      html("span", { "aria-hidden": "true" }, gettext("kept")),
    );
  sheetHand = view.hand_number;
  // Orders that are given again where they stopped never close.
  const stopped = view.you.orders_stopped;
  Object.assign(byId("orders-close"), { checked: close && !stopped, disabled: stopped });
  byId("orders-keep").replaceChildren(...sortedHand(view).map(codeOf).map(option));
  sheet.showModal();
}

function summary({ turns_left, close }) {
  const text = close
    ? ngettext("On for %(count)s more turn", "On for up to %(count)s turns", turns_left)
    : ngettext("%(count)s more turn, no closing", "Up to %(count)s turns, no closing", turns_left);
  return format(text, { count: turns_left });
}

const isMyMove = ({ type, seat }, scene) => MOVES.includes(type) && isMine(scene, seat);

export function drawOrders(scene) {
  const orders = server.view.you?.orders;
  const myLastMove = lastOf(eventsBetween(0, scene.version).filter((event) => isMyMove(event, scene)));
  if (orders && !recall(wereOn())) remember(wereOn(), true);
  if (!stillPlaying(scene)) remember(wereOn(), null);
  const ended = recall(wereOn()) || myLastMove?.auto === "orders";
  // After my draw, the buttons that end the turn need the room.
  const midTurn = server.pending || myLastMove?.type === "drew" || myPhase(scene) === "discard";
  const stopped = Boolean(myPhase(scene)) && scene.you.orders_stopped;
  const offered = orders || !(midTurn || stopped);
  byId("orders-stopped").hidden = !stopped;
  byId("orders").hidden = !scene.allow_orders || !stillPlaying(scene) || !offered;
  byId("orders-switch").setAttribute("aria-checked", Boolean(orders));
  const state = orders ? summary(orders) : ended ? gettext("It has ended: you play again") : "";
  if (byId("orders-state").textContent !== state) byId("orders-state").textContent = state;
  if (sheet.open && (sheetHand !== scene.hand_number || !stillPlaying(scene))) sheet.close();
}

on("event", (event) => isMyMove(event, server.view) && !event.auto && remember(wereOn(), null));
byId("orders-switch").addEventListener("click", () => {
  const { view } = server;
  if (view.you.orders) change(() => null);
  // On my turn the server would play at once, before I could say how.
  else if (isMine(view, view.turn)) openSheet();
  else change(() => ({ close: true, keep: [] }));
});
for (const id of ["orders-options", "orders-resume"]) byId(id).addEventListener("click", openSheet);
// Orders name codes, so twins are kept together.
byId("orders-keep").addEventListener("change", ({ target }) => {
  for (const twin of byId("orders-keep").querySelectorAll(`[value="${target.value}"]`)) twin.checked = target.checked;
});
byId("orders-confirm").addEventListener("click", () => {
  const keep = [...byId("orders-keep").querySelectorAll(":checked")].map(({ value }) => value);
  if (sheetHand === server.view.hand_number) change(() => ({ close: byId("orders-close").checked, keep }));
});
