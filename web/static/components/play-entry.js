// Entering a play: tap a checker and then its point, or type the notation. The referee judges either.

import { BAR, OFF, drawBoard, pointName } from "./board.js";
import { button, el } from "../lib/dom.js";

export class PlayEntry {
  #moves = [];
  #selected = null;
  #input = el("input", {
    "aria-label": "The play",
    placeholder: "Tap, or type: 13/8",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
  });
  #wipe = button("Clear", () => this.#clear(""));
  #submit = el("button");

  // `idleBoard` is shown until the first tap, where that is not the position being played.
  constructor(boardNode, board, onPlay, { cannotMove = false, idleBoard = board } = {}) {
    Object.assign(this, { boardNode, board, cannotMove, idleBoard });
    this.form = el("form", { class: "play-entry" }, this.#input, this.#wipe, this.#submit);
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      onPlay(this.#input.value);
    });
    this.#input.addEventListener("input", () => this.#clear(this.#input.value));
    this.#draw();
  }

  #clear(text) {
    [this.#moves, this.#selected] = [[], null];
    if (this.#input.value !== text) this.#input.value = text;
    this.#draw();
  }

  get #checkers() {
    const checkers = structuredClone(this.board.checkers);
    const [own, other] = [checkers[this.board.player], checkers[1 - this.board.player]];
    for (const [start, end] of this.#moves) {
      own[start] -= 1;
      own[end] += 1;
      if (end !== OFF && end !== BAR && other[BAR - end] === 1)
        [other[BAR - end], other[BAR]] = [0, other[BAR] + 1];
    }
    return checkers;
  }

  // The higher die, unless a move so far has used it.
  get #nextDie() {
    const [high, low] = this.board.dice;
    return this.#moves.some(([start, end]) => start - end !== low) ? low : high;
  }

  #tap(point) {
    const start = this.#selected;
    if (start === null) {
      this.#selected = point !== OFF && this.#checkers[this.board.player][point] ? point : null;
    } else {
      this.#moves.push([start, point === start ? Math.max(OFF, start - this.#nextDie) : point]);
      this.#selected = null;
      this.#input.value = this.#moves.map((move) => move.map(pointName).join("/")).join(" ");
    }
    this.#draw();
  }

  #draw() {
    const isIdle = !this.#moves.length && this.#selected === null;
    const arrows = { player: this.board.player, moves: this.#moves };
    const drafted = { ...this.board, checkers: this.#checkers, arrows, selected: this.#selected };
    drawBoard(this.boardNode, isIdle ? this.idleBoard : drafted, (point) => this.#tap(point));
    const isEmpty = !this.#input.value.trim();
    this.#wipe.hidden = isEmpty && isIdle;
    this.#submit.textContent = isEmpty ? "No move" : "Enter";
    this.#submit.className = !isEmpty || this.cannotMove ? "primary" : "";
  }
}
