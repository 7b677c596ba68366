// The clock's part of the form for a new match.

import { fieldOf, inputOf } from "../../lib/dom.js";

// The time control, or null with the clock off. An empty field is the usual.
/** @param {HTMLFormElement} form @returns {import("../../api.js").TimeControlRequest | null} */
export function readClock(form) {
  if (!inputOf(form, "clock").checked) return null;
  /** @param {string} name @param {number} unit */
  const seconds = (name, unit) => (inputOf(form, name).value ? unit * inputOf(form, name).valueAsNumber : null);
  return {
    delay_s: seconds("delay_s", 1),
    reserve_s: seconds("reserve_minutes", 60),
    delay_restarts: inputOf(form, "delay_restarts").checked,
    lifting_costs_delay: inputOf(form, "lifting_costs_delay").checked,
    sure_win_stands: JSON.parse(fieldOf(form, "sure_win_stands").value),
  };
}
