// Lists the unfinished pads of this browser, so that closing the tab loses nothing.
import { html } from "../lib/dom.js";
import { withMinus } from "../lib/i18n.js";
import { forgetPad, recentPads } from "./memory.js";

const section = document.getElementById("recent");
const deleted = new URLSearchParams(location.search).get("deleted");
for (const pad of recentPads()) {
  if (pad.id === deleted || new Date(pad.expires_at) < new Date()) forgetPad(pad);
}

const unfinished = recentPads().filter(({ status }) => status !== "finished");
for (const { id, key, scores } of unfinished.slice(0, 3)) {
  const text = scores.map(({ name, total }) => `${name}\u00a0${withMinus(total)}`).join(" · ");
  section.querySelector("ul").append(html("li", {}, html("a", { href: `${key ?? id}/` }, text)));
}
section.hidden = unfinished.length === 0;
