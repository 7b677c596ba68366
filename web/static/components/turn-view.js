// One entry of the score sheet, opened: its board beside its photos, the ruling, and the corrections.

import { reason, request, toast } from "../lib/api.js";
import { drawBoard } from "./board.js";
import { editControls, insertControls } from "./corrections.js";
import { $, button, el, show } from "../lib/dom.js";
import { entryPictures } from "./proof.js";
import { withWholeRolls } from "./pieces.js";
import { origin } from "./score-sheet.js";
import { tie } from "../lib/actions.js";

export class TurnView {
  #latest = 0;
  #opened = null;
  #drawn = null;

  // `onEdited` follows every attempt at an edit. `onFinished` is called once the entry needs no more, or is gone.
  // `onPutBack` is given only at the table.
  constructor({ onEdited = () => {}, onFinished, onPutBack = null }) {
    Object.assign(this, { onEdited, onFinished, onPutBack });
  }

  // `draft` is the turn being made up, as the route's parameters. Resolves to whether the entry is now shown.
  async open(matchId, key, draft = {}) {
    [this.#opened, this.#drawn] = [{ matchId, key, draft }, null];
    return this.#load((error) => toast(reason(error)));
  }

  // After news of the match: redraw only if the entry reads differently.
  async refresh() {
    await this.#load((error) => error.status === 404 && this.onFinished());
  }

  async #load(onError) {
    const ticket = ++this.#latest;
    const { matchId, key, draft } = this.#opened;
    try {
      const response = await request(`/api/matches/${matchId}/entries/${key}?${new URLSearchParams(draft)}`);
      const { revision, ...entry } = await response.json();
      if (ticket === this.#latest) this.#draw(entry, tie($("#turn-corrections"), { id: matchId, revision }));
      return true;
    } catch (error) {
      if (ticket === this.#latest) onError(error);
      return false;
    }
  }

  #draw(entry, act) {
    const { matchId, key, draft } = this.#opened;
    if (this.#drawn === JSON.stringify(entry)) return;
    this.#drawn = JSON.stringify(entry);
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
    const board = entry.board && el("div", { class: "board" });
    if (board) drawBoard(board, entry.board);
    const mayPutBack = this.onPutBack && entry.before && entry.can.includes("strike");
    const putBack = mayPutBack && button("Put the board back to before this", () => this.onPutBack(matchId, key));
    $("#turn-title").textContent = isInserting ? `A turn before: ${entry.title}` : entry.title;
    const proof = !isInserting && entryPictures(matchId, key);
    const isPictured = entry.photos.length > 0 || !board;
    show(
      $("#turn-body"),
      el("div", { class: isPictured ? "turn" : "turn unpictured" }, board, isPictured && proof),
      entry.notes.map((note) => el("p", { class: note === entry.confirmation ? "soft" : "notice" }, withWholeRolls(note))),
      !isInserting && el("div", { class: "row about" }, origin(entry, { withDate: true }), !isPictured && proof, putBack),
    );
    show($("#turn-corrections"), (isInserting ? insertControls : editControls)(entry, board, editor));
  }
}
