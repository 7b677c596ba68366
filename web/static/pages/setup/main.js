// The set-up page: choosing and aiming the camera, and starting a match.

import { follow, pause, request, send } from "../../lib/api.js";
import { $, button, showIfChanged } from "../../lib/dom.js";
import { MatchForm } from "../../components/match-form.js";
import { Picture } from "../../components/live-picture.js";

const picture = new Picture($("#picture"));
let camera = null;
let found = [];
let isAskingForStream = false;
let isDragging = false;

function sourceButtons() {
  const chosen = isAskingForStream ? "stream" : camera.source;
  const choose = async (source) => {
    isAskingForStream = source === "stream";
    if (!isAskingForStream && source !== camera.source) await send("/api/camera", { source });
    drawCamera();
    if (isAskingForStream) $("#stream input").focus();
  };
  const sources = [
    ...found.map(({ index, name }) => [String(index), name]),
    ...(camera.source === "file" ? [["file", camera.name]] : []),
    ["phone", "A phone"],
    ["stream", camera.source === "stream" ? camera.name : "A stream"],
    ["", "No camera"],
  ];
  return sources.map(([source, label]) =>
    button(label, () => choose(source), { "aria-pressed": String(source === chosen) }),
  );
}

function cornerTools() {
  const drag = (isOn) => {
    isDragging = isOn && picture.showHandles();
    if (!isDragging) picture.hideHandles();
    drawCamera();
  };
  if (isDragging) {
    return [
      button("Save the corners", async () => (await picture.saveCorners()) && drag(false), {
        class: "primary",
      }),
      button("Turn the bar", () => picture.turnBar()),
      button("Cancel", () => drag(false)),
    ];
  }
  return [
    button("Set the corners by hand", () => drag(true)),
    camera.corners_by_hand && button("Find the board by itself", () => send("/api/corners")),
  ];
}

function cameraNote() {
  if (!camera.source)
    return "With no camera you enter the dice and plays by hand, and they are refereed all the same.";
  if (isDragging) return "Drag each ring to a corner of the playing surface, inside the rim.";
  if (camera.problem) return camera.problem;
  const board = camera.corners_by_hand
    ? "The corners are set by hand."
    : camera.board_found
      ? "✓ The board is found."
      : "No board is found yet.";
  return [board, ...camera.advice].join(" ");
}

function drawCamera() {
  if (!camera) return;
  const isPairing = camera.source === "phone" && Boolean(camera.problem);
  const hasPicture = Boolean(camera.source) && !isPairing;
  $("#stream").hidden = !isAskingForStream;
  $("#pairing").hidden = !isPairing || isAskingForStream;
  $("#picture").hidden = $("#corner-tools").hidden = !hasPicture;
  $("#picture").classList.toggle("stale", Boolean(camera.problem));
  $("#camera-note").textContent = cameraNote();
  $("#camera-note").className = camera.problem || camera.advice.length ? "notice" : "soft";
  showIfChanged($("#sources"), [found, camera.source, camera.name, isAskingForStream], sourceButtons);
  showIfChanged($("#corner-tools"), [isDragging, camera.corners_by_hand], cornerTools);
}

$("#stream").addEventListener("submit", async (event) => {
  event.preventDefault();
  if (!(await send("/api/camera", { source: event.target.elements.url.value }))) return;
  event.target.reset();
  isAskingForStream = false;
  drawCamera();
});

$("#unpair")?.addEventListener("click", async () => (await send("/api/unpair")) && location.reload());

const form = $("#new-match");
const matchForm = new MatchForm(form);
matchForm.fill(JSON.parse(form.dataset.form));

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const settings = { ...matchForm.read(), mode: matchForm.value("mode"), silent: matchForm.value("silent") };
  event.submitter.disabled = true; // A double tap must not start two matches.
  if (await send("/api/matches", settings)) location.assign("/");
  event.submitter.disabled = false;
});

follow("/api/table", (view) => {
  camera = view.camera;
  drawCamera();
});
// A Mac lists no camera until its owner has allowed it, and one may be plugged in late.
while (!found.length) {
  found = await request("/api/cameras").then(async (response) => (await response.json()).cameras, () => []);
  drawCamera();
  await pause(3000);
}
