// Where each point lies on a straightened picture, and what its number is once home is known.
// A slot is a place on the picture, clockwise from the top left; 24 is the bar.

import { BAR, CHECKERS, OFF } from "../../components/moves.js";
import { _ } from "../../lib/words.js";

export const BAR_SLOT = 24;
export const SLOTS = Array.from({ length: BAR_SLOT + 1 }, (_none, slot) => slot);
const RIM = 6; // Hundredths of the straightened picture that lie outside the playing surface, on each side.
const COLUMN = (100 - 2 * RIM) / 13;

// The quarter of the picture in which Light's home board lies.
/** @param {Layout} layout */
function homeName({ near, home_right: isRight }) {
  if (near) return isRight ? _("Upper right") : _("Upper left");
  return isRight ? _("Lower right") : _("Lower left");
}

// The layouts with their names, in reading order.
/** @param {Layout[]} layouts */
export const homeChoices = (layouts) =>
  [...layouts]
    .sort((a, b) => b.near - a.near || Number(a.home_right) - Number(b.home_right))
    .map((layout) => ({ layout, name: homeName(layout) }));

// A side's own number for the point at a slot.
/** @param {number} slot @param {number} side @param {Layout} layout */
export function pointAt(slot, side, layout) {
  if (slot === BAR_SLOT) return BAR;
  const lights = layout.slots.indexOf(slot) + 1;
  return side ? BAR - lights : lights;
}

// Each side's counts by its own points, from its counts by slot. Those not on the board are borne off.
/** @param {number[][]} bySlot @param {Layout} layout @returns {number[][]} */
export function checkersOf(bySlot, layout) {
  return bySlot.map((counts, side) => {
    const own = Array(BAR + 1).fill(0);
    for (const slot of SLOTS) own[pointAt(slot, side, layout)] = counts[slot];
    own[OFF] = Math.max(0, CHECKERS - onBoard(own));
    return own;
  });
}

/** @param {number[]} own */
export const onBoard = (own) => own.slice(1).reduce((sum, count) => sum + count);

// A slot's rectangle in hundredths of the picture, widened towards the bar to so many columns.
/** @param {number} slot @param {number} columns */
export function outline(slot, columns = 1) {
  const isFar = slot < 12;
  if (slot === BAR_SLOT) return { x: RIM + 6 * COLUMN, y: RIM, width: COLUMN, height: 100 - 2 * RIM };
  const column = isFar ? slot : 23 - slot;
  const x = RIM + (column > 5 ? column + 2 - columns : column) * COLUMN;
  return { x, y: isFar ? RIM : 53, width: columns * COLUMN, height: 47 - RIM };
}
