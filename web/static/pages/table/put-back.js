// Putting the board back: the offer at the table, and the arrows on the live picture.

import { pause, request, send } from "../../lib/api.js";
import { drawBoard } from "../../components/board.js";
import { button, el, preference, show, showIfChanged, svg } from "../../lib/dom.js";
import { token } from "../../components/pieces.js";
import { say } from "../../lib/speech.js";

const FRAME_MS = 125;
const MOST_ARROWS = 6; // At once. More than that cross too often to follow.

const photo = svg("image", { preserveAspectRatio: "none" });
const marks = svg("g");
const picture = svg("svg", { role: "img", "aria-label": "The board, with an arrow for each checker to move" }, photo, marks);
const [heading, stepper, list, answers] = ["grow", "row stepper", "stack errands", "row answers"].map((name) =>
  el("div", { class: name }),
);
const [stage, diagram] = [el("div", { class: "stage" }, picture), el("div", { class: "board" })];
heading.setAttribute("aria-live", "polite");
const stop = () => send("/api/put-back", {}, "DELETE");
const dialog = el(
  "dialog",
  { id: "put-back", "aria-label": "Put the board back", oncancel: (event) => (event.preventDefault(), stop()) },
  el("header", { class: "row" }, heading, stepper),
  stage,
  el("div", { class: "beside stack" }, list, diagram),
  answers,
);

let declined = null;
let isFilming = false;
let spoken = null;

export const putBack = (matchId, entry) => send(`/api/matches/${matchId}/put-back`, { entry });

async function film() {
  isFilming = true;
  for (let after = ""; dialog.open; ) {
    const next = pause(FRAME_MS);
    const response = !document.hidden && (await request(`/api/picture?after=${after}`).catch(() => null));
    const blob = response?.status === 200 && (await response.blob().catch(() => null));
    if (blob) {
      const [previous, url] = [photo.getAttribute("href"), URL.createObjectURL(blob)];
      const [width, height] = JSON.parse(response.headers.get("Tableside-Seen")).size;
      await el("img", { src: url }).decode().catch(() => {}); // Or the picture would blink.
      Object.entries({ href: url, width, height }).forEach(([name, value]) => photo.setAttribute(name, value));
      URL.revokeObjectURL(previous);
      after = response.headers.get("Tableside-Version");
    } else await pause(500);
    await next;
  }
  isFilming = false;
}

// Bowed towards the middle of the board, so that it shows between neighbouring points too.
function arrow({ start_px: [ax, ay], end_px: [bx, by], radius_px: r }, number, [left, top, right, bottom]) {
  const length = Math.hypot(bx - ax, by - ay) || 1;
  const [mx, my, nx, ny] = [(ax + bx) / 2, (ay + by) / 2, (ay - by) / length, (bx - ax) / length];
  const inwards = nx * ((left + right) / 2 - mx) + ny * ((top + bottom) / 2 - my) < 0 ? -1 : 1;
  const bow = inwards * Math.max(0.2 * length, 7 * r - length);
  const [cx, cy] = [mx + nx * bow, my + ny * bow];
  const off = (x, y, distance, aside = 0) => {
    const [dx, dy] = [cx - x, cy - y].map((each) => each / Math.hypot(cx - x, cy - y));
    return [x + dx * distance - dy * aside, y + dy * distance + dx * aside];
  };
  const shaft = `M${off(ax, ay, r)} Q${cx},${cy} ${off(bx, by, 1.7 * r)}`;
  const head = [off(bx, by, r), off(bx, by, 1.9 * r, r / 2), off(bx, by, 1.9 * r, -r / 2)].join(" ");
  const strokes = (name, width) =>
    svg(
      "g",
      { class: name, "stroke-width": width * r },
      svg("circle", { class: "from", cx: ax, cy: ay, r }),
      svg("circle", { class: "to", cx: bx, cy: by, r, pathLength: 16 }),
      svg("path", { d: shaft }),
      svg("polygon", { points: head }),
    );
  return svg("g", { class: "errand" }, strokes("edge", 0.34), strokes("ink", 0.2), label(ax, ay, r, number));
}

const label = (x, y, r, text) => svg("text", { x, y, "font-size": 1.25 * r }, text);

const tick = ({ end_px: [cx, cy], radius_px: r }) =>
  svg(
    "g",
    { class: "done", transform: `translate(${cx} ${cy}) scale(${r})` },
    svg("circle", { r: 0.7 }),
    svg("path", { d: "M-.36 0l.26.28.46-.54" }),
  );

function drawMarks({ arrows, box_px: box, unseen_px: unseen }) {
  if (!box) return null;
  picture.setAttribute("viewBox", [box[0], box[1], box[2] - box[0], box[3] - box[1]].join(" "));
  const waiting = arrows.filter((each) => !each.is_done).slice(0, MOST_ARROWS);
  return [
    arrows.filter((each) => each.is_done).map(tick),
    waiting.map((each) => arrow(each, arrows.indexOf(each) + 1, box)).reverse(),
    unseen.map(([x, y]) => label(x, y, (box[2] - box[0]) / 25, "?")),
  ];
}

