// With two decks a hand can hold one code twice. On screen each copy has an id of its own, which
// lasts while I hold it: its code, or for the other copy its code and a plus.
import { on } from "./events.js";
import { without } from "./lists.js";

// In the order in which they came to me.
let held = null;
let leaving = null;

on("hand", () => (held = leaving = null));

export const codeOf = (id) => id?.replace("+", "");

/** For each group of codes, its ids. No id is used twice, and the earlier ones go first. */
export function copiesFor(groups, ids) {
  const left = [...ids];
  const take = (code) => {
    const index = left.findIndex((id) => codeOf(id) === code);
    return index < 0 ? [] : left.splice(index, 1);
  };
  return groups.map((codes) => codes.flatMap(take));
}

/** The ids of a hand, the latest to come last. `earlier` are those from before the page loaded. */
export function idsOf(hand, earlier) {
  held ??= earlier ?? [];
  const leavingLast = [...held].sort((a, b) => (a === leaving) - (b === leaving));
  const [staying] = copiesFor([hand], leavingLast);
  held = held.filter((id) => staying.includes(id));
  for (const code of without(hand, held.map(codeOf))) held.push(held.includes(code) ? `${code}+` : code);
  return [...held];
}

/** The server is told only a code, so this says which copy is to leave the screen. */
export function letGo(id) {
  leaving = id;
}
