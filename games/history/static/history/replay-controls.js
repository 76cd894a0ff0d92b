// The replay's page: its buttons, keys and taps, and an address that follows the move shown.
import { tempo } from "../cards/cards.js";
import { gettext } from "../lib/i18n.js";
import { boardView, caption } from "./replay-board.js";
import { FIRST, LAST, goTo, handAt, onFrame, position } from "./replay.js";

const AUTOPLAY_MS = 1100;
const SHOWDOWN_MS = 4500;
// Safari refuses more than a few changes of address a second.
const ADDRESS_MS = 350;

const [board, hand, seek, autoplay, link, copied] = ["board", "hand", "seek", "autoplay", "move-link", "link-copied"].map(
  (id) => document.getElementById(id),
);
const buttons = document.querySelectorAll("[data-go]");
const TARGETS = {
  start: () => FIRST,
  "previous-hand": () => handAt(position() - 1).first,
  back: () => position() - 1,
  forward: () => position() + 1,
  "next-hand": () => handAt(position()).last + 1,
  end: () => LAST,
};
let playTimer;
let addressTimer;

const isPlaying = () => autoplay.hasAttribute("data-playing");

function setPlaying(playing) {
  clearTimeout(playTimer);
  autoplay.toggleAttribute("data-playing", playing);
  autoplay.textContent = playing ? gettext("Pause") : gettext("Play through");
}

function jump(number) {
  setPlaying(false);
  goTo(number);
}

function show(frame, problem) {
  const { number, type } = frame.event;
  const { first, last } = handAt(number);
  board.replaceChildren(...boardView(frame));
  board.dataset.move = number;
  document.getElementById("caption").textContent = problem?.message ?? caption(frame);
  hand.value = first;
  Object.assign(seek, { min: first, max: last, value: number });
  for (const button of buttons) {
    const edge = ["back", "previous-hand"].includes(button.dataset.go) ? FIRST : LAST;
    button.setAttribute("aria-disabled", number === edge);
  }
  link.search = `?move=${number}`;
  copied.textContent = "";
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(null, "", link.href), ADDRESS_MS);
  clearTimeout(playTimer);
  if (problem || number === LAST) setPlaying(false);
  if (isPlaying()) playTimer = setTimeout(() => goTo(number + 1), (type === "showdown" ? SHOWDOWN_MS : AUTOPLAY_MS) * tempo());
}

function stepByKey(event) {
  if (event.altKey || event.ctrlKey || event.metaKey || event.target.matches("input, select")) return;
  const arrows = event.shiftKey ? ["previous-hand", "next-hand"] : ["back", "forward"];
  const target = { ArrowLeft: arrows[0], ArrowRight: arrows[1], Home: "start", End: "end" }[event.key];
  if (!target) return;
  event.preventDefault();
  jump(TARGETS[target]());
}

async function copyLink(event) {
  if (!navigator.clipboard) return;
  event.preventDefault();
  try {
    await navigator.clipboard.writeText(link.href);
    copied.textContent = gettext("The link to this move is copied.");
  } catch {
    copied.textContent = link.href;
  }
}

for (const button of buttons) button.addEventListener("click", () => jump(TARGETS[button.dataset.go]()));
for (const input of [hand, seek]) input.addEventListener("input", () => jump(Number(input.value)));
board.addEventListener("click", ({ clientX }) => {
  const { left, width } = board.getBoundingClientRect();
  jump(clientX < left + width / 3 ? TARGETS.back() : TARGETS.forward());
});
// Whoever enlarges a showdown wants time to read it.
board.addEventListener("click", ({ target }) => target.closest(".showdown-hand") && setPlaying(false), true);
autoplay.addEventListener("click", () => {
  setPlaying(!isPlaying());
  if (!isPlaying()) return;
  board.scrollIntoView({ block: "nearest" });
  goTo(position() === LAST ? FIRST : position() + 1);
});
link.addEventListener("click", copyLink);
addEventListener("keydown", stepByKey);
onFrame(show);
