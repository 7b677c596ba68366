// The names, length and rules of one of the footage's matches, or of all.

import { MatchForm } from "../../components/match-form.js";
import { $, el, show } from "../../lib/dom.js";
import { _ } from "../../lib/words.js";

export class TermsForm {
  #whose = $("#whose select", HTMLSelectElement);
  #button = $("#save", HTMLButtonElement);
  #form;
  #send;
  /** @type {Answer<"GET /api/videos/<video>/matches"> | null} */
  #listed = null;
  #saved = ""; // The form as it was filled or last saved.

  /** @param {HTMLFormElement} element @param {(change: VideoChange) => Promise<boolean>} send */
  constructor(element, send) {
    this.#form = new MatchForm(element);
    this.#send = send;
    this.#fill();
    this.#whose.addEventListener("change", () => this.#fill());
    element.addEventListener("input", () => this.#showSaved(false));
    element.addEventListener("submit", async (event) => {
      event.preventDefault();
      this.#showSaved(await this.save());
    });
  }

  get #isChanged() {
    return JSON.stringify(this.#form.read()) !== this.#saved;
  }

  get isInUse() {
    return this.#isChanged || this.#form.form.querySelector(":is(input, select):focus") !== null;
  }

  /** @param {Answer<"GET /api/videos/<video>/matches">} listed */
  offer(listed) {
    const [{ matches }, chosen] = [listed, this.#whose.value];
    this.#listed = listed;
    $("#whose").hidden = matches.length < 2;
    show(
      this.#whose,
      el("option", { value: "" }, _("All the matches")),
      matches.map(({ id, title }, number) =>
        el("option", { value: id, selected: matches.length > 1 && String(id) === chosen }, `${number + 1}. ${title}`),
      ),
    );
    if (!this.#isChanged) this.#fill();
  }

  // Sends what has been changed, so that each match keeps the rest as it has it. Resolves to whether all is saved.
  async save() {
    if (!this.#isChanged) return true;
    if (!this.#form.form.reportValidity()) return false;
    const [now, before] = [this.#form.read(), JSON.parse(this.#saved)];
    const changed = Object.entries(now).filter(
      ([name, value]) => JSON.stringify(value) !== JSON.stringify(before[name]),
    );
    const isTaken = await this.#send({ ...Object.fromEntries(changed), match: Number(this.#whose.value) || null });
    if (isTaken) this.#saved = JSON.stringify(now);
    return isTaken;
  }

  #fill() {
    const matches = this.#listed?.matches ?? [];
    const match = matches.find(({ id }) => String(id) === this.#whose.value) ?? matches[0];
    this.#form.fill(match?.form ?? this.#listed?.form);
    this.#saved = JSON.stringify(this.#form.read());
  }

  /** @param {boolean} isSaved */
  #showSaved(isSaved) {
    this.#button.textContent = isSaved ? _("Saved") : _("Save");
  }
}
