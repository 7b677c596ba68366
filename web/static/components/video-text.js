// What the video pages say, and what they share.

import { send } from "../lib/actions.js";
import { clock, megabytes, timeLeft } from "../lib/units.js";

/** @template {string} K @param {Record<K, number>[]} files @param {K} key */
export const total = (files, key) => files.reduce((sum, file) => sum + file[key], 0);

/** @param {Video} video */
export const title = ({ files, order }) => order.map((index) => files[index].name).join(", ");

/** @type {Record<Video["state"], string>} */
const STATES = {
  arriving: "Not all here",
  looking: "Looking for the board",
  failed: "Cannot be read",
  ready: "Ready to read",
  waiting: "Waiting for another video",
  reading: "Reading the footage",
  keeping: "Writing down the matches",
  done: "Read",
};

/** @param {Video} video */
export function stateOf({ state, read_s: read, is_read: isRead }) {
  if (!["ready", "done"].includes(state) || !read) return STATES[state];
  return isRead ? (state === "done" ? STATES.done : "Read, with no match") : "Partly read";
}

// How far the sending or the reading has come.
/** @param {Video} video */
export function workNote({ state, files, read_s: read, seconds, left_s: left }) {
  if (state === "arriving") {
    const [arrived, size] = [total(files, "arrived"), total(files, "size")].map(megabytes);
    return `${arrived} of ${size} have arrived. Choose the same again, and the rest is sent.`;
  }
  const reached = seconds ? `${clock(Math.min(read, seconds))} of ${clock(seconds)}.` : `${clock(read)} read.`;
  if (state !== "reading") return read > 0 && read < seconds ? `${reached} The rest has not been read.` : "";
  return `${reached} ${left === null ? "" : timeLeft(left)} You may leave this page; the work goes on.`;
}

/** @param {Video} video */
export function remove({ id, matches, has_news: hasNews }) {
  const what = [
    matches.length > 0 && "Its matches and their photos stay, but can no longer be split again.",
    (hasNews || !matches.length) && "What was read and is in no match goes too.",
  ]
    .filter(Boolean)
    .join(" ");
  return (
    confirm(`Remove Tableside's copy of this video? ${what}`) &&
    send("DELETE /api/videos/<video>", { path: { video: id } })
  );
}
