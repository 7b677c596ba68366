// The buttons of the walk. Each sends the action that the server wrote for it, with its revision.

import { send } from "../../lib/actions.js";
import { button, el } from "../../lib/dom.js";
import { pgettext } from "../../lib/words.js";

/** @typedef {import("../../api.js").OptionJson} WalkOption */

const HOLD_MS = 450; // An answer brings the next turn under the finger, and a double tap must not answer both.

export class Options {
  #isBusy = false;

  // `onTried` follows each action, taken or not, and draws what comes next.
  /** @param {number} matchId @param {HTMLElement} page @param {() => Promise<unknown>} onTried */
  constructor(matchId, page, onTried) {
    this.path = { match_id: matchId };
    this.page = page;
    this.onTried = onTried;
  }

  /** @param {WalkOption} option @param {{key?: string, kind?: string}} [look] */
  button({ label, action }, { key, kind } = {}) {
    const hint = key && el("kbd", { "aria-hidden": "true" }, key === "Enter" ? pgettext("the key", "Enter") : key);
    const attributes = { class: kind, "aria-keyshortcuts": key, "aria-disabled": String(this.#isBusy) };
    return button([hint, label], () => this.#take(action), attributes);
  }

  /** @param {import("../../api.js").OpenedStopJson} stop */
  ofStop({ question, agree, others }) {
    return [
      question && el("p", { class: "asked" }, question),
      agree && this.button(agree, { key: "Enter", kind: "primary" }),
      others.map((option, index) => this.button(option, { key: index < 9 ? String(index + 1) : undefined })),
    ];
  }

  /** @param {WalkOption["action"]} body */
  async #take(body) {
    if (this.#isBusy) return;
    this.#setBusy(true);
    await send("POST /api/matches/<match_id>/actions", { path: this.path, body });
    await this.onTried();
    setTimeout(() => this.#setBusy(false), HOLD_MS);
  }

  /** @param {boolean} isBusy */
  #setBusy(isBusy) {
    this.#isBusy = isBusy;
    for (const each of this.page.querySelectorAll("[aria-disabled]")) each.ariaDisabled = String(isBusy);
  }
}
