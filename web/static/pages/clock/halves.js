// The clock's two halves: each player's time, the score, and what the clock is waiting for.

import { token } from "../../components/pieces.js";
import { timeText, wholeSeconds } from "../../lib/clock-reading.js";
import { $, showIfChanged } from "../../lib/dom.js";
import { _ } from "../../lib/words.js";
import { isBetweenGames } from "./foresee.js";

/** @typedef {import("../../api.js").ClockJson} Reading */
/** @typedef {import("../../api.js").ClockedMatchJson} ClockedMatch */

const NOTICE_MS = 4000;

let notice = { text: "", until: 0 };

// Shows a sentence on both halves for a moment. An empty one clears it.
/** @param {string} text */
export function notify(text) {
  notice = { text, until: performance.now() + NOTICE_MS };
}

/** @param {HTMLElement} node @param {string} text */
function write(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

// Why the clock is not running, or else who is out of time.
/** @param {ClockedMatch} match @param {Reading} reading */
function state({ names, headline, call }, reading) {
  const [first, second] = reading.out_of_time.map((player) => names[player]);
  /** @param {Reading["stopped"][number]} stop */
  const isFor = (stop) => reading.stopped.includes(stop);
  if (isFor("match_over")) return headline;
  if (isFor("director")) return _("Stopped for the director");
  if (isFor("break")) return _("Stopped for a break");
  if (call && (isFor("illegal_play") || isFor("invalid_throw"))) return call;
  if (isBetweenGames(reading)) return _("The loser of the opening roll presses");
  if (reading.running === null) return _("Paused");
  if (second) return _("Both are out of time, {name} first", { name: first });
  return first ? _("{name} is out of time", { name: first }) : "";
}

/** @param {ClockedMatch} match @param {Reading} reading */
export function drawHalves(match, reading) {
  const text =
    (performance.now() < notice.until && notice.text) ||
    [state(match, reading), match.decision].filter(Boolean).join(" · ");
  write($("#said"), text);
  for (const player of /** @type {const} */ ([0, 1])) {
    const half = $(`#half-${player}`);
    /** @param {string} name */
    const part = (name) => $(`#half-${player} .${name}`);
    const [left, isBetween] = [timeText(reading.left_s[player]), isBetweenGames(reading)];
    const isOnTurn = reading.turn === player && !isBetween && !reading.stopped.includes("match_over");
    half.classList.toggle("running", reading.running === player);
    half.classList.toggle("on-turn", isOnTurn);
    half.classList.toggle("out", reading.left_s[player] === 0);
    half.style.setProperty("--digits", String(Math.max(left.length, 5)));
    write(part("left"), left);
    write(part("delay"), isOnTurn && reading.delay_left_s ? String(wholeSeconds(reading.delay_left_s)) : "");
    write(part("state"), text);
    write(part("points"), `${match.score[player]}\u2013${match.score[1 - player]}`);
    write(part("terms"), match.terms.join(" · "));
    const name = match.names[player];
    showIfChanged(part("token-place"), match.colours, () => token(player, match.colours));
    write(part("name"), name);
  }
}
