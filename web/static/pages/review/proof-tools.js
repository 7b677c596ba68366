// Review's "Report a misreading" and "Pictures".

import { send } from "../../lib/actions.js";
import { call } from "../../lib/api.js";
import { $, dialogOf } from "../../lib/dom.js";
import { showError } from "../../lib/toast.js";
import { megabytes } from "../../lib/units.js";
import { _ } from "../../lib/words.js";

/** @param {number} matchId */
export function setUpPictureClearing(matchId) {
  const path = { match_id: matchId };
  const showSize = async (before = "") => {
    const { bytes } = await call("GET /api/matches/<match_id>/pictures", { path });
    const size = bytes
      ? _("This match's pictures take {size}.", { size: megabytes(bytes) })
      : _("This match has no pictures.");
    $("#pictures-size").textContent = before + size;
    $("#clear-pictures", HTMLButtonElement).disabled = !bytes;
  };
  $("#open-clearing").addEventListener("click", () =>
    showSize().then(() => dialogOf("#clearing").showModal(), showError),
  );
  $("#clear-pictures").addEventListener("click", async () => {
    if (await send("DELETE /api/matches/<match_id>/pictures", { path })) location.reload();
  });
  $("#clear-old-pictures").addEventListener("click", async () => {
    const freed = await send("DELETE /api/pictures", { body: { days: 30 } });
    if (freed) showSize(`${_("{size} freed.", { size: megabytes(freed.bytes) })} `).catch(showError);
  });
}

export function setUpMisreadingReport() {
  const dialog = dialogOf("#misreading");
  $("#open-misreading").addEventListener("click", () => dialog.showModal());
  $("#misreading form[action]").addEventListener("submit", () => dialog.close());
  if (location.hash === "#report") dialog.showModal();
}
