// Takes videos and match files that are dropped on any page. Left alone, the browser would open it instead.

import { call, reason } from "../lib/api.js";
import { toast } from "../lib/toast.js";
import { _ } from "../lib/words.js";
import { sendVideos } from "./video-upload.js";

const MATCH_FILE = /\.(mat|sgf|txt|xg|xgp)$/i; // The server says of those that it cannot read what to do.

// Imports each file. Resolves to the ids, or to null once the player has been told which were refused.
/** @param {File[]} files */
async function importAll(files) {
  const [ids, refusals] = [/** @type {number[]} */ ([]), /** @type {string[]} */ ([])];
  for (const file of files) {
    await call("POST /api/imports", { bytes: file }).then(
      ({ id }) => ids.push(id),
      (error) => refusals.push(`${file.name}: ${reason(error)}`),
    );
  }
  if (!refusals.length) return ids;
  const taken = _("{count} of {all} are now under Matches.", { count: ids.length, all: files.length });
  toast([...refusals, ids.length ? taken : ""].join(" "));
  return null;
}

/** @param {File[]} files */
async function take(files) {
  const usable = files.filter((file) => !file.type.startsWith("image/"));
  if (!usable.length) return toast(_("For a photo, open Ruling and drop it there."));
  const videos = usable.filter((file) => !MATCH_FILE.test(file.name));
  const ids = await importAll(usable.filter((file) => !videos.includes(file)));
  if (videos.length) return sendVideos(videos);
  if (ids) location.assign(ids.length > 1 ? "/matches" : `/matches/${ids[0]}`);
}

/** @param {DragEvent} event */
function onDrag(event) {
  if (event.defaultPrevented || !event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  document.querySelector("#drop")?.classList.toggle("over", event.type === "dragover");
  if (event.type === "drop") take([...event.dataTransfer.files]);
}

// Listens on the window, which hears last, so a page that takes a drop itself keeps it.
export function acceptDroppedFiles() {
  window.addEventListener("dragover", onDrag);
  window.addEventListener("dragleave", onDrag);
  window.addEventListener("drop", onDrag);
}
