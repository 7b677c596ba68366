// Entering a play: tap a checker and then its point, or type the notation. The referee judges either.

import { button, el } from "../lib/dom.js";
import { _, pgettext } from "../lib/words.js";
import { drawBoard } from "./board.js";
import { TappedPlay } from "./moves.js";

export class PlayEntry {
  #input = el("input", {
    "aria-label": _("The play"),
    placeholder: _("Tap, or type: 13/8"),
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
  });
  #wipe = button(_("Clear"), () => this.#clear(""));
  #submit = el("button");

  // `idleBoard` is shown until the first tap, where that is not the position being played.
  /**
   * @param {HTMLElement} boardNode
   * @param {DrawnBoard} board
   * @param {(play: string) => unknown} onPlay
   * @param {{cannotMove?: boolean, idleBoard?: DrawnBoard}} [options]
   */
  constructor(boardNode, board, onPlay, { cannotMove = false, idleBoard = board } = {}) {
    this.boardNode = boardNode;
    this.cannotMove = cannotMove;
    this.idleBoard = idleBoard;
    this.play = new TappedPlay(board);
    this.form = el(
      "form",
      { class: "play-entry", "data-player": String(board.player) },
      this.#input,
      this.#wipe,
      this.#submit,
    );
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      onPlay(this.#input.value);
    });
    this.#input.addEventListener("input", () => this.#clear(this.#input.value));
    this.#draw();
  }

  /** @param {string} text */
  #clear(text) {
    this.play = new TappedPlay(this.play.board);
    if (this.#input.value !== text) this.#input.value = text;
    this.#draw();
  }

  /** @param {number} point */
  #tap(point) {
    if (this.play.tap(point)) this.#input.value = this.play.notation;
    this.#draw();
  }

  #draw() {
    const { board, checkers, moves, selected, isEmpty: isIdle } = this.play;
    const drafted = { ...board, checkers, arrows: { player: board.player, moves }, selected };
    drawBoard(this.boardNode, isIdle ? this.idleBoard : drafted, (point) => this.#tap(point));
    const isEmpty = !this.#input.value.trim();
    this.#wipe.hidden = isEmpty && isIdle;
    this.#submit.textContent = isEmpty ? _("No move") : pgettext("send a play", "Enter");
    this.#submit.className = !isEmpty || this.cannotMove ? "primary" : "";
  }
}
