// Sending a video's files to the computer a piece at a time, from wherever an earlier try stopped.

import { call, isRefusal, pause, Refusal } from "../lib/api.js";
import { megabytes, timeLeft } from "../lib/units.js";
import { _ } from "../lib/words.js";
import { total } from "./video-text.js";

export const PIECE_BYTES = 4 * 2 ** 20; // The most that the server takes at once.
const PIECE_LIMIT_MS = 120_000;
const RETRY_MS = 2000;
const TIMED_OUT = 408;

/** @typedef {{signal: AbortSignal, onProgress: (text: string, share?: number) => void, retryMs?: number}} Sending */

const UNREADABLE = _("The file can no longer be read. Choose it again, and it goes on from here.");
const [SAMPLES, SAMPLE_BYTES] = [32, 2 ** 14];

/** @param {Blob} blob */
const bytesOf = (blob) =>
  blob.arrayBuffer().catch(() => {
    throw new Refusal(UNREADABLE);
  });

// A checksum of pieces from all over the file, which tells it from another of the same name and size.
/** @param {File} file */
export async function markOf(file) {
  let mark = 0x811c9dc5; // FNV-1a.
  for (let sample = 0; sample < SAMPLES; sample++) {
    const at = Math.floor((sample * file.size) / SAMPLES);
    for (const byte of new Uint8Array(await bytesOf(file.slice(at, at + SAMPLE_BYTES))))
      mark = Math.imul(mark ^ byte, 0x01000193);
  }
  return (mark >>> 0).toString(16);
}

// Sends one piece, and tries again until it is taken, refused or stopped: a phone's Wi-Fi comes and goes.
/** @param {{video: string, index: number, at: number}} path @param {Blob} piece @param {Sending} sending */
async function put(path, piece, { signal, onProgress, retryMs = RETRY_MS }) {
  const bytes = await bytesOf(piece);
  for (;;) {
    try {
      const either = AbortSignal.any?.([signal, AbortSignal.timeout(PIECE_LIMIT_MS)]) ?? signal;
      return await call("PUT /api/videos/<video>/files/<index>/<at>", { path, bytes, signal: either });
    } catch (error) {
      if (signal.aborted || (error instanceof Refusal && !isRefusal(error, TIMED_OUT))) throw error;
      onProgress(_("Tableside cannot be reached. Still trying…"));
      await pause(retryMs);
    }
  }
}

// Resolves to the video once all of it has arrived.
/** @param {File[]} files @param {Sending} sending */
export async function transfer(files, sending) {
  const listed = await Promise.all(
    files.map(async (file) => ({ name: file.name, size: file.size, mark: await markOf(file) })),
  );
  let video = await call("POST /api/videos", { body: { files: listed, unattended: true } });
  const [size, had, began] = [total(files, "size"), total(video.files, "arrived"), performance.now()];
  for (const [index, file] of files.entries()) {
    while (video.files[index].arrived < file.size) {
      const at = video.files[index].arrived;
      const [arrived, spent] = [total(video.files, "arrived"), (performance.now() - began) / 1000];
      const left = spent > 3 && arrived > had ? timeLeft((spent * (size - arrived)) / (arrived - had)) : "";
      const text = _("Sending {file}: {arrived} of {size}. Keep this page open.", {
        file: file.name,
        arrived: megabytes(arrived),
        size: megabytes(size),
      });
      sending.onProgress(`${text} ${left}`, arrived / size);
      video = await put({ video: video.id, index, at }, file.slice(at, at + PIECE_BYTES), sending);
    }
  }
  return video;
}
