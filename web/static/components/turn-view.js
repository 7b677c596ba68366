// One entry of the score sheet, opened: its board beside its photos, the ruling, and the corrections.

import { actionSender } from "../lib/actions.js";
import { call, isRefusal } from "../lib/api.js";
import { $, button, el, show } from "../lib/dom.js";
import { showError } from "../lib/toast.js";
import { _ } from "../lib/words.js";
import { drawBoard } from "./board.js";
import { editControls, insertControls } from "./corrections.js";
import { restsOn, withWholeRolls } from "./pieces.js";
import { entryPictures } from "./proof.js";
import { origin } from "./score-sheet.js";

export class TurnView {
  #latest = 0;
  /** @type {{matchId: number, key: string, draft: Draft}} */
  #opened = { matchId: 0, key: "", draft: {} };
  /** @type {string | null} */
  #drawn = null;

  // `onEdited` follows every attempt at an edit. `onFinished` is called once the entry needs no more, or is gone.
  // `onPutBack` is given only at the table.
  /**
   * @param {{onEdited?: () => unknown, onFinished: () => unknown, onPutBack?: ((matchId: number, key: string) => unknown) | null}} handlers
   */
  constructor({ onEdited = () => {}, onFinished, onPutBack = null }) {
    this.onEdited = onEdited;
    this.onFinished = onFinished;
    this.onPutBack = onPutBack;
  }

  // `draft` is the turn being made up, as the route's parameters. Resolves to whether the entry is now shown.
  /** @param {number} matchId @param {string} key @param {Draft} [draft] */
  async open(matchId, key, draft = {}) {
    [this.#opened, this.#drawn] = [{ matchId, key, draft }, null];
    return this.#load(showError);
  }

  // After news of the match: redraw only if the entry reads differently.
  async refresh() {
    await this.#load((error) => isRefusal(error, 404) && this.onFinished());
  }

  /** @param {(error: unknown) => unknown} onError */
  async #load(onError) {
    const ticket = ++this.#latest;
    const { matchId, key, draft } = this.#opened;
    try {
      const asking = { path: { match_id: matchId, key }, query: draft };
      const { revision, ...entry } = await call("GET /api/matches/<match_id>/entries/<key>", asking);
      if (ticket === this.#latest) this.#draw(entry, actionSender($("#turn-corrections"), { id: matchId, revision }));
      return true;
    } catch (error) {
      if (ticket === this.#latest) onError(error);
      return false;
    }
  }

  /** @param {OpenedEntry} entry @param {Act} act */
  #draw(entry, act) {
    const { matchId, key, draft } = this.#opened;
    if (this.#drawn === JSON.stringify(entry)) return;
    this.#drawn = JSON.stringify(entry);
    /** @type {Editor} */
    const editor = {
      send: async (action) => {
        const isDone = await act({ ...action, entry: key });
        await this.onEdited();
        if (!isDone) await this.refresh();
        return isDone;
      },
      finish: () => this.onFinished(),
      stay: () => {
        [this.#opened, this.#drawn] = [{ matchId, key, draft: {} }, null];
        return this.refresh();
      },
      draft: (changes) => this.open(matchId, key, { ...draft, ...changes }),
    };
    const isInserting = "insert" in draft;
    const board = entry.board ? el("div", { class: "board" }) : null;
    if (board && entry.board) drawBoard(board, entry.board);
    const mayPutBack = this.onPutBack && entry.before && entry.can.includes("strike");
    const putBack = mayPutBack && button(_("Put the board back to before this"), () => this.onPutBack?.(matchId, key));
    $("#turn-title").textContent = isInserting ? _("A turn before: {title}", { title: entry.title }) : entry.title;
    const proof = !isInserting && entryPictures(matchId, key);
    const isPictured = entry.photos.length > 0 || !board;
    show(
      $("#turn-body"),
      el("div", { class: isPictured ? "turn" : "turn unpictured" }, board, isPictured && proof),
      !isInserting && entry.doubt && el("p", { class: "notice why" }, entry.doubt.text),
      entry.warnings.map((warning) => el("p", { class: "notice" }, withWholeRolls(warning))),
      restsOn(entry.rests_on),
      entry.confirmation && el("p", { class: "soft" }, withWholeRolls(entry.confirmation)),
      !isInserting &&
        el("div", { class: "row about" }, origin(entry, { withDate: true }), !isPictured && proof, putBack),
    );
    show($("#turn-corrections"), (isInserting ? insertControls : editControls)(entry, board, editor));
  }
}
