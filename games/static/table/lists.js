// What lists have no methods for, at least in Safari 15 and Chrome 90.

export const lastOf = (list) => list[list.length - 1];

/** The index of the last item that passes `test`, or -1. */
export const lastIndex = (list, test) => list.map((item) => Boolean(test(item))).lastIndexOf(true);

/** `list` less one copy of each of `items`. */
export function without(list, items) {
  const left = [...list];
  for (const item of items) if (left.includes(item)) left.splice(left.lastIndexOf(item), 1);
  return left;
}
