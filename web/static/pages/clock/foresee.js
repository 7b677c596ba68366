// What the server will make of an action on the clock, so that the page can show it at once and while offline.
// It follows referee/record/fold/clock.py, and tools/bench/clock.py compares the two.

import { runTo } from "../../lib/clock-reading.js";

/** @typedef {import("../../api.js").ClockJson} Reading */
/** @typedef {Reading["stopped"][number]} Stop */
/** @typedef {Exclude<Extract<Action, {key?: string}>, {action: "claim_time"}>} ClockAction */

/** @type {Stop[]} */
const CALLS = ["invalid_throw", "illegal_play"];
/** @type {Stop[]} */
const HOLDS = ["pause", "break", "director"];
const INTERRUPTIONS = [...CALLS, ...HOLDS];

/** @param {Reading} reading @param {Stop[]} stops */
const isStoppedFor = (reading, stops) => stops.some((stop) => reading.stopped.includes(stop));

/** @param {Reading} reading */
export const isBetweenGames = (reading) => isStoppedFor(reading, ["between_games"]);

/** @param {Reading} reading */
export const mayResume = (reading) => isStoppedFor(reading, INTERRUPTIONS);

// Why a player's press would be refused, or null.
/** @param {Reading} reading @param {number} player */
export function pressRefusal(reading, player) {
  if (isStoppedFor(reading, ["match_over"])) return "over";
  if (isBetweenGames(reading)) return null;
  if (isStoppedFor(reading, HOLDS)) return "paused";
  return player === reading.turn || isStoppedFor(reading, CALLS) ? null : "out_of_turn";
}

/** @param {Reading} reading @param {Stop[]} lifted @param {Stop[]} added @returns {Reading} */
function withStops(reading, lifted, added = []) {
  const stopped = [...reading.stopped.filter((stop) => !lifted.includes(stop) && !added.includes(stop)), ...added];
  return { ...reading, stopped, running: stopped.length ? null : reading.turn };
}

/** @param {Reading} reading @param {number} player @returns {Reading} */
function pressed(reading, player) {
  const other = player ? 0 : 1;
  const { without_delay: without, turn, offender } = reading;
  /** @type {Reading} */
  const passed = {
    ...reading,
    turn: other,
    delay_left_s: without.includes(other) ? 0 : reading.delay_s,
    without_delay: without.filter((each) => each !== other),
  };
  if (isBetweenGames(reading)) return withStops(passed, ["between_games", ...INTERRUPTIONS]);
  return withStops(player === turn ? passed : reading, player === turn && player === offender ? [] : CALLS);
}

// The reading just after an action. An undo is the keeper's to foresee.
/** @param {Reading} before @param {ClockAction} action @returns {Reading} */
export function foresee(before, action) {
  const reading = runTo(before, action.made_ms ?? 0);
  switch (action.action) {
    case "press":
      return pressed(reading, action.player);
    case "pause":
      return withStops(reading, action.reason === "between_games" ? ["pause", ...CALLS] : [], [
        action.reason ?? "pause",
      ]);
    case "resume":
      return withStops(reading, INTERRUPTIONS);
    case "restart_delay":
      return { ...reading, delay_left_s: reading.delay_s };
    case "lifted_early":
      return action.player === reading.turn
        ? { ...reading, delay_left_s: 0 }
        : { ...reading, without_delay: [...reading.without_delay, action.player] };
    default:
      return reading;
  }
}
