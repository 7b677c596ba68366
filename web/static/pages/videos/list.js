// Choosing a video, and the list of those that the computer has.

import { remove, stateOf, title, total } from "../../components/video-text.js";
import { sendVideos } from "../../components/video-upload.js";
import { call, pause, request } from "../../lib/api.js";
import { $, button, el, showIfChanged } from "../../lib/dom.js";
import { megabytes } from "../../lib/units.js";
import { _, percent } from "../../lib/words.js";

/** @param {Video} video */
function card(video) {
  const size = megabytes(total(video.files, "size"));
  const share = video.state === "reading" && video.seconds && Math.floor((100 * video.read_s) / video.seconds);
  return el(
    "li",
    { class: "card listed", "data-key": video.id },
    el(
      "a",
      { class: "grow listed", href: `/videos/${video.id}` },
      el(
        "span",
        { class: "grow" },
        el("b", {}, title(video)),
        el(
          "span",
          { class: "row soft small" },
          `${stateOf(video)}${share ? `: ${percent(share / 100)}` : ""} · ${size}`,
        ),
      ),
    ),
    video.match &&
      video.matches.length === 1 &&
      el("a", { class: "button", href: `/matches/${video.match}` }, _("Review")),
    "mayRemove" in $("main").dataset && button(_("Remove"), async () => (await remove(video)) && list()),
  );
}

async function list() {
  const answer = await call("GET /api/videos").catch(() => null);
  if (answer) showIfChanged($("#videos"), answer.videos, () => answer.videos.map(card));
}

const chooser = $("#files", HTMLInputElement);
$("#choose").addEventListener("click", () => chooser.click());
chooser.addEventListener("change", async () => {
  await sendVideos(chooser.files ?? []);
  chooser.value = ""; // So that the same file can be chosen again.
});
$("#sample").addEventListener("click", async () =>
  sendVideos([new File([await (await request("/videos/sample.mp4")).blob()], "sample.mp4")]),
);

for (;;) {
  if (!document.hidden) await list();
  await pause(2000);
}
