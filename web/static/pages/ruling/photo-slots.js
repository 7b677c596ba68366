// Where each point lies on a straightened picture, and what its number is once home is known.
// A slot is a place on the picture, clockwise from the top left; 24 is the bar.

import { BAR, OFF } from "../../components/board.js";

export const CHECKERS = 15;
export const BAR_SLOT = 24;
export const SLOTS = Array.from({ length: BAR_SLOT + 1 }, (_, slot) => slot);
const RIM = 6; // Hundredths of the straightened picture that lie outside the playing surface, on each side.
const COLUMN = (100 - 2 * RIM) / 13;
// Each quarter, by the slot of the ace point in it.
export const HOMES = new Map([
  [0, "Upper left"],
  [11, "Upper right"],
  [23, "Lower left"],
  [12, "Lower right"],
]);

export const isFar = (slot) => slot < 12;

export function pointAt(slot, side, ace) {
  if (slot === BAR_SLOT) return BAR;
  const steps = ((ace % 12 ? ace - slot : slot - ace) + 24) % 24;
  return side ? 24 - steps : steps + 1;
}

// Each side's counts by its own points, from its counts by slot. Those not on the board are borne off.
export function checkersOf(bySlot, ace) {
  return bySlot.map((counts, side) => {
    const own = Array(BAR + 1).fill(0);
    for (const slot of SLOTS) own[pointAt(slot, side, ace)] = counts[slot];
    own[OFF] = Math.max(0, CHECKERS - onBoard(own));
    return own;
  });
}

export const onBoard = (own) => own.slice(1).reduce((sum, count) => sum + count);

export function outline(slot, columns = 1) {
  if (slot === BAR_SLOT) return { x: RIM + 6 * COLUMN, y: RIM, width: COLUMN, height: 100 - 2 * RIM };
  const column = isFar(slot) ? slot : 23 - slot;
  const x = RIM + (column + (column > 5) - (column > 5 ? columns - 1 : 0)) * COLUMN;
  return { x, y: isFar(slot) ? RIM : 53, width: columns * COLUMN, height: 47 - RIM };
}
