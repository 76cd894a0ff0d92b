// Asks "Shall we let you know?" once for each new game, and whenever its button is tapped.
import { signal } from "../lib/lifetime.js";
import { recall, remember } from "../lib/storage.js";
import { pushWorks } from "../notifications/reach.js";
import { byId, opening } from "./page.js";

const ASKED_AT = "reach.asked";
const sheet = byId("reach-sheet");

function ask() {
  remember(ASKED_AT, Date.parse(opening.now));
  sheet.showModal();
}

byId("reach-open").addEventListener("click", ask);
// Sending the address loads the page again, which must then ask for the mail's code.
sheet.querySelector("[data-reach-mail]")?.addEventListener("click", () => remember(ASKED_AT, 0));
addEventListener("reachable", () => (byId("reach-later").textContent = byId("panel-close").getAttribute("aria-label")), { signal });
pushWorks.then((works) => works || signal.aborted || recall(ASKED_AT, 0) >= Date.parse(sheet.dataset.started) || ask());
