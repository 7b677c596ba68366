// What the video pages say, and what they share.

import { send } from "../lib/actions.js";
import { clock, megabytes, timeLeft } from "../lib/units.js";

/** @template {string} K @param {Record<K, number>[]} files @param {K} key */
export const total = (files, key) => files.reduce((sum, file) => sum + file[key], 0);

/** @param {Video} video */
export const title = ({ files }) => files.map((file) => file.name).join(", ");

/** @type {Record<Video["state"], string>} */
export const STATES = {
  arriving: "Not all here",
  looking: "Looking for the board",
  failed: "Cannot be read",
  ready: "Ready to read",
  waiting: "Waiting for another video",
  reading: "Reading the match",
  keeping: "Storing the match",
  done: "Read",
};

// How far the sending or the reading has come.
/** @param {Video} video */
export function workNote({ state, files, read_s: read, seconds, left_s: left }) {
  if (state === "arriving") {
    const [arrived, size] = [total(files, "arrived"), total(files, "size")].map(megabytes);
    return `${arrived} of ${size} have arrived. Choose the same again, and the rest is sent.`;
  }
  if (state !== "reading") return "";
  const reached = seconds ? `${clock(Math.min(read, seconds))} of ${clock(seconds)}.` : `${clock(read)} read.`;
  return `${reached} ${left === null ? "" : timeLeft(left)} You may leave this page; the work goes on.`;
}

/** @param {Video} video */
export function remove({ id, state }) {
  const what = state === "done" ? "Its match and photos stay." : "What was read of it goes too.";
  return (
    confirm(`Remove Tableside's copy of this video? ${what}`) &&
    send("DELETE /api/videos/<video>", { path: { video: id } })
  );
}
