// One side's 26 counts, from those that are not zero.
export const side = (counts) => Array.from({ length: 26 }, (_, point) => counts[point] ?? 0);
