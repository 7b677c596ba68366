// Takes a video or a match file that is dropped on any page. Left alone, the browser would open it instead.

import { send } from "../lib/actions.js";
import { toast } from "../lib/toast.js";
import { sendVideos } from "./video-upload.js";

/** @param {File[]} files */
async function take(files) {
  if (files.every((file) => file.type.startsWith("image/")))
    return toast("For a photo, open Ruling and drop it there.");
  if (files.length > 1 || !/\.(mat|sgf)$/i.test(files[0].name)) return sendVideos(files);
  const imported = await send("POST /api/imports", { bytes: files[0] });
  if (imported) location.assign(`/matches/${imported.id}`);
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
