// The ways to shorten each of a set of names, by whole words and initials.

// A word may also end at a capital or a figure, as in "MaríaJosé58".
const WORD = /\p{Lu}?[\p{Ll}\p{Lo}\p{M}'’]+|\p{Lu}+(?!\p{Ll})|\p{N}+/gu;
const PARTICLE = /^(de|del|el|la|las|los|y|e|i|da|do|van|von|of|the)$/i;

const FEWEST_LETTERS = 3;

const isNumber = (text) => /^\p{N}+$/u.test(text);
const initial = (word) => (isNumber(word) ? word : `${[...word][0].toUpperCase()}.`);
const wordsOf = (name) => [...name.matchAll(WORD)].filter(([word]) => !PARTICLE.test(word));

/** The best first. */
function formsOf(name) {
  const found = wordsOf(name);
  if (found.length < 2) return [name];
  const words = found.map(([word]) => word);
  const [first, ...rest] = words;
  const beginnings = found.map(({ index }, at) => name.slice(0, index + words[at].length));
  const ends = found.slice(1).map(({ index }) => name.slice(index));
  return [
    name,
    ...beginnings.slice(1).reverse(),
    // "Bot experto" is never "Bot E.".
    ...rest.filter((word) => /^\p{Lu}/u.test(word)).slice(0, 1).map((word) => `${first} ${initial(word)}`),
    first,
    ...ends,
    ...rest.map((word) => `${first} ${word}`),
    ...rest,
    ...rest.map((word) => `${first} ${initial(word)}`),
  ].filter((form) => form === name || (!isNumber(form) && !/^[^(]*\)|\([^)]*$/.test(form)));
}

/** Key -> the names that have it. */
function group(names, keysOf) {
  const groups = new Map();
  for (const name of names) {
    for (const key of new Set(keysOf(name))) groups.set(key, [...(groups.get(key) ?? []), name]);
  }
  return groups;
}

/** "Inmacul…", and so on down to the fewest letters that begin no other of `names`. */
function beginningsOf(name, names) {
  const letters = [...name];
  const beginnings = letters.map((_, at) => letters.slice(0, at).join("")).slice(FEWEST_LETTERS);
  const isOnlyMine = (beginning) => names.every((other) => other === name || !other.startsWith(beginning));
  return beginnings.filter(isOnlyMine).reverse().map((beginning) => `${beginning}…`);
}

const initialsOf = (name) => wordsOf(name).map(([word]) => initial(word)).join("") || [...name][0];

/**
 * Gives a function from one of `names` to its `forms`, the best first, its `beginnings`, and its
 * `initials`, the last resort. None of them could be taken for another of the names.
 */
export function shortForms(names) {
  const all = [...new Set(names)].sort();
  const owners = group(all, (name) => formsOf(name).map((form) => form.toLowerCase()));
  const namesakes = group(all, (name) => [initialsOf(name)]);
  return (name) => {
    const isOnlyMine = (form) => form === name || owners.get(form.toLowerCase()).length === 1;
    const alike = namesakes.get(initialsOf(name));
    return {
      forms: formsOf(name).filter(isOnlyMine),
      beginnings: beginningsOf(name, all),
      initials: initialsOf(name) + (alike.length > 1 ? alike.indexOf(name) + 1 : ""),
    };
  };
}
