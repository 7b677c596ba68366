// What the video pages say, and what they share.

import { send } from "../lib/api.js";

export const total = (files, key) => files.reduce((sum, file) => sum + file[key], 0);

export const megabytes = (bytes) =>
  bytes < 1e9 ? `${(bytes / 1e6).toFixed(bytes < 1e7 ? 1 : 0)} MB` : `${(bytes / 1e9).toFixed(1)} GB`;

export const clock = (t) => `${Math.floor(t / 60)}:${String(Math.floor(t % 60)).padStart(2, "0")}`;

export const timeLeft = (seconds) =>
  seconds < 55
    ? `About ${5 * Math.ceil(seconds / 5)} seconds left.`
    : `About ${Math.round(seconds / 60)} minute${seconds < 90 ? "" : "s"} left.`;

export const title = ({ files }) => files.map((file) => file.name).join(", ");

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

export function remove({ id, state }) {
  const what = state === "done" ? "Its match and photos stay." : "What was read of it goes too.";
  return confirm(`Remove Tableside's copy of this video? ${what}`) && send(`/api/videos/${id}`, {}, "DELETE");
}
