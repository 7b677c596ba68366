// Moving checkers, with no drawing and no judging. Points are numbered for one player: 0 is off and 25 is the bar.

export const OFF = 0;
export const BAR = 25;
export const CHECKERS = 15;
export const PLAYERS = /** @type {const} */ ([0, 1]);

/** @param {Player} player */
export const opponent = (player) => (player ? 0 : 1);

/** @param {number} point */
export const pointName = (point) => ({ [OFF]: "off", [BAR]: "bar" })[point] ?? String(point);

// Both sides' counts after a player's moves. A lone checker that is landed on goes to the bar.
/** @param {number[][]} before @param {number} player @param {number[][]} moves */
export function afterMoves(before, player, moves) {
  const checkers = structuredClone(before);
  const [own, other] = [checkers[player], checkers[1 - player]];
  for (const [start, end] of moves) {
    own[start] -= 1;
    own[end] += 1;
    if (end !== OFF && end !== BAR && other[BAR - end] === 1) [other[BAR - end], other[BAR]] = [0, other[BAR] + 1];
  }
  return checkers;
}

// A play being tapped in: a checker and then its point, or the same checker twice to move it by the next die.
export class TappedPlay {
  /** @type {number[][]} */
  moves = [];
  /** @type {number | null} */
  selected = null;

  /** @param {DrawnBoard} board */
  constructor(board) {
    this.board = board;
  }

  get checkers() {
    return afterMoves(this.board.checkers, this.board.player, this.moves);
  }

  get notation() {
    return this.moves.map((move) => move.map(pointName).join("/")).join(" ");
  }

  get isEmpty() {
    return !this.moves.length && this.selected === null;
  }

  // The higher die, unless a move so far has used it.
  get #nextDie() {
    const [high, low] = this.board.dice ?? [0, 0];
    return this.moves.some(([start, end]) => start - end !== low) ? low : high;
  }

  // Returns whether the tap completed a move.
  /** @param {number} point */
  tap(point) {
    const start = this.selected;
    if (start === null) {
      this.selected = point !== OFF && this.checkers[this.board.player][point] ? point : null;
      return false;
    }
    this.moves.push([start, point === start ? Math.max(OFF, start - this.#nextDie) : point]);
    this.selected = null;
    return true;
  }
}
