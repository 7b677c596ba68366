// The list of past matches.

import { send, toast } from "../lib/api.js";
import { $ } from "../lib/dom.js";

$("#import").addEventListener("click", () => $("#file").click());

$("#file").addEventListener("change", async ({ target }) => {
  const [file] = target.files;
  const limit = Number(target.dataset.limit);
  // Refused here, so that nobody waits for an upload that will be turned down.
  const imported =
    file.size > limit
      ? toast(`A match file can be at most ${limit / 1e6} MB.`)
      : await send("/api/imports", file);
  target.value = "";
  if (!imported) return;
  const earlier = !imported.new && $(`#match-${imported.id}`);
  if (!earlier) return location.assign(`/matches/${imported.id}`);
  $("#again").hidden = false;
  earlier.before($("#again"));
  earlier.scrollIntoView({ block: "center" });
  earlier.focus({ focusVisible: true });
});

for (const button of document.querySelectorAll("[data-delete]")) {
  button.addEventListener("click", async () => {
    const id = button.dataset.delete;
    if (!confirm(`Delete match ${id} and its photos for good?`)) return;
    if (await send(`/api/matches/${id}`, {}, "DELETE")) location.reload();
  });
}
