// The score pad's page: shows the pad, keeps it up to date, and opens its dialogs.
import { api } from "../lib/api.js";
import { html } from "../lib/dom.js";
import { format, gettext } from "../lib/i18n.js";
import { follow } from "../lib/socket.js";
import { Editor, showHand } from "./hand-dialog.js";
import { forgetPad, rememberPad } from "./memory.js";
import { notTakenText, sheetView, standingText } from "./sheet.js";

const RETRY_MS = 3000;
const element = (id) => document.getElementById(id);

const page = { pad: JSON.parse(element("pad").textContent), show, refresh, tell, offerUndo };
const path = `scorepads/${page.pad.key ?? page.pad.id}/`;
const editor = page.pad.key && new Editor(element("hand"), page);
let retry;
// The id of the button that opened the hand's dialog.
let opener;

function openHand(hand) {
  opener = `open-${hand.id}`;
  if (editor) editor.open(hand);
  else showHand(element("hand"), page.pad, hand);
}

/** Writing a hand redraws, hides or removes the button that had the focus. */
function focusOn(id) {
  const candidates = [id, "undo-removal", "write", "again", "share"].map(element);
  candidates.find((one) => one && !one.hidden).focus({ preventScroll: true });
}

function draw() {
  const { pad } = page;
  const focused = document.activeElement.id;
  element("sheet").replaceChildren(...sheetView(pad, openHand));
  // Where hands go sideways, the latest are the ones to see.
  const hands = element("sheet").querySelector("tbody");
  hands.scrollLeft = hands.scrollWidth;
  if (focused) element(focused)?.focus({ preventScroll: true });
  element("standing").textContent = standingText(pad);
  element("standing").className = pad.status;
  element("not-taken").textContent = notTakenText(pad);
  element("not-taken").hidden = !pad.not_taken;
  element("rules").textContent =
    pad.differences.join(" ") || format(gettext("Traditional rules, up to %(limit)s points."), pad.rules);
  element("rules-link").href = pad.rules_url;
  rememberPad(pad);
  if (!editor) return;
  const action = pad.status === "incomplete" ? gettext("Complete hand %(number)s") : gettext("Write down hand %(number)s");
  element("write").textContent = format(action, { number: pad.hand_number });
  element("write").hidden = pad.status === "finished";
  element("again").hidden = pad.status !== "finished";
}

function show(pad) {
  if (pad.version <= page.pad.version) return;
  const grew = pad.hands.length > page.pad.hands.length;
  page.pad = pad;
  element("undo").replaceChildren();
  draw();
  editor?.noticePad();
  if (grew) element("sheet").scrollIntoView({ block: "end" });
}

async function refresh() {
  clearTimeout(retry);
  try {
    show(await api(path));
  } catch (problem) {
    if (problem.status !== 404) retry = setTimeout(refresh, RETRY_MS);
    else gone();
  }
}

function gone() {
  forgetPad(page.pad);
  // A tournament takes a moment to give the table its new pad.
  const { nextPad } = element("sheet").dataset;
  if (nextPad) setTimeout(() => location.replace(nextPad), RETRY_MS);
  else location.reload();
}

function tell(text) {
  element("undo").replaceChildren(html("p", {}, text));
}

function offerUndo({ id, number }) {
  const text = html("span", {}, format(gettext("Hand %(number)s is removed."), { number }));
  async function onclick() {
    try {
      show(await api(`${path}hands/${id}/restore/`, { method: "POST" }));
      focusOn(`open-${id}`);
    } catch (problem) {
      text.textContent = problem.message;
    }
  }
  element("undo").replaceChildren(text, html("button", { id: "undo-removal", class: "button", onclick }, gettext("Undo")));
}

async function sendLink() {
  const link = element("watch-link");
  link.select();
  try {
    if (navigator.share) return await navigator.share({ url: link.value });
    await navigator.clipboard.writeText(link.value);
    element("copied").textContent = gettext("Link copied.");
  } catch {
    // Dismissed or not allowed: the link stays selected, to be copied by hand.
  }
}

element("watch-link").value = new URL(page.pad.watch_url, location.href);
element("share").addEventListener("click", () => element("sharing").showModal());
element("send").addEventListener("click", sendLink);
element("write")?.addEventListener("click", () => {
  opener = "write";
  editor.open(page.pad.hands.find(({ status }) => status === "incomplete"));
});
element("hand").addEventListener("close", () => element("hand").open || focusOn(opener));
element("sharing").addEventListener("close", () => focusOn("share"));
draw();
editor?.resume();
follow(path, {
  after: page.pad.version,
  onMessage({ type, number }) {
    if (type === "deleted") gone();
    else if (number > page.pad.version) refresh();
  },
  onLink(up) {
    element("offline").hidden = up;
  },
});
