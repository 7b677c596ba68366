// Keeps what is done on this device until the server has it, and gives the clock as it then will be.

import { Refusal } from "../../lib/api.js";
import { runTo } from "../../lib/clock-reading.js";
import { foresee } from "./foresee.js";

/** @typedef {import("./foresee.js").ClockAction} ClockAction */
/** @typedef {import("../../api.js").ClockedMatchJson} ClockedMatch */
/** @typedef {{match: number, body: ClockAction, revision?: number}} Kept `revision` is the server's, once it is sent. */
/**
 * @typedef {object} Device
 * @property {() => number} now The server's time.
 * @property {Pick<Storage, "getItem" | "setItem">} storage
 * @property {(match: number, body: ClockAction) => Promise<{revision: number}>} post
 * @property {(ms: number) => Promise<void>} pause
 * @property {(refusal: Refusal) => void} onRefused
 */

const KEPT = "tableside.clock-unsent";
const RETRY_MS = 500;
// After any other answer, such as a full disk's, the action is sent again. 403 is for a match that has left the table.
const FINAL_STATUSES = [400, 403, 404, 409, 422];

// To undo a pause would charge its time to a player, so it is resumed instead.
/** @param {ClockAction} action */
const isUndoable = (action) =>
  action.action === "pause" ? action.reason === "between_games" : action.action !== "resume";

export class Keeper {
  #device;
  /** @type {Kept[]} */
  #kept;
  /** @type {ClockedMatch | null} */
  #match = null;
  #isSending = false;

  /** @param {Device} device */
  constructor(device) {
    this.#device = device;
    this.#kept = JSON.parse(device.storage.getItem(KEPT) ?? "[]");
    this.#send();
  }

  get unsent() {
    return this.#kept.filter((kept) => kept.revision === undefined).length;
  }

  // Takes the server's latest word on the match at the table.
  /** @param {ClockedMatch | null} match */
  hear(match) {
    this.#match = match;
    this.#keep(this.#kept.filter((kept) => !this.#isHeardOf(kept)));
  }

  // The clock now, or null if there is none.
  reading() {
    const { start, actions } = this.#ahead();
    return start && runTo(actions.reduce(foresee, start), this.#device.now());
  }

  /** @param {ClockAction} action */
  act(action) {
    this.#add({ ...action, made_ms: this.reading()?.now_ms, key: crypto.randomUUID() });
  }

  // The action that takes back the last one, or null. Of the server's, only the last can be taken back at a time.
  /** @returns {ClockAction | null} */
  get undoing() {
    const { start, actions } = this.#ahead();
    const [own, last] = [actions.filter(isUndoable).at(-1), this.#match?.last_step];
    if (own) return { action: "undo_clock", key: own.key };
    return last && start === this.#match?.clock ? { action: "undo_clock", key: last.key, step: last.id } : null;
  }

  undo() {
    const action = this.undoing;
    if (action) this.#add(action);
  }

  // The server's reading, and what was done here that it does not yet show.
  #ahead() {
    const match = this.#match;
    let start = match?.clock ?? null;
    /** @type {ClockAction[]} */
    let actions = [];
    for (const { body } of this.#kept.filter((kept) => kept.match === match?.id)) {
      const last = match?.last_step;
      if (body.action !== "undo_clock") {
        if (!match?.keys.includes(body.key ?? "")) actions.push(body);
      } else if (last && (body.key ? body.key === last.key : body.step === last.id)) {
        start = last.clock_without;
      } else {
        actions = actions.filter(({ key }) => key !== body.key);
      }
    }
    return { start, actions };
  }

  /** @param {Kept} kept */
  #isHeardOf({ match, revision }) {
    return revision !== undefined && (match !== this.#match?.id || revision <= this.#match.revision);
  }

  /** @param {ClockAction} body */
  #add(body) {
    if (!this.#match) return;
    this.#keep([...this.#kept, { match: this.#match.id, body }]);
    this.#send();
  }

  /** @param {Kept[]} kept */
  #keep(kept) {
    this.#kept = kept;
    this.#device.storage.setItem(KEPT, JSON.stringify(kept));
  }

  // Sends one at a time, in order, each until it is answered.
  async #send() {
    if (this.#isSending) return;
    this.#isSending = true;
    while (this.unsent) await this.#sendOne(this.#kept.filter((kept) => kept.revision === undefined)[0]);
    this.#isSending = false;
  }

  /** @param {Kept} kept */
  async #sendOne(kept) {
    try {
      kept.revision = (await this.#device.post(kept.match, kept.body)).revision;
      this.hear(this.#match);
    } catch (error) {
      if (!(error instanceof Refusal && FINAL_STATUSES.includes(error.status ?? 0))) {
        await this.#device.pause(RETRY_MS);
        return;
      }
      this.#keep(this.#kept.filter((each) => each !== kept));
      if (kept.match === this.#match?.id) this.#device.onRefused(error);
    }
  }
}
