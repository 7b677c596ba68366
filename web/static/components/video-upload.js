// Sending videos to the computer, a piece at a time, from whichever page they were dropped on.

import { Refusal, pause, reason, request } from "../lib/api.js";
import { button, el } from "../lib/dom.js";
import { megabytes, timeLeft, total } from "./video-text.js";

const PIECE_BYTES = 4 * 2 ** 20; // The most that the server takes at once.
const PIECE_LIMIT_MS = 120_000;
const byName = new Intl.Collator(undefined, { numeric: true });
let sending = null;

const heading = el("h2", { id: "sending-title" });
const text = el("p", { role: "status" });
const bar = el("progress", { max: 1, "aria-label": "Sent so far" });
const stop = button("", () => dialog.close());
const dialog = el(
  "dialog",
  { id: "sending", "aria-labelledby": heading.id, onclose: () => sending?.abort() },
  el("div", { class: "stack" }, heading, text, bar, el("div", {}, stop)),
);

// A phone's Wi-Fi comes and goes, so only a refusal ends the trying.
async function put(url, piece, { signal }) {
  const body = await piece.arrayBuffer().catch(() => {
    throw new Refusal("The file can no longer be read. Choose it again, and it goes on from here.");
  });
  for (;;) {
    try {
      const either = AbortSignal.any?.([signal, AbortSignal.timeout(PIECE_LIMIT_MS)]) ?? signal;
      return await (await request(url, { method: "PUT", body, signal: either })).json();
    } catch (error) {
      if (signal.aborted || (error instanceof Refusal && error.status !== 408)) throw error;
      text.textContent = "Tableside cannot be reached. Still trying…";
      await pause(2000);
    }
  }
}

async function transfer(files) {
  const body = JSON.stringify({ files: files.map(({ name, size }) => ({ name, size })) });
  const headers = { "Content-Type": "application/json" };
  let video = await (await request("/api/videos", { method: "POST", headers, body })).json();
  const [size, had, began] = [total(files, "size"), total(video.files, "arrived"), performance.now()];
  for (const [index, file] of files.entries()) {
    for (let at; (at = video.files[index].arrived) < file.size; ) {
      const [arrived, spent] = [total(video.files, "arrived"), (performance.now() - began) / 1000];
      const left = spent > 3 && arrived > had ? timeLeft((spent * (size - arrived)) / (arrived - had)) : "";
      bar.value = arrived / size;
      text.textContent =
        `Sending ${file.name}: ${megabytes(arrived)} of ${megabytes(size)}. Keep this page open. ${left}`;
      video = await put(`/api/videos/${video.id}/files/${index}/${at}`, file.slice(at, at + PIECE_BYTES), sending);
    }
  }
  return video;
}

function say(title, words, isRefusal) {
  [heading.textContent, text.textContent, text.className] = [title, words, isRefusal ? "notice bad" : ""];
  [bar.hidden, bar.value, stop.textContent] = [isRefusal, 0, isRefusal ? "Close" : "Stop"];
}

export async function sendVideos(chosen) {
  const files = [...chosen].sort((a, b) => byName.compare(a.name, b.name));
  if (sending || !files.length) return;
  sending = new AbortController();
  say("Sending the video", "", false);
  if (!dialog.open) document.body.appendChild(dialog).showModal();
  const awake = navigator.wakeLock?.request("screen").catch(() => null);
  const video = await transfer(files).catch((error) => say("The video was not sent", reason(error), true));
  sending = null;
  (await awake)?.release();
  if (!video) return;
  dialog.close(); // Or Back would show it still.
  location.assign(`/videos/${video.id}`);
}

window.addEventListener("beforeunload", (event) => sending && event.preventDefault());
