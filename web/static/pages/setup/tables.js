// Adding, renaming and removing tables. A phone's Set-up has no such forms.

import { send } from "../../lib/actions.js";
import { $, inputOf } from "../../lib/dom.js";
import { _ } from "../../lib/words.js";

// `act` resolves to the table whose Set-up is to be shown next, or to null if it was refused.
/** @param {HTMLFormElement} form @param {(name: string) => Promise<{id: number} | null>} act */
function onNamed(form, act) {
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const submit = $(`#${form.id} > button`, HTMLButtonElement);
    submit.disabled = true; // A double tap must not add two tables.
    const table = await act(inputOf(form, "name").value);
    if (table) location.assign(`/setup?table=${table.id}`);
    else submit.disabled = false;
  });
}

export function setUpTables() {
  const [adding, renaming] = ["#add-table", "#rename-table"].map((selector) => document.querySelector(selector));
  if (adding instanceof HTMLFormElement) onNamed(adding, (name) => send("POST /api/tables", { body: { name } }));
  if (!(renaming instanceof HTMLFormElement)) return;
  const path = { table_id: Number(renaming.dataset.table) };
  onNamed(renaming, (name) => send("POST /api/tables/<table_id>", { path, body: { name } }));
  document.querySelector("#remove-table")?.addEventListener("click", async () => {
    const question = _("Remove this table and unpair its phones? Its matches stay under Matches.");
    if (confirm(question) && (await send("DELETE /api/tables/<table_id>", { path }))) location.assign("/setup");
  });
}
