// The list of past matches.

import { send } from "../lib/actions.js";
import { call, Refusal } from "../lib/api.js";
import { $, fieldOf } from "../lib/dom.js";
import { clearToast, showError, toast } from "../lib/toast.js";
import { _ } from "../lib/words.js";

const chooser = $("#file", HTMLInputElement);
const question = $("#encoding", HTMLFormElement);
/** @type {File | undefined} */
let file;

/** @param {Record<string, string>} query */
async function importFile(query) {
  try {
    const { id, new: isNew } = await call("POST /api/imports", { query, bytes: file });
    location.assign(isNew ? `/matches/${id}` : `/matches?again=${id}`);
  } catch (error) {
    if (!(error instanceof Refusal && error.code === "import.which_encoding")) return showError(error);
    clearToast();
    question.hidden = false;
    $("#as-read").textContent = error.message;
    $("#encoding select").focus();
  }
}

$("#import").addEventListener("click", () => chooser.click());

chooser.addEventListener("change", () => {
  file = chooser.files?.[0];
  chooser.value = "";
  question.reset();
  if (!file) return;
  const limit = Number(chooser.dataset.limit);
  // Refused here, so that nobody waits for an upload that will be turned down.
  if (file.size > limit) toast(_("A match file can be at most {size} MB.", { size: limit / 1e6 }));
  else importFile({ ask_first: "1" });
});

question.addEventListener("reset", () => {
  question.hidden = true;
});
question.addEventListener("submit", (event) => {
  event.preventDefault();
  importFile({ encoding: fieldOf(question, "encoding").value });
});

const earlier = document.querySelector("#again + a");
if (earlier instanceof HTMLElement) {
  earlier.scrollIntoView({ block: "center" });
  const options = { preventScroll: true, focusVisible: true };
  earlier.focus(options);
}

for (const button of document.querySelectorAll("[data-delete]")) {
  button.addEventListener("click", async () => {
    const id = Number(button.getAttribute("data-delete"));
    const question = _("Delete match {id} for good, with its photos and any dropped video that no other match needs?", {
      id,
    });
    if (!confirm(question)) return;
    if (await send("DELETE /api/matches/<match_id>", { path: { match_id: id } })) location.reload();
  });
}
