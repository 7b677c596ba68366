// A clock's reading, run forward on this device between the server's answers.

import { clock } from "./units.js";

/** @typedef {import("../api.js").ClockJson} Reading */

// The reading at `ms`, by the server's time, if nothing happens until then.
/** @param {Reading} reading @param {number} ms @returns {Reading} */
export function runTo(reading, ms) {
  const { running, delay_left_s: delay, out_of_time: out } = reading;
  const elapsed = Math.max(ms - reading.now_ms, 0) / 1000;
  const later = { ...reading, now_ms: Math.max(ms, reading.now_ms) };
  if (running === null) return later;
  later.left_s = [...reading.left_s];
  later.left_s[running] = Math.max(reading.left_s[running] - Math.max(elapsed - delay, 0), 0);
  later.delay_left_s = Math.max(delay - elapsed, 0);
  if (!later.left_s[running] && !out.includes(running)) later.out_of_time = [...out, running];
  return later;
}

// Whole seconds, rounded up, so that 0 shows only when nothing is left.
/** @param {number} seconds */
export const wholeSeconds = (seconds) => Math.ceil(Math.round(1000 * seconds) / 1000);

// As in "12:05".
/** @param {number} seconds */
export const timeText = (seconds) => clock(wholeSeconds(seconds));
