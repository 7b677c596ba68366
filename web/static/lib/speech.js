// Saying things aloud one at a time, and never falling behind.

import { _, language, pgettext } from "./words.js";

// How long to wait for an utterance's end, which a browser does not always report.
const LEAST_MS = 2000;
const EACH_LETTER_MS = 120;

// Notation as it is read out: "6-1: 13/7*" becomes "6 1: 13 to 7".
/** @param {string} text */
export const spoken = (text) =>
  text
    .replaceAll("*", "")
    .replace(/\w+(\/\w+)+/g, (move) =>
      move
        .split("/")
        .map((point) => ({ bar: _("bar"), off: _("off") })[point] ?? point)
        .reduce((start, end) => pgettext("a spoken move", "{start} to {end}", { start, end })),
    )
    .replace(/(\d)-(\d)/g, "$1 $2");

// Holds back what is unsaid itself, since the browser's own queue cannot drop one utterance.
export class Speech {
  /** @type {Announcement[]} */
  #wanted = [];
  /** @type {Set<string>} */
  #begun = new Set();
  // The utterance is held because Chrome reports no end for one that has been collected.
  /** @type {{item: Announcement, utterance: SpeechSynthesisUtterance} | null} */
  #saying = null;
  #timer = 0;

  // `onFailure` is called when the browser refuses to speak, or has no voice.
  /** @param {() => void} onFailure */
  constructor(onFailure) {
    this.onFailure = onFailure;
  }

  // Takes all that is worth saying now, the most urgent first. Each is said once, and what is no longer listed is not.
  /** @param {Announcement[]} items */
  want(items) {
    this.#wanted = items;
    this.#begun = new Set(items.map(({ key }) => key).filter((key) => this.#begun.has(key)));
    const [now, next] = [this.#saying?.item, this.#next];
    if (now && next && this.#givesWay(now, next)) {
      this.#begun.delete(now.key); // If it still holds, it is said afterwards.
      this.#cut();
    }
    if (!this.#saying) this.#goOn();
  }

  stop() {
    this.#wanted = [];
    if (this.#saying) this.#cut();
  }

  get #next() {
    return this.#wanted.find(({ key }) => !this.#begun.has(key));
  }

  // A call cuts in, and is itself cut only by a call that replaces it. Anything else is cut once it no longer holds.
  /** @param {Announcement} now @param {Announcement} next */
  #givesWay(now, next) {
    const holds = this.#begun.has(now.key);
    return now.kind === "call" ? next.kind === "call" && !holds : next.kind === "call" || !holds;
  }

  #cut() {
    this.#saying = null;
    clearTimeout(this.#timer);
    speechSynthesis.cancel();
  }

  #goOn() {
    const item = this.#next;
    this.#saying = null;
    clearTimeout(this.#timer);
    if (!item) return;
    const utterance = Object.assign(new SpeechSynthesisUtterance(spoken(item.text)), { lang: language });
    const isOn = () => this.#saying?.utterance === utterance;
    utterance.onend = () => isOn() && this.#goOn();
    utterance.onerror = ({ error }) => {
      if (!isOn()) return;
      if (error !== "interrupted" && error !== "canceled") this.onFailure();
      this.#goOn();
    };
    const giveUp = () => {
      this.#cut();
      this.#goOn();
    };
    this.#begun.add(item.key);
    this.#saying = { item, utterance };
    this.#timer = setTimeout(giveUp, LEAST_MS + EACH_LETTER_MS * item.text.length);
    speechSynthesis.speak(utterance);
  }
}
