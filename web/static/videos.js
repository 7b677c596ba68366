// Sending videos to the computer, a piece at a time, and the list of those that it has.

import { Refusal, pause, reason, request } from "./api.js";
import { $, button, el, showIfChanged } from "./dom.js";
import { STATES, megabytes, remove, timeLeft, title, total } from "./video-words.js";

const PIECE_BYTES = Number($("main").dataset.piece);
const PIECE_LIMIT_MS = 120_000;
const byName = new Intl.Collator(undefined, { numeric: true });
let sending = null;

// A phone's Wi-Fi comes and goes, so only a refusal ends the trying.
async function put(url, piece, { signal }) {
  const body = await piece.arrayBuffer().catch(() => {
    throw new Refusal("The file can no longer be read. Choose it again, and it goes on from here.");
  });
  for (;;) {
    try {
      const either = AbortSignal.any?.([signal, AbortSignal.timeout(PIECE_LIMIT_MS)]) ?? signal;
      return await (await request(url, { method: "PUT", body, signal: either })).json();
    } catch (error) {
      if (signal.aborted || (error instanceof Refusal && error.status !== 408)) throw error;
      $("#sending-text").textContent = "Tableside cannot be reached. Still trying…";
      await pause(2000);
    }
  }
}

async function transfer(files) {
  const body = JSON.stringify({ files: files.map(({ name, size }) => ({ name, size })) });
  const headers = { "Content-Type": "application/json" };
  let video = await (await request("/api/videos", { method: "POST", headers, body })).json();
  const [size, had, began] = [total(files, "size"), total(video.files, "arrived"), performance.now()];
  for (const [index, file] of files.entries()) {
    for (let at; (at = video.files[index].arrived) < file.size; ) {
      const [arrived, spent] = [total(video.files, "arrived"), (performance.now() - began) / 1000];
      const left = spent > 3 && arrived > had ? timeLeft((spent * (size - arrived)) / (arrived - had)) : "";
      $("#sending progress").value = arrived / size;
      $("#sending-text").textContent =
        `Sending ${file.name}: ${megabytes(arrived)} of ${megabytes(size)}. Keep this page open. ${left}`;
      video = await put(`/api/videos/${video.id}/files/${index}/${at}`, file.slice(at, at + PIECE_BYTES), sending);
    }
  }
  return video;
}

async function take(chosen) {
  const files = [...chosen].sort((a, b) => byName.compare(a.name, b.name));
  if (sending || !files.length) return;
  sending = new AbortController();
  [$("#drop").hidden, $("#sending").hidden, $("#refusal").textContent] = [true, false, ""];
  const awake = navigator.wakeLock?.request("screen").catch(() => null);
  const video = await transfer(files).catch((error) => {
    if (!sending.signal.aborted) $("#refusal").textContent = reason(error);
  });
  sending = null;
  (await awake)?.release();
  [$("#drop").hidden, $("#sending").hidden, $("#files").value] = [false, true, ""];
  if (video) location.assign(`/videos/${video.id}`);
  else list();
}

function card(video) {
  const size = megabytes(total(video.files, "size"));
  const share = video.state === "reading" && video.seconds && Math.floor((100 * video.read_s) / video.seconds);
  return el(
    "li",
    { class: "card listed" },
    el(
      "a",
      { class: "grow listed", href: video.match ? `/matches/${video.match}` : `/videos/${video.id}` },
      el(
        "span",
        { class: "grow" },
        el("b", {}, title(video)),
        el("span", { class: "row soft small" }, `${STATES[video.state]}${share ? `: ${share}%` : ""} · ${size}`),
      ),
    ),
    button("Remove", async () => (await remove(video)) && list()),
  );
}

async function list() {
  const answer = await request("/api/videos").then((response) => response.json(), () => null);
  if (answer) showIfChanged($("#videos"), answer.videos, (videos) => videos.map(card));
}

$("#choose").addEventListener("click", () => $("#files").click());
$("#files").addEventListener("change", ({ target }) => take(target.files));
$("#stop-sending").addEventListener("click", () => sending?.abort());
$("#sample").addEventListener("click", async () =>
  take([new File([await (await request("/videos/sample.mp4")).blob()], "sample.mp4")]),
);
// The whole page takes the drop: a near miss would have the browser leave to play the file.
for (const name of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(name, (event) => {
    event.preventDefault();
    $("#drop").classList.toggle("over", name === "dragover");
    if (name === "drop") take(event.dataTransfer.files);
  });
}
window.addEventListener("beforeunload", (event) => sending && event.preventDefault());

for (;;) {
  if (!sending && !document.hidden) await list();
  await pause(2000);
}
