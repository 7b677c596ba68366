// At the computer itself: the Quit button, and Set-up's switch for phones.

import { send } from "../lib/api.js";
import { $, el } from "../lib/dom.js";

$("#quit").addEventListener("click", async () => {
  if (!confirm("Quit Tableside? Everything is saved, and goes on where it was at the next start.")) return;
  if (!(await send("/api/quit"))) return;
  // Hidden, not removed: the page's own scripts are still running.
  for (const node of document.body.children) node.style.setProperty("display", "none", "important");
  const farewell = [el("h1", {}, "Tableside has stopped"), el("p", {}, "You can close this page.")];
  document.body.append(el("main", { class: "page narrow stack" }, farewell));
});

$("#allow-phones")?.addEventListener("change", async ({ target }) => {
  target.disabled = true;
  if (await send("/api/phones", { allowed: target.checked })) return location.reload();
  [target.checked, target.disabled] = [!target.checked, false];
});
