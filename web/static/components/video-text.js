// What the video pages say, and what they share.

import { send } from "../lib/actions.js";
import { clock, megabytes, timeLeft } from "../lib/units.js";
import { _, pgettext } from "../lib/words.js";

/** @template {string} K @param {Record<K, number>[]} files @param {K} key */
export const total = (files, key) => files.reduce((sum, file) => sum + file[key], 0);

/** @param {Video} video */
export const title = ({ files, order }) => order.map((index) => files[index].name).join(", ");

/** @type {Record<Video["state"], string>} */
const STATES = {
  arriving: _("Not all here"),
  looking: _("Looking for the board"),
  failed: _("Cannot be read"),
  ready: _("Ready to read"),
  waiting: _("Waiting for another video"),
  reading: _("Reading the footage"),
  keeping: _("Writing down the matches"),
  done: pgettext("finished", "Read"),
};

/** @param {Video} video */
export function stateOf({ state, read_s: read, is_read: isRead }) {
  if (!["ready", "done"].includes(state) || !read) return STATES[state];
  return isRead ? (state === "done" ? STATES.done : _("Read, with no match")) : _("Partly read");
}

// How far the sending or the reading has come.
/** @param {Video} video */
export function workNote({ state, files, read_s: read, seconds, left_s: left }) {
  if (state === "arriving") {
    const [arrived, size] = [total(files, "arrived"), total(files, "size")].map(megabytes);
    return _("{arrived} of {size} have arrived. Choose the same again, and the rest is sent.", { arrived, size });
  }
  const reached = seconds
    ? _("{time} of {length}.", { time: clock(Math.min(read, seconds)), length: clock(seconds) })
    : _("{time} read.", { time: clock(read) });
  if (state !== "reading") return read > 0 && read < seconds ? `${reached} ${_("The rest has not been read.")}` : "";
  return `${reached} ${left === null ? "" : timeLeft(left)} ${_("You may leave this page; the work goes on.")}`;
}

/** @param {Video} video */
export function remove({ id, matches, has_news: hasNews }) {
  const what = [
    matches.length > 0 && _("Its matches and their photos stay, but can no longer be split again."),
    (hasNews || !matches.length) && _("What was read and is in no match goes too."),
  ]
    .filter(Boolean)
    .join(" ");
  return (
    confirm(`${_("Remove Tableside's copy of this video?")} ${what}`) &&
    send("DELETE /api/videos/<video>", { path: { video: id } })
  );
}
