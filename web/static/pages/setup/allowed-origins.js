// Choosing the other sites that may read the scoreboard's feed. A phone's Set-up has no such form.

import { send } from "../../lib/actions.js";
import { $, inputOf } from "../../lib/dom.js";
import { _ } from "../../lib/words.js";

export function setUpAllowedOrigins() {
  const form = document.querySelector("#allowed-origins");
  if (!(form instanceof HTMLFormElement)) return;
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const sites = inputOf(form, "sites");
    const answer = await send("POST /api/scoreboard/readers", { body: { sites: sites.value } });
    if (!answer) return;
    sites.value = answer.sites.join(" ");
    $("#allowed-origins-note").textContent = sites.value ? _("Saved.") : _("Saved. No other site may read it.");
  });
}
