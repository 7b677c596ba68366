// Sending a video's files to the computer a piece at a time, from wherever an earlier try stopped.

import { call, isRefusal, pause, Refusal } from "../lib/api.js";
import { megabytes, timeLeft } from "../lib/units.js";
import { total } from "./video-text.js";

export const PIECE_BYTES = 4 * 2 ** 20; // The most that the server takes at once.
const PIECE_LIMIT_MS = 120_000;
const RETRY_MS = 2000;
const TIMED_OUT = 408;

/** @typedef {{signal: AbortSignal, onProgress: (text: string, share?: number) => void, retryMs?: number}} Sending */

// The parts of one match in the order of their names, with numbers compared as numbers.
/** @param {Iterable<File>} files */
export function inPlayingOrder(files) {
  const byName = new Intl.Collator(undefined, { numeric: true });
  return [...files].sort((a, b) => byName.compare(a.name, b.name));
}

// Sends one piece, and tries again until it is taken, refused or stopped: a phone's Wi-Fi comes and goes.
/** @param {{video: string, index: number, at: number}} path @param {Blob} piece @param {Sending} sending */
async function put(path, piece, { signal, onProgress, retryMs = RETRY_MS }) {
  const bytes = await piece.arrayBuffer().catch(() => {
    throw new Refusal("The file can no longer be read. Choose it again, and it goes on from here.");
  });
  for (;;) {
    try {
      const either = AbortSignal.any?.([signal, AbortSignal.timeout(PIECE_LIMIT_MS)]) ?? signal;
      return await call("PUT /api/videos/<video>/files/<index>/<at>", { path, bytes, signal: either });
    } catch (error) {
      if (signal.aborted || (error instanceof Refusal && !isRefusal(error, TIMED_OUT))) throw error;
      onProgress("Tableside cannot be reached. Still trying…");
      await pause(retryMs);
    }
  }
}

// Resolves to the video once all of it has arrived.
/** @param {File[]} files @param {Sending} sending */
export async function transfer(files, sending) {
  let video = await call("POST /api/videos", { body: { files: files.map(({ name, size }) => ({ name, size })) } });
  const [size, had, began] = [total(files, "size"), total(video.files, "arrived"), performance.now()];
  for (const [index, file] of files.entries()) {
    while (video.files[index].arrived < file.size) {
      const at = video.files[index].arrived;
      const [arrived, spent] = [total(video.files, "arrived"), (performance.now() - began) / 1000];
      const left = spent > 3 && arrived > had ? timeLeft((spent * (size - arrived)) / (arrived - had)) : "";
      const text = `Sending ${file.name}: ${megabytes(arrived)} of ${megabytes(size)}. Keep this page open. ${left}`;
      sending.onProgress(text, arrived / size);
      video = await put({ video: video.id, index, at }, file.slice(at, at + PIECE_BYTES), sending);
    }
  }
  return video;
}