function errands({ arrows, unseen_px: unseen, cube }, colours) {
  const line = (each, index) =>
    el(
      "li",
      { class: each.is_done && "done" },
      el("b", { "aria-label": each.is_done && "Done" }, each.is_done ? "✓" : index + 1),
      token(each.player, colours),
      each.text,
    );
  const lines = arrows.map(line).sort((a, b) => a.classList.length - b.classList.length);
  return [
    lines.length > 0 && el("ol", { class: "plain-list" }, lines),
    unseen.length > 0 && el("p", { class: "notice small" }, "The points marked ? are hidden. Move whatever covers them."),
    el("p", { class: "soft small" }, cube),
  ];
}

function headline({ arrows, is_right: isRight }, isBlind) {
  const left = arrows.filter((each) => !each.is_done).length;
  if (isRight) return "The board is right";
  if (isBlind) return "Set the board up as drawn";
  if (!left) return "Take your hands away for a moment";
  return `Move ${left}${left < arrows.length ? " more" : ""} checker${left > 1 ? "s" : ""}`;
}

function choices(guidance, match) {
  const { entry, roll, is_right: isRight, turns_lost: lost, score } = guidance;
  if (guidance.is_over) return button("Close", stop, { class: "primary" });
  const playOn = (label, keepRoll, isFirst) =>
    button(
      label,
      () => send(`/api/matches/${match.id}/put-back/play-on`, { entry, revision: match.revision, keep_roll: keepRoll }),
      { class: isFirst && isRight && "primary" },
    );
  const isEarlier = entry !== "now";
  const isThrownAgain = isEarlier && roll && entry.startsWith("play");
  const loss = [
    lost > 0 && `Playing on takes ${lost} turn${lost > 1 ? "s" : ""} off the record, until you undo it.`,
    String(score) !== String(match.score) && `The score goes back to ${score.join("–")}.`,
  ];
  return [
    el("p", { class: "grow soft small" }, loss.filter(Boolean).join(" ")),
    isThrownAgain
      ? [playOn(`Play ${roll} again`, true, true), playOn("Roll again", false)]
      : playOn(isRight ? "Play on from here" : "It is right: play on", true, true),
    lost > 0 && button("Back to now", () => putBack(match.id, "now")),
    guidance.box_px && button("Turn it round", () => send("/api/put-back/turn"), { class: "quiet" }),
    button("Leave the board as it is", stop, { class: "quiet" }),
  ];
}

function drawGuidance(guidance, { match, camera }) {
  const { title, earlier, later, is_over: isOver } = guidance;
  // The last frame of a video is still its board, but that of a lost camera is not.
  const isBlind = !guidance.box_px || (Boolean(camera.problem) && camera.source !== "file");
  const words = headline(guidance, isBlind);
  const step = (text, key) => button(text, () => putBack(match.id, key), { disabled: !key });
  const view = { isTurned: preference.get("isTurned"), isMirrored: preference.get("isMirrored") };
  dialog.classList.toggle("right", guidance.is_right);
  dialog.classList.toggle("blind", isBlind);
  showIfChanged(heading, [words, title, guidance.next], () => [
    el("h1", {}, words),
    el("p", { class: "soft" }, isOver ? `${guidance.next}.` : `${title}. ${guidance.next}.`),
  ]);
  showIfChanged(stepper, [match.id, earlier, later], () => [step("← Earlier", earlier), step("Later →", later)]);
  showIfChanged(marks, [guidance.arrows, guidance.box_px, guidance.unseen_px], () => drawMarks(guidance));
  showIfChanged(list, [guidance.arrows, guidance.unseen_px, guidance.cube], () => errands(guidance, match.colours));
  const { arrows, unseen_px, box_px, ...rest } = guidance;
  showIfChanged(answers, [rest, Boolean(box_px), match.id, match.revision], () => choices(guidance, match));
  drawBoard(diagram, { ...guidance.board, ...view });
  if (guidance.is_right && spoken !== guidance.entry && preference.get("speak")) say(words);
  spoken = guidance.is_right ? guidance.entry : null;
}

// `node` takes the offer. The guidance covers the page, on every screen at the table.
export function drawPutBack(node, view) {
  const { offer, guidance } = view.put_back;
  const { id, revision } = view.match;
  const draw = () => {
    const isOffered = offer && declined !== `${id} ${revision} ${offer}`;
    const decline = () => ((declined = `${id} ${revision} ${offer}`), draw());
    showIfChanged(node, [id, revision, isOffered && offer], () => [
      isOffered &&
        el(
          "div",
          { class: "notice row offer" },
          el("p", { class: "grow" }, offer),
          button(view.match.games.length ? "Put the board back" : "Guide the set-up", () => putBack(id), { class: "primary" }),
          button("Not now", decline, { class: "quiet" }),
        ),
    ]);
  };
  draw();
  if (!guidance) return dialog.close();
  if (!dialog.isConnected) document.body.append(dialog);
  drawGuidance(guidance, view);
  if (!dialog.open) {
    for (const other of document.querySelectorAll("dialog[open]")) other.close();
    dialog.showModal();
  }
  if (!isFilming) film();
}
