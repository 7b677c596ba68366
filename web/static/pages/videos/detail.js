// Dropped footage: its first frame, the work's progress, and the matches that it holds.

import { remove, stateOf, title, total, workNote } from "../../components/video-text.js";
import { send } from "../../lib/actions.js";
import { call, isRefusal, pause } from "../../lib/api.js";
import { $, button, el, pointIn, showIfChanged, svg } from "../../lib/dom.js";
import { clock } from "../../lib/units.js";
import { _ } from "../../lib/words.js";
import { withCorner } from "./corners.js";
import { matchCards, partList } from "./evening.js";
import { TermsForm } from "./terms.js";

const OPEN = ["ready", "waiting", "reading", "keeping", "done"];
const AT_WORK = ["waiting", "reading"];
const path = { video: $("main").dataset.video ?? "" };
const terms = new TermsForm($("#about", HTMLFormElement), (body) => change(body, false));
const timeLapse = $("#time-lapse", HTMLSelectElement);
/** @type {Video} */
let video;
/** @type {number[][] | null} */
let marked = null; // The corners tapped so far, while they are being given by hand.
/** @typedef {"none" | "sole" | "last"} Opening */
/** @type {Opening | undefined} */
let opens; // Which match is to open in Review by itself, once it is written down.
let listedFor = "";
let asked = 0;

// Whatever has been typed is saved first, so that no button drops it.
/** @param {() => Promise<unknown>} action @param {Opening} then */
async function act(action, then) {
  if ((await terms.save()) && (await action())) opens = then;
  await refresh();
}

/** @param {VideoChange} body */
async function change(body, savesFirst = true) {
  if (savesFirst && !(await terms.save())) return false;
  const isTaken = Boolean(await send("POST /api/videos/<video>/change", { path, body }));
  if (video.matches.length) opens = "none";
  listedFor = "";
  if (savesFirst) await refresh();
  return isTaken;
}

