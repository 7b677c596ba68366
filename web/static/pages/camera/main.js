// A phone's browser as the camera: each frame goes to the table as a JPEG.

import { Refusal, pause, reason, request, send, stayAwake } from "../../lib/api.js";
import { $ } from "../../lib/dom.js";
import { Upright } from "./upright.js";

const FRAME_MS = 100;
const LONGEST_SIDE_PX = 1920;
const JPEG_QUALITY = 0.85;
const TAKEN_OVER = 409;

const TROUBLES = {
  NotAllowedError: "The browser may not use the camera. Allow it in this site's settings, then start again.",
  NotFoundError: "This device has no camera.",
  NotReadableError: "Another app is using the camera. Close it, then start again.",
};

const video = $("#viewfinder");
const canvas = document.createElement("canvas");
const phone = crypto.randomUUID();
let upright;
let wasMuted = false;

const track = () => video.srcObject?.getVideoTracks()[0];

function say(text, state) {
  $("#camera-status").textContent = text;
  $("#camera-status").dataset.state = state;
}

async function openCamera() {
  const wanted = {
    facingMode: "environment",
    width: { ideal: 1920 },
    height: { ideal: 1080 },
    frameRate: { ideal: 15 },
  };
  track()?.stop();
  video.srcObject = await navigator.mediaDevices.getUserMedia({ video: wanted });
  await video.play();
}

function snapshot(turns) {
  const scale = Math.min(1, LONGEST_SIDE_PX / Math.max(video.videoWidth, video.videoHeight));
  const size = [video.videoWidth, video.videoHeight].map((side) => Math.round(side * scale));
  const [width, height] = turns % 2 ? [size[1], size[0]] : size;
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = canvas.getContext("2d");
  context.setTransform(new DOMMatrix().translate(width / 2, height / 2).rotate(90 * turns));
  context.drawImage(video, -size[0] / 2, -size[1] / 2, ...size);
  return new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", JPEG_QUALITY));
}

async function sendFrame() {
  // A phone call or the lock screen ends the camera's track, or mutes it. A muted one plays black, and on
  // an iPhone may stay black afterwards.
  if (video.srcObject.active && track().muted) {
    wasMuted = true;
    return say("The phone has paused its camera, as for a call or another app. Nothing is being sent.", "stopped");
  }
  if (wasMuted || !video.srcObject.active) {
    wasMuted = false;
    return openCamera();
  }
  if (video.paused) await video.play();
  const turns = upright.turnsFor(video);
  if (turns === null) return undefined;
  const options = { method: "POST", headers: { "Content-Type": "image/jpeg" }, body: await snapshot(turns) };
  const { advice } = await (await request(`/api/frames?phone=${phone}`, options)).json();
  return say(
    advice.length ? advice.join(" ") : "Sending. Leave this page open.",
    advice.length ? "advice" : "sending",
  );
}

// One frame is on its way at a time, so a slow network lowers the rate and builds no backlog.
async function film() {
  for (;;) {
    const next = pause(FRAME_MS);
    try {
      // A hidden page holds a frozen picture, which would pass for a board at rest.
      if (!document.hidden) await sendFrame();
    } catch (error) {
      if (error instanceof Refusal && error.status === TAKEN_OVER) return say(error.message, "stopped");
      say(TROUBLES[error.name] ?? `${reason(error)} Trying again…`, "stopped");
      await pause(1000);
    }
    await next;
  }
}

stayAwake();

$("#start").addEventListener("click", async () => {
  upright = new Upright();
  $("#start").hidden = true;
  try {
    await openCamera();
    if (await send("/api/camera", { source: "phone", phone })) await film();
  } catch (error) {
    say(TROUBLES[error.name] ?? `The camera would not start: ${error.message}`, "stopped");
  }
  track()?.stop();
  $("#start").hidden = false;
});
