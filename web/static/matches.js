// The list of past matches.

import { send } from "./api.js";
import { $ } from "./dom.js";

$("#import").addEventListener("click", () => $("#file").click());

$("#file").addEventListener("change", async ({ target }) => {
  const imported = await send("/api/imports", target.files[0]);
  target.value = "";
  if (imported) location.assign(`/matches/${imported.id}`);
});
