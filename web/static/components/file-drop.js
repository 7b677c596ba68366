// A video may be dropped on any page. Left alone, the browser would leave Tableside to play it.

import { send, toast } from "../lib/api.js";
import { $ } from "../lib/dom.js";
import { sendVideos } from "./video-upload.js";

async function take(files) {
  if (files.every((file) => file.type.startsWith("image/"))) return toast("For a photo, open Ruling and drop it there.");
  if (files.length > 1 || !/\.(mat|sgf)$/i.test(files[0].name)) return sendVideos(files);
  const imported = await send("/api/imports", files[0]);
  if (imported) location.assign(`/matches/${imported.id}`);
}

for (const name of ["dragover", "dragleave", "drop"]) {
  // On the window, which hears last: a page that takes a drop itself keeps it.
  window.addEventListener(name, (event) => {
    if (event.defaultPrevented || !event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    $("#drop")?.classList.toggle("over", name === "dragover");
    if (name === "drop") take([...event.dataTransfer.files]);
  });
}
