// The list of past matches.

import { send, toast } from "./api.js";
import { $ } from "./dom.js";

$("#import").addEventListener("click", () => $("#file").click());

$("#file").addEventListener("change", async ({ target }) => {
  const [file] = target.files;
  const limit = Number(target.dataset.limit);
  // The server would hang up in mid-upload, and the browser would not say why.
  const imported =
    file.size > limit
      ? toast(`A match file can be at most ${limit / 1e6} MB.`)
      : await send("/api/imports", file);
  target.value = "";
  if (imported) location.assign(`/matches/${imported.id}`);
});
