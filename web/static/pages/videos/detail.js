// One match's footage: its first frame, the questions about it, and the work's progress.

import { pause, request, send } from "../../lib/api.js";
import { $, button, el, showIfChanged, svg } from "../../lib/dom.js";
import { MatchForm } from "../../components/match-form.js";
import { STATES, clock, megabytes, remove, timeLeft, title, total } from "../../components/video-text.js";

const url = `/api/videos/${$("main").dataset.video}`;
const form = new MatchForm($("#about"));
let video = null;
let marked = null; // The corners tapped so far, while they are being given by hand.

function mark({ clientX, clientY, currentTarget }) {
  if (!marked || marked.length === 4) return;
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(currentTarget.getScreenCTM().inverse());
  marked.push([Math.round(x), Math.round(y)]);
  if (marked.length === 4) {
    const [a, b, c, d] = marked;
    const isClockwise = (b[0] - a[0]) * (c[1] - b[1]) > (b[1] - a[1]) * (c[0] - b[0]);
    marked = isClockwise ? marked : [b, a, d, c];
  }
  draw();
}

function firstFrame([[width, height], corners]) {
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
    el("p", { class: "soft" }, [found, video.seconds && `The footage lasts ${clock(video.seconds)}.`].filter(Boolean).join(" ")),
    !video.corners_by_hand && video.advice.map((advice) => el("p", { class: "notice" }, advice)),
  ];
}

function cornerTools() {
  const set = (corners) => () => {
    marked = corners;
    draw();
  };
  if (video.state !== "ready") return [];
  return [button(marked ? "Mark them again" : "Mark the corners by hand", set([])), marked && button("Cancel", set(null))];
}

function tools() {
  const act = (label, action) => button(label, async () => (await send(`${url}/${action}`), refresh()));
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

function workNote() {
  const { state, files, read_s: read, seconds, left_s: left } = video;
  if (state === "arriving") {
    const [arrived, size] = ["arrived", "size"].map((key) => megabytes(total(files, key)));
    return `${arrived} of ${size} have arrived. Choose the same again, and the rest is sent.`;
  }
  if (state !== "reading") return "";
  const reached = seconds ? `${clock(Math.min(read, seconds))} of ${clock(seconds)}.` : `${clock(read)} read.`;
  return `${reached} ${left === null ? "" : timeLeft(left)} You may leave this page; the work goes on.`;
}

function draw() {
  const { state, seconds } = video;
  $("#name").textContent = title(video);
  const corners = marked ?? video.corners ?? [];
  showIfChanged($("#first"), [video.size_px, corners], (data) => video.size_px[0] > 0 && firstFrame(data) || []);
  showIfChanged($("#view"), [marked?.length, video.corners, video.advice, seconds], viewNotes);
  showIfChanged($("#corner-tools"), [state, Boolean(marked)], cornerTools);
  showIfChanged($("#problems"), video.problems, (all) => all.map((text) => el("p", { class: "notice bad" }, text)));
  showIfChanged($("#tools"), [state, video.read_s > 0], tools);
  $("#about").hidden = state !== "ready";
  $("#start").textContent = video.read_s > 0 && video.read_s < seconds ? "Go on reading" : "Read the match";
  $("#start").disabled = Boolean(marked) && marked.length < 4;
  $("#work").hidden = ["ready", "failed"].includes(state);
  $("#doing").textContent = STATES[state];
  $("#left").textContent = workNote();
  const bar = $("#work progress");
  if (state === "arriving") bar.value = total(video.files, "arrived") / total(video.files, "size");
  else if (state === "reading" && seconds) bar.value = video.read_s / seconds;
  else bar.removeAttribute("value");
}

async function refresh() {
  try {
    video = await (await request(url)).json();
  } catch (error) {
    if (error.status === 404) location.replace("/videos");
    $("#offline").textContent = "Reconnecting to Tableside…";
    $("#offline").hidden = false;
    return;
  }
  $("#offline").hidden = true;
  if (video.match) location.replace(`/matches/${video.match}`);
  else draw();
}

form.fill(JSON.parse(form.form.dataset.form));
form.form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const corners = marked ?? (video.corners_by_hand ? video.corners : null);
  if (await send(`${url}/start`, { ...form.read(), corners })) marked = null;
  refresh();
});

while (!video?.match) {
  await refresh();
  await pause(700);
}
