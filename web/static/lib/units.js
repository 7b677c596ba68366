// Sizes and times in words.

/** @param {number} bytes */
export const megabytes = (bytes) =>
  bytes < 1e9 ? `${(bytes / 1e6).toFixed(bytes < 1e7 ? 1 : 0)} MB` : `${(bytes / 1e9).toFixed(1)} GB`;

/** @param {number} seconds */
export const clock = (seconds) => `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;

/** @param {number} seconds */
export const timeLeft = (seconds) =>
  seconds < 55
    ? `About ${5 * Math.ceil(seconds / 5)} seconds left.`
    : `About ${Math.round(seconds / 60)} minute${seconds < 90 ? "" : "s"} left.`;
