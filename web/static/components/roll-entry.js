// Entering a roll by hand: two taps, or two keys from 1 to 6.

import { button, el } from "../lib/dom.js";
import { _ } from "../lib/words.js";
import { die } from "./pieces.js";

const FACES = [1, 2, 3, 4, 5, 6];

// `prompts` are shown before the first die and before the second.
/** @param {string[]} prompts @param {(dice: Pair) => unknown} onRoll @param {{hasKeys?: boolean}} [options] */
export function rollEntry(prompts, onRoll, { hasKeys = true } = {}) {
  /** @type {number | null} */
  let first = null;
  const prompt = el("p", { "aria-live": "polite" });
  /** @param {number | null} value */
  const hold = (value) => {
    first = value;
    prompt.textContent = prompts[first === null ? 0 : 1];
    cancel.disabled = first === null;
    for (const [index, key] of keys.entries()) key.setAttribute("aria-pressed", String(FACES[index] === first));
  };
  /** @param {number} value */
  const press = (value) => {
    if (first !== null) onRoll([first, value]);
    hold(first === null ? value : null);
  };
  const keys = FACES.map((value) =>
    button(die(value), () => press(value), {
      "aria-label": _("Die {value}", { value }),
      "aria-keyshortcuts": hasKeys && value,
    }),
  );
  const cancel = button("✕", () => hold(null), {
    class: "quiet cancel",
    "aria-label": _("Cancel the first die"),
    "aria-keyshortcuts": "Escape Backspace",
  });
  hold(null);
  return el("div", { class: "roll-entry" }, prompt, el("div", { class: "dice-pad" }, keys, cancel));
}
