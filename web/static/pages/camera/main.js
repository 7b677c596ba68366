// A phone's browser as the camera: each frame goes to the table as a JPEG.

import { send } from "../../lib/actions.js";
import { call, isRefusal, pause, reason } from "../../lib/api.js";
import { $ } from "../../lib/dom.js";
import { stayAwake } from "../../lib/live.js";
import { _ } from "../../lib/words.js";
import { hasMatchInPlay, setFilming, showTheTable } from "./at-the-table.js";
import { listLenses, onLensChosen, openLens } from "./lens.js";
import { screenAngle, Upright } from "./upright.js";

const FRAME_MS = 100;
const LONGEST_SIDE_PX = 1920;
const JPEG_QUALITY = 0.85;
const TAKEN_OVER = 409;

/** @type {Record<string, string>} */
const TROUBLES = {
  NotAllowedError: _("The browser may not use the camera. Allow it in this site's settings, then start again."),
  NotFoundError: _("This device has no camera."),
  NotReadableError: _("Another app is using the camera. Close it, then start again."),
};

const video = $("#viewfinder", HTMLVideoElement);
const canvas = document.createElement("canvas");
const phone = crypto.randomUUID();
let stream = new MediaStream();
let mustReopen = false;

const track = () => stream.getVideoTracks().at(0);
/** @param {unknown} error */
const knownTrouble = (error) => (error instanceof Error ? TROUBLES[error.name] : undefined);

/** @param {string} text @param {string} state */
function showStatus(text, state) {
  if (state !== "stopped") setFilming(true);
  if ($("#camera-status").textContent === text) return; // Or each frame would lay the page out again.
  $("#camera-status").textContent = text;
  $("#camera-status").dataset.state = state;
}

async function openCamera() {
  track()?.stop();
  mustReopen = false;
  try {
    stream = await openLens();
  } finally {
    await listLenses(track()); // Also if this lens will not start, so that another can be chosen.
  }
  video.srcObject = stream;
  await video.play();
}

/** @param {number} turns @returns {Promise<Blob | null>} */
function snapshot(turns) {
  const scale = Math.min(1, LONGEST_SIDE_PX / Math.max(video.videoWidth, video.videoHeight));
  const size = [video.videoWidth, video.videoHeight].map((side) => Math.round(side * scale));
  const [width, height] = turns % 2 ? [size[1], size[0]] : size;
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = canvas.getContext("2d");
  context?.setTransform(new DOMMatrix().translate(width / 2, height / 2).rotate(90 * turns));
  context?.drawImage(video, -size[0] / 2, -size[1] / 2, size[0], size[1]);
  return new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", JPEG_QUALITY));
}

/** @param {Upright} upright */
async function sendFrame(upright) {
  // A phone call or the lock screen ends the camera's track, or mutes it. A muted one plays black, and on
  // an iPhone may stay black afterwards.
  if (stream.active && track()?.muted) {
    mustReopen = true;
    return showStatus(
      _("The phone has paused its camera, as for a call or another app. Nothing is being sent."),
      "stopped",
    );
  }
  if (mustReopen || !stream.active) return openCamera();
  if (video.paused) await video.play();
  const [isWide, facesUser] = [video.videoWidth > video.videoHeight, track()?.getSettings().facingMode === "user"];
  const turns = upright.turnsFor({ angle: screenAngle(), isWide, facesUser }, performance.now());
  const bytes = turns !== null && (await snapshot(turns));
  if (!bytes) return undefined;
  const { advice } = await call("POST /api/frames", { query: { phone }, bytes });
  // During a match the status panel gives the advice, once it has lasted.
  if (advice.length && !hasMatchInPlay()) return showStatus(advice.join(" "), "advice");
  return showStatus(_("Sending. Leave this page open."), "sending");
}

// Sends frames until another camera takes over. One is on its way at a time, so a slow network builds no backlog.
async function film() {
  const upright = new Upright(screenAngle());
  for (;;) {
    const next = pause(FRAME_MS);
    try {
      // A hidden page holds a frozen picture, which would pass for a board at rest.
      if (!document.hidden) await sendFrame(upright);
    } catch (error) {
      if (isRefusal(error, TAKEN_OVER)) return showStatus(reason(error), "stopped");
      showStatus(knownTrouble(error) ?? `${reason(error)} ${_("Trying again…")}`, "stopped");
      await pause(1000);
    }
    await next;
  }
}

stayAwake();
showTheTable();
onLensChosen(() => {
  mustReopen = true;
});

$("#start").addEventListener("click", async () => {
  $("#start").hidden = true;
  try {
    await openCamera();
    if (await send("POST /api/camera", { body: { source: "phone", phone } })) await film();
  } catch (error) {
    showStatus(
      knownTrouble(error) ??
        _("The camera would not start: {reason}", { reason: error instanceof Error ? error.message : String(error) }),
      "stopped",
    );
  }
  track()?.stop();
  setFilming(false);
  $("#start").hidden = false;
});
