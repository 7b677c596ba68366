// The list of past matches.

import { send } from "../lib/actions.js";
import { $ } from "../lib/dom.js";
import { toast } from "../lib/toast.js";

const chooser = $("#file", HTMLInputElement);

$("#import").addEventListener("click", () => chooser.click());

chooser.addEventListener("change", async () => {
  const file = chooser.files?.[0];
  if (!file) return;
  const limit = Number(chooser.dataset.limit);
  // Refused here, so that nobody waits for an upload that will be turned down.
  const imported =
    file.size > limit
      ? toast(`A match file can be at most ${limit / 1e6} MB.`)
      : await send("POST /api/imports", { bytes: file });
  chooser.value = "";
  if (!imported) return;
  const earlier = !imported.new && document.getElementById(`match-${imported.id}`);
  if (!earlier) return location.assign(`/matches/${imported.id}`);
  $("#again").hidden = false;
  earlier.before($("#again"));
  earlier.scrollIntoView({ block: "center" });
  const options = { preventScroll: true, focusVisible: true };
  earlier.focus(options);
});

for (const button of document.querySelectorAll("[data-delete]")) {
  button.addEventListener("click", async () => {
    const id = Number(button.getAttribute("data-delete"));
    if (!confirm(`Delete match ${id} and its photos for good?`)) return;
    if (await send("DELETE /api/matches/<match_id>", { path: { match_id: id } })) location.reload();
  });
}
