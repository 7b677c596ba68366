// Sizes and times in words.

import { _, decimal, ngettext } from "./words.js";

/** @param {number} bytes */
export const megabytes = (bytes) =>
  bytes < 1e9
    ? _("{size} MB", { size: decimal(bytes / 1e6, bytes < 1e7 ? 1 : 0) })
    : _("{size} GB", { size: decimal(bytes / 1e9, 1) });

/** @param {number} seconds */
export const clock = (seconds) => `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;

/** @param {number} seconds */
export const timeLeft = (seconds) =>
  seconds < 55
    ? ngettext("About {count} second left.", "About {count} seconds left.", 5 * Math.ceil(seconds / 5))
    : ngettext("About {count} minute left.", "About {count} minutes left.", Math.round(seconds / 60));
