// The set-up page: choosing and aiming the camera, and starting a match.

import { setUpPhoneSwitch, setUpUnpairing } from "../../components/host-controls.js";
import { LivePicture } from "../../components/live-picture.js";
import { MatchForm } from "../../components/match-form.js";
import { send } from "../../lib/actions.js";
import { call, pause } from "../../lib/api.js";
import { $, button, fieldOf, inputOf, showIfChanged } from "../../lib/dom.js";
import { follow } from "../../lib/live.js";
import { toast } from "../../lib/toast.js";
import { _ } from "../../lib/words.js";
import { setUpAllowedOrigins } from "./allowed-origins.js";
import { readClock } from "./clock-choice.js";
import { keepThroughReload } from "./kept-form.js";
import { setUpTables } from "./tables.js";

const picture = new LivePicture($("#picture"));
/** @type {SeatedView["camera"]} */
let camera;
/** @type {Answer<"GET /api/cameras">["cameras"]} */
let found = [];
let isAskingForStream = false;
let isDragging = false;

function sourceButtons() {
  const chosen = isAskingForStream ? "stream" : camera.source;
  /** @param {string} source */
  const choose = async (source) => {
    isAskingForStream = source === "stream";
    if (!isAskingForStream && source !== camera.source) await send("POST /api/camera", { body: { source } });
    drawCamera();
    if (isAskingForStream) $("#stream input").focus();
  };
  const sources = [
    ...found.map(({ index, name }) => [String(index), name]),
    ...(camera.source === "file" ? [["file", camera.name]] : []),
    ["phone", _("A phone")],
    ["stream", camera.source === "stream" ? camera.name : _("A stream")],
    ["", _("No camera")],
  ];
  const isAtComputer = Boolean(document.querySelector("#allow-phones"));
  const allowed = sources.filter(([source]) => isAtComputer || ["phone", "", camera.source].includes(source));
  return allowed.map(([source, label]) =>
    button(label, () => choose(source), { "aria-pressed": String(source === chosen) }),
  );
}

function cornerTools() {
  /** @param {boolean} isOn */
  const drag = (isOn) => {
    isDragging = isOn && picture.showHandles();
    if (isOn && !isDragging) toast(_("There is no picture yet to set the corners on."));
    if (!isDragging) picture.hideHandles();
    drawCamera();
  };
  if (isDragging) {
    return [
      button(_("Save the corners"), async () => (await picture.saveCorners()) && drag(false), { class: "primary" }),
      button(_("Turn the bar"), () => picture.turnBar()),
      button(_("Cancel"), () => drag(false)),
    ];
  }
  return [
    button(_("Set the corners by hand"), () => drag(true)),
    camera.corners_by_hand && button(_("Find the board by itself"), () => send("POST /api/corners")),
  ];
}

function cameraNote() {
  if (!camera.source)
    return _("With no camera you enter the dice and plays by hand, and they are refereed all the same.");
  if (isDragging) return _("Drag each ring to a corner of the playing surface, inside the rim.");
  if (camera.problem) return camera.problem;
  const board = camera.corners_by_hand
    ? _("The corners are set by hand.")
    : camera.board_found
      ? `✓ ${_("The board is found.")}`
      : _("No board is found yet.");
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

const streamForm = $("#stream", HTMLFormElement);
streamForm.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (!(await send("POST /api/camera", { body: { source: inputOf(streamForm, "url").value } }))) return;
  streamForm.reset();
  isAskingForStream = false;
  drawCamera();
});

setUpPhoneSwitch();
setUpAllowedOrigins();
setUpTables();
setUpUnpairing();

const form = $("#new-match", HTMLFormElement);
const matchForm = new MatchForm(form);
matchForm.fill();
keepThroughReload(form);

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const mode = /** @type {TableMatch["mode"]} */ (fieldOf(form, "mode").value);
  const body = { ...matchForm.read(), mode, silent: inputOf(form, "silent").checked, clock: readClock(form) };
  const submit = $("#new-match > button", HTMLButtonElement);
  submit.disabled = true; // A double tap must not start two matches.
  if (await send("POST /api/matches", { body })) location.assign("/");
  submit.disabled = false;
});

follow("GET /api/table", (view) => {
  camera = view.camera;
  drawCamera();
});
// A Mac lists no camera until its owner has allowed it, and one may be plugged in late.
while (!found.length) {
  found = await call("GET /api/cameras").then(
    ({ cameras }) => cameras,
    () => [],
  );
  drawCamera();
  await pause(3000);
}
