// Setting up a position by tapping the board with a brush: a player's checkers, or the one that removes.

import { BAR, OFF } from "../../components/moves.js";

export const REMOVE = 2;

// The checkers after a tap on a point, which is numbered for the player on roll. They come from and go to each
// side's borne-off pile, so there are always fifteen. A tap that can do nothing gives the reason instead.
/** @param {number[][]} before @param {number} onRoll @param {number} point @param {number} brush
 * @returns {number[][] | "all_on_board" | "occupied"} */
export function painted(before, onRoll, point, brush) {
  if (point === OFF) return before;
  const checkers = structuredClone(before);
  /** @param {number} side */
  const own = (side) => (side === onRoll || point === BAR ? point : BAR - point);
  /** @param {number} side @param {number} count */
  const move = (side, count) => {
    checkers[side][own(side)] += count;
    checkers[side][OFF] -= count;
  };
  const there = [onRoll, 1 - onRoll].find((side) => checkers[side][own(side)]);
  if (brush === REMOVE) {
    if (there !== undefined) move(there, -1);
    return checkers;
  }
  if (point !== BAR && there === 1 - brush) return "occupied";
  if (!checkers[brush][OFF]) return "all_on_board";
  move(brush, 1);
  return checkers;
}
