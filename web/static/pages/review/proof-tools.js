// Review's "Report a misreading" and "Pictures".

import { reason, request, send, toast } from "../../lib/api.js";
import { $ } from "../../lib/dom.js";

const id = $("[data-match]").dataset.match;
const url = `/api/matches/${id}/pictures`;
const megabytes = (bytes) => `${(bytes / 1e6).toFixed(bytes < 1e7 ? 1 : 0)} MB`;

async function showSize(before = "") {
  const { bytes } = await (await request(url)).json();
  const size = bytes ? `This match's pictures take ${megabytes(bytes)}.` : "This match has no pictures.";
  $("#pictures-size").textContent = before + size;
  $("#clear-pictures").disabled = !bytes;
}

const explain = (error) => toast(reason(error));

$("#open-clearing").addEventListener("click", () => showSize().then(() => $("#clearing").showModal(), explain));
$("#clear-pictures").addEventListener("click", async () => (await send(url, {}, "DELETE")) && location.reload());
$("#clear-old-pictures").addEventListener("click", async () => {
  const freed = await send("/api/pictures", { days: 30 }, "DELETE");
  if (freed) showSize(`${megabytes(freed.bytes)} freed. `).catch(explain);
});

$("#open-misreading").addEventListener("click", () => $("#misreading").showModal());
$("#misreading form[action]").addEventListener("submit", () => $("#misreading").close());
if (location.hash === "#report") $("#misreading").showModal();
