// Choosing the other sites that may read the scoreboard's feed.

import { send } from "../../lib/api.js";
import { $ } from "../../lib/dom.js";

$("#readers").addEventListener("submit", async (event) => {
  event.preventDefault();
  const { sites } = event.target.elements;
  const answer = await send("/api/scoreboard/readers", { sites: sites.value });
  if (!answer) return;
  sites.value = answer.sites.join(" ");
  $("#readers-note").textContent = sites.value ? "Saved." : "Saved. No other site may read it.";
});
