// At the computer itself: the Quit button, and Set-up's controls for phones. A phone's pages have none.

import { send } from "../lib/actions.js";
import { el } from "../lib/dom.js";
import { _ } from "../lib/words.js";

export function setUpQuit() {
  document.querySelector("#quit")?.addEventListener("click", async () => {
    if (!confirm(_("Quit Tableside? Everything is saved, and goes on where it was at the next start."))) return;
    if (!(await send("POST /api/quit"))) return;
    // Hidden, not removed: the page's own scripts are still running.
    for (const node of document.body.children) node.classList.add("stopped");
    const farewell = [el("h1", {}, _("Tableside has stopped")), el("p", {}, _("You can close this page."))];
    document.body.append(el("main", { class: "page narrow stack" }, farewell));
  });
}

export function setUpPhoneSwitch() {
  const box = document.querySelector("#allow-phones");
  if (!(box instanceof HTMLInputElement)) return;
  box.addEventListener("change", async () => {
    box.disabled = true;
    if (await send("POST /api/phones", { body: { allowed: box.checked } })) return location.reload();
    [box.checked, box.disabled] = [!box.checked, false];
  });
}

export function setUpUnpairing() {
  document.querySelector("#unpair")?.addEventListener("click", async () => {
    const question = _("Unpair every phone? The camera, players, spectators and director must each scan a new code.");
    if (confirm(question) && (await send("POST /api/unpair"))) location.reload();
  });
}
