// One match's footage: its first frame, the questions about it, and the work's progress.

import { MatchForm } from "../../components/match-form.js";
import { remove, STATES, title, total, workNote } from "../../components/video-text.js";
import { send } from "../../lib/actions.js";
import { call, isRefusal, pause } from "../../lib/api.js";
import { $, button, el, pointIn, showIfChanged, svg } from "../../lib/dom.js";
import { clock } from "../../lib/units.js";
import { withCorner } from "./corners.js";

const path = { video: $("main").dataset.video ?? "" };
const form = new MatchForm($("#about", HTMLFormElement));
/** @type {Video} */
let video;
/** @type {number[][] | null} */
let marked = null; // The corners tapped so far, while they are being given by hand.

/** @param {MouseEvent} event */
function mark(event) {
  if (!marked) return;
  marked = withCorner(marked, pointIn($("#first svg", SVGSVGElement), event).map(Math.round));
  draw();
}

/** @param {number[]} size @param {number[][]} corners */
function firstFrame([width, height], corners) {
  /** @param {number} a @param {number} b */
  const middle = (a, b) => corners[a].map((value, axis) => (value + corners[b][axis]) / 2);
  return svg(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": "The video's first picture", onclick: mark },
    svg("image", { href: `/videos/${video.id}/first.jpg`, width, height }),
    corners.length === 4 && [
      svg("polygon", { points: corners.join(" ") }),
      svg("polyline", { points: [middle(0, 1), middle(2, 3)].join(" ") }),
    ],
    corners.map(([cx, cy]) => svg("circle", { cx, cy, r: width / 130 })),
  );
}

function viewNotes() {
  if (marked) {
    const how = "Tap the corners of the playing surface, inside the rim: both ends of one player's row, then on round.";
    return [el("p", { class: "notice" }, marked.length < 4 ? how : "The dashed line should run along the bar.")];
  }
  const found = video.corners && (video.corners_by_hand ? "The corners are set by hand." : "✓ The board is found.");
  return [
    el(
      "p",
      { class: "soft" },
      [found, video.seconds && `The footage lasts ${clock(video.seconds)}.`].filter(Boolean).join(" "),
    ),
    !video.corners_by_hand && video.advice.map((advice) => el("p", { class: "notice" }, advice)),
  ];
}

function cornerTools() {
  /** @param {number[][] | null} corners */
  const set = (corners) => () => {
    marked = corners;
    draw();
  };
  if (video.state !== "ready") return [];
  return [
    button(marked ? "Mark them again" : "Mark the corners by hand", set([])),
    marked && button("Cancel", set(null)),
  ];
}

function tools() {
  /** @param {string} label @param {"cancel" | "make-do"} action */
  const act = (label, action) =>
    button(label, () => send(`POST /api/videos/<video>/${action}`, { path }).then(refresh));
  const isAtWork = ["waiting", "reading"].includes(video.state);
  return [
    isAtWork && act("Cancel", "cancel"),
    video.state === "arriving" && total(video.files, "arrived") > 0 && act("Use what has arrived", "make-do"),
    video.state === "ready" && video.read_s > 0 && act("Review what was read", "make-do"),
    ["arriving", "failed"].includes(video.state) && el("a", { class: "button", href: "/videos" }, "Choose a video"),
    !isAtWork &&
      button("Remove the video", async () => (await remove(video)) && location.assign("/videos"), { class: "danger" }),
  ];
}

function draw() {
  const { state, seconds } = video;
  $("#name").textContent = title(video);
  const corners = marked ?? video.corners ?? [];
  showIfChanged(
    $("#first"),
    [video.size_px, corners],
    () => video.size_px[0] > 0 && firstFrame(video.size_px, corners),
  );
  showIfChanged($("#view"), [marked?.length, video.corners, video.advice, seconds], viewNotes);
  showIfChanged($("#corner-tools"), [state, Boolean(marked)], cornerTools);
  showIfChanged($("#problems"), video.problems, () =>
    video.problems.map((text) => el("p", { class: "notice bad" }, text)),
  );
  showIfChanged($("#tools"), [state, video.read_s > 0], tools);
  $("#about").hidden = state !== "ready";
  $("#start").textContent = video.read_s > 0 && video.read_s < seconds ? "Go on reading" : "Read the match";
  $("#start", HTMLButtonElement).disabled = marked !== null && marked.length < 4;
  $("#work").hidden = ["ready", "failed"].includes(state);
  $("#doing").textContent = STATES[state];
  $("#left").textContent = workNote(video);
  const bar = $("#work progress", HTMLProgressElement);
  if (state === "arriving") bar.value = total(video.files, "arrived") / total(video.files, "size");
  else if (state === "reading" && seconds) bar.value = video.read_s / seconds;
  else bar.removeAttribute("value");
}

// Resolves to whether the video has become a match.
async function refresh() {
  try {
    video = await call("GET /api/videos/<video>", { path });
  } catch (error) {
    if (isRefusal(error, 404)) location.replace("/videos");
    $("#offline").textContent = "Reconnecting to Tableside…";
    $("#offline").hidden = false;
    return false;
  }
  $("#offline").hidden = true;
  if (video.match) location.replace(`/matches/${video.match}`);
  else draw();
  return Boolean(video.match);
}

form.fill();
form.form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const corners = marked ?? (video.corners_by_hand ? video.corners : null);
  if (await send("POST /api/videos/<video>/start", { path, body: { ...form.read(), corners } })) marked = null;
  refresh();
});

while (!(await refresh())) await pause(700);
