// The ends of lists, which Safari 15 and Chrome 90 have no methods for.

export const lastOf = (list) => list[list.length - 1];

/** The index of the last item that passes `test`, or -1. */
export const lastIndex = (list, test) => list.map((item) => Boolean(test(item))).lastIndexOf(true);
