// Fits every element of the class "short-name", which holds a name and nothing else, to its line.
// The whole name stays in it, unseen, for screen readers and so that the element keeps its size.
import { html } from "./dom.js";
import { shortForms } from "./short-forms.js";

// Letters shrink this far before a word is given up, and to the least size before initials are used.
const SLIGHTLY = 0.85;
const LEAST_PX = 12;

const elements = document.getElementsByClassName("short-name");
const ruler = document.createElement("canvas").getContext("2d");
const resizes = new ResizeObserver(fitAll);
const watched = new Set();

export const shortName = (name) => html("strong", { class: "short-name" }, name);

function bestFit(element, { forms, beginnings, initials }) {
  const { fontWeight, fontSize, fontFamily } = getComputedStyle(element);
  ruler.font = `${fontWeight} ${fontSize} ${fontFamily}`;
  const sized = (form) => ({ form, scale: Math.min(1, (element.clientWidth - 1) / ruler.measureText(form).width) });
  const choices = forms.map(sized);
  const isLegible = ({ scale }) => scale * Number.parseFloat(fontSize) >= LEAST_PX;
  return (
    choices.find((choice) => choice.scale >= SLIGHTLY && isLegible(choice)) ??
    choices.filter(isLegible).sort((a, b) => b.scale - a.scale)[0] ??
    beginnings.map(sized).find(({ scale }) => scale === 1) ??
    { form: initials, scale: 1 }
  );
}

function show(element, fit) {
  element.querySelector("[data-form]")?.remove();
  element.classList.toggle("shortened", Boolean(fit));
  if (!fit) return element.removeAttribute("title");
  element.title = element.textContent;
  const short = element.appendChild(html("span", { "data-form": fit.form, "aria-hidden": "true" }));
  short.style.fontSize = `${fit.scale}em`;
}

function fitAll() {
  const all = [...elements];
  const formsFor = shortForms(all.map(({ textContent }) => textContent.trim()));
  // All are measured before any is changed, so that the page is laid out only once.
  const fits = all.map((one) => one.scrollWidth > one.clientWidth && bestFit(one, formsFor(one.textContent.trim())));
  for (const [index, element] of all.entries()) show(element, fits[index]);
}

function watchAll() {
  for (const gone of [...watched].filter(({ isConnected }) => !isConnected)) {
    resizes.unobserve(gone);
    watched.delete(gone);
  }
  for (const added of [...elements].filter((element) => !watched.has(element))) {
    resizes.observe(added);
    watched.add(added);
  }
}

new MutationObserver(watchAll).observe(document.body, { childList: true, subtree: true });
watchAll();
