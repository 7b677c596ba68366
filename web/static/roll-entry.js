// Entering a roll by hand: two taps, or two keys from 1 to 6.

import { button, el } from "./dom.js";
import { die } from "./pieces.js";

const FACES = [1, 2, 3, 4, 5, 6];

// `prompts` are shown before the first die and before the second.
export function rollEntry(prompts, onRoll, { hasKeys = true } = {}) {
  let first = null;
  const prompt = el("p", { "aria-live": "polite" }, prompts[0]);
  const press = (value) => {
    if (first !== null) onRoll([first, value]);
    first = first === null ? value : null;
    prompt.textContent = prompts[first === null ? 0 : 1];
    keys.forEach((key, index) => key.setAttribute("aria-pressed", FACES[index] === first));
  };
  const keys = FACES.map((value) =>
    button(die(value), () => press(value), { "aria-label": `Die ${value}`, "aria-keyshortcuts": hasKeys && value }),
  );
  return el("div", { class: "roll-entry" }, prompt, el("div", { class: "dice-pad" }, keys));
}

// Every roll as one button, so that a correction is a single tap.
export function rollGrid(current, onRoll) {
  const rolls = FACES.flatMap((high) => FACES.slice(0, high).map((low) => [high, low]));
  const choice = (roll) =>
    button(roll.join("-"), () => onRoll(roll), { "aria-pressed": String(roll.join("-") === current) });
  return el("div", { class: "roll-grid" }, rolls.map(choice));
}
