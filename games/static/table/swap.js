// Puts another game's page in the place of this one, for one request and no page load.
import { gettext } from "../lib/i18n.js";
import { endPage } from "../lib/lifetime.js";
import { emit, on } from "./events.js";
import { server } from "./server.js";

const TIMEOUT_MS = 15000;
// Their addresses change with the release and the language.
const FOUNDATIONS = 'link[href*="/main."], script[src*="/main."], script[src^="/i18n/"]';

// The request that is on its way. Replacing or clearing it calls that swap off.
let opening = null;

const foundationsOf = (page) => [...page.querySelectorAll(FOUNDATIONS)].map(({ outerHTML }) => outerHTML).join();

function setOpening(request) {
  opening = request;
  emit("opening", Boolean(request));
}

export const callOff = () => setOpening(null);

/** Null if only a page load can show it: a waiting room, an error, the way to sign in. */
async function fetchPage(address, request) {
  setTimeout(() => request.abort(), TIMEOUT_MS);
  const response = await fetch(address, { signal: request.signal });
  const arrival = performance.now();
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (response.redirected || foundationsOf(page) !== foundationsOf(document)) return null;
  page.body.dataset.arrival = arrival;
  return page;
}

function show(page) {
  emit("leaving");
  endPage();
  for (const dialog of document.querySelectorAll("dialog[open]")) dialog.close();
  for (const part of document.querySelectorAll("head > :not(link)")) part.remove();
  document.head.append(...page.querySelectorAll("head > :not(link)"));
  document.body.replaceWith(page.body);
  document.getElementById("main").focus();
  // site/once.js drops a tap that was meant for the game before.
  dispatchEvent(new Event("contentreplaced"));
  globalThis.modules.reset();
  // At once, so that the table is never seen without its cards.
  for (const name of ["site/main.js", "table/main.js"]) globalThis.modules.run(name);
  for (const { src } of document.querySelectorAll("script[type=module]")) import(src).then((bundle) => bundle.default());
}

/** Resolves to true if this game has to stay on screen. */
export async function swapTo(address) {
  const request = new AbortController();
  setOpening(request);
  const page = await fetchPage(address, request).catch(() => undefined);
  if (opening !== request) return false;
  callOff();
  if (page === undefined) emit("problem", gettext("The server cannot be reached. Check your connection."));
  // A move that has no answer yet keeps its game on screen.
  if (page === undefined || server.pending) return true;
  if (!page) return location.assign(address);
  if (location.href !== address) history.pushState(null, "", address);
  return show(page);
}

on("move", callOff);
