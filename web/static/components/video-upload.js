// The dialog that shows videos being sent, on whichever page they were dropped.

import { reason } from "../lib/api.js";
import { button, el } from "../lib/dom.js";
import { _ } from "../lib/words.js";
import { transfer } from "./video-transfer.js";

let isSending = false;

/** @param {() => void} onClose */
function openDialog(onClose) {
  const heading = el("h2", { id: "sending-title" }, _("Sending the video"));
  const text = el("p", { role: "status" });
  const bar = el("progress", { max: 1, value: 0, "aria-label": _("Sent so far") });
  const stop = button(_("Stop"), () => dialog.close());
  const content = el("div", { class: "stack" }, heading, text, bar, el("div", {}, stop));
  const dialog = el("dialog", { id: "sending", "aria-labelledby": heading.id, onclose: onClose }, content);
  document.querySelector("#sending")?.remove();
  document.body.appendChild(dialog).showModal();
  return {
    close: () => dialog.close(),
    /** @param {string} words @param {number} [share] */
    showProgress(words, share = bar.value) {
      [text.textContent, bar.value] = [words, share];
    },
    /** @param {unknown} error */
    showFailure(error) {
      heading.textContent = _("The video was not sent");
      [text.textContent, text.className, bar.hidden, stop.textContent] = [
        reason(error),
        "notice bad",
        true,
        _("Close"),
      ];
    },
  };
}

/** @param {Event} event */
const warnOfLeaving = (event) => event.preventDefault();

/** @param {Iterable<File>} chosen */
export async function sendVideos(chosen) {
  // In one order however they were picked, so that an upload is known again. The computer finds the true one.
  const files = [...chosen].sort((a, b) => (a.name < b.name ? -1 : Number(a.name > b.name)));
  if (isSending || !files.length) return;
  isSending = true;
  window.addEventListener("beforeunload", warnOfLeaving);
  const stopper = new AbortController();
  const dialog = openDialog(() => stopper.abort());
  const awake = navigator.wakeLock?.request("screen").catch(() => null);
  const sending = { signal: stopper.signal, onProgress: dialog.showProgress };
  const video = await transfer(files, sending).catch(dialog.showFailure);
  isSending = false;
  window.removeEventListener("beforeunload", warnOfLeaving);
  (await awake)?.release();
  if (!video) return;
  dialog.close(); // Or Back would show it still.
  location.assign(`/videos/${video.id}`);
}