/** @param {{corners?: number[][] | null, time_lapse?: boolean | null, again?: boolean}} [how] */
function read(how) {
  const body = { corners: video.corners_by_hand ? video.corners : null, time_lapse: video.time_lapse, ...how };
  return act(async () => {
    const isTaken = await send("POST /api/videos/<video>/start", { path, body });
    if (isTaken) marked = null;
    return isTaken;
  }, "sole");
}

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
    { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": _("The video's first picture"), onclick: mark },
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
    const how = _(
      "Tap the corners of the playing surface, inside the rim: both ends of one player's row, then on round.",
    );
    return [el("p", { class: "notice" }, marked.length < 4 ? how : _("The dashed line should run along the bar."))];
  }
  const found =
    video.corners && (video.corners_by_hand ? _("The corners are set by hand.") : `✓ ${_("The board is found.")}`);
  return [
    el(
      "p",
      { class: "soft" },
      [found, video.seconds && _("The footage lasts {time}.", { time: clock(video.seconds) })]
        .filter(Boolean)
        .join(" "),
    ),
    video.is_time_lapse &&
      el(
        "p",
        { class: "notice row" },
        el("span", { class: "grow" }, _("The footage is read as a time-lapse.")),
        button(_("It is not one"), () => read({ time_lapse: false })),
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
  if (!OPEN.includes(video.state) || !video.has_picture) return [];
  const label = video.read_s > 0 ? _("Read again with these corners") : _("Read with these corners");
  return [
    marked?.length === 4 && button(label, () => read({ corners: marked }), { class: "primary" }),
    button(marked ? _("Mark them again") : _("Mark the corners by hand"), set([])),
    marked && button(_("Cancel"), set(null)),
    !marked && video.corners_by_hand && button(_("Find the board unaided"), () => read({ corners: null })),
  ];
}

function tools() {
  /** @param {string} label @param {"cancel" | "make-do"} action @param {Opening} then */
  const post = (label, action, then) =>
    button(label, () => act(() => send(`POST /api/videos/<video>/${action}`, { path }), then));
  const { state } = video;
  const isAtRest = ["ready", "done"].includes(state);
  const start = video.is_read
    ? _("Write down the matches")
    : video.read_s > 0
      ? _("Go on reading")
      : _("Read the footage");
  const hasWork = !video.is_read || (state === "ready" && (video.has_news || video.matches.length > 0));
  return [
    isAtRest && hasWork && button(start, () => read(), { class: "primary" }),
    AT_WORK.includes(state) && post(_("Stop reading"), "cancel", "none"),
    state === "arriving" && total(video.files, "arrived") > 0 && post(_("Use what has arrived"), "make-do", "sole"),
    (isAtRest || AT_WORK.includes(state)) &&
      video.has_news &&
      !video.is_read &&
      post(_("Review what was read"), "make-do", "last"),
    isAtRest && video.has_deleted && button(_("Read the deleted part again"), () => read({ again: true })),
    ["arriving", "failed"].includes(state) && el("a", { class: "button", href: "/videos" }, _("Choose a video")),
  ];
}

function removal() {
  const leave = async () => (await remove(video)) && location.assign("/videos");
  return "mayRemove" in $("main").dataset && button(_("Remove the video"), leave, { class: "danger" });
}

function draw() {
  const { state, seconds, order } = video;
  const isOpen = OPEN.includes(state);
  $("#name").textContent = title(video);
  const corners = marked ?? video.corners ?? [];
  const hasFrame = video.has_picture && video.size_px[0] > 0;
  showIfChanged($("#first"), [hasFrame, corners], () => hasFrame && firstFrame(video.size_px, corners));
  showIfChanged($("#view"), [marked?.length, video.corners, video.advice, seconds, video.is_time_lapse], viewNotes);
  const hasRead = video.read_s > 0;
  showIfChanged($("#corner-tools"), [isOpen, hasFrame, marked?.length, video.corners_by_hand, hasRead], cornerTools);
  showIfChanged($("#parts"), [isOpen, order], () => isOpen && partList(video, change));
  $("#how").hidden = !isOpen;
  if (document.activeElement !== timeLapse) timeLapse.value = String(video.time_lapse);
  showIfChanged($("#problems"), video.problems, () =>
    video.problems.map((text) => el("p", { class: "notice bad" }, text)),
  );
  showIfChanged($("#tools"), [state, hasRead, video.is_read, video.has_news, video.has_deleted], tools);
  showIfChanged($("#removal"), AT_WORK.includes(state), () => !AT_WORK.includes(state) && removal());
  $("#about").hidden = state === "failed";
  $("#work").hidden = state === "failed" || (["ready", "done"].includes(state) && (video.is_read || !hasRead));
  $("#doing").textContent = stateOf(video);
  $("#left").textContent = workNote(video);
  const bar = $("#work progress", HTMLProgressElement);
  if (state === "arriving") bar.value = total(video.files, "arrived") / total(video.files, "size");
  else if (isOpen && state !== "keeping" && seconds) bar.value = video.read_s / seconds;
  else bar.removeAttribute("value");
}

// Lists the matches, and opens one if that is what the user is waiting for.
async function drawMatches() {
  const key = JSON.stringify([video.state, video.matches, video.settings]);
  $("#matches").inert = video.state === "keeping";
  if (key === listedFor || video.state === "keeping") return;
  const listed = await call("GET /api/videos/<video>/matches", { path });
  const [{ matches }, last] = [listed, listed.matches.at(-1)];
  listedFor = key;
  showIfChanged($("#matches"), matches, () => matchCards(matches, change));
  terms.offer(listed);
  if (opens === "last" && last && !last.unplaced.length) location.assign(`/matches/${last.id}`);
  if (opens === "last") opens = "none";
  if (video.state !== "done") return;
  const isPlain = matches.length === 1 && !last?.unplaced.length && !terms.isInUse && !marked;
  if (opens === "sole" && isPlain) location.replace(`/matches/${last?.id}`);
  opens = "none";
}

async function refresh() {
  const own = ++asked;
  try {
    const now = await call("GET /api/videos/<video>", { path });
    if (own !== asked) return; // It may be from before the last tap.
    video = now;
    opens ??= ["done", "keeping"].includes(video.state) ? "none" : "sole";
    draw();
    await drawMatches();
    $("#offline").hidden = true;
  } catch (error) {
    if (isRefusal(error, 404)) location.replace("/videos");
    $("#offline").textContent = _("Reconnecting to Tableside…");
    $("#offline").hidden = false;
  }
}

timeLapse.addEventListener("change", () => read({ time_lapse: JSON.parse(timeLapse.value) }));

for (;;) {
  await refresh();
  await pause(700);
}
