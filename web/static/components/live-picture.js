// The live picture with what was seen drawn over it, and the four corner handles.

import { send } from "../lib/actions.js";
import { fetchFrame, pause } from "../lib/api.js";
import { el, pointIn, show, svg } from "../lib/dom.js";
import { _ } from "../lib/words.js";

const FRAME_MS = 125;
/** @type {Record<string, Pair>} */
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** @type {Record<string, string>} */
const LIES = {
  cocked: _("cocked"),
  on_checker: _("on a checker"),
  on_rim: _("on the rim"),
  off_board: _("off the board"),
};

/** @param {Seen["dice"][number]} die @param {number} unit */
function outline(die, unit) {
  const half = die.edge * 0.95;
  const isGood = die.sure && die.lie === "flat";
  return svg(
    "g",
    { class: isGood ? "seen-die" : "seen-die doubtful" },
    svg("rect", { x: die.x - half, y: die.y - half, width: 2 * half, height: 2 * half, rx: half / 3 }),
    svg(
      "text",
      { x: die.x, y: die.y - half - unit, "font-size": 4 * unit },
      LIES[die.lie] ?? `${die.value}${die.sure ? "" : "?"}`,
    ),
  );
}

// The playing surface and its bar, which passes through the crossing of the diagonals.
/** @param {number[][]} corners */
function boardOutline(corners) {
  /** @param {number[]} first @param {number[]} second */
  const cross = ([a, b, c], [d, e, f]) => [b * f - c * e, c * d - a * f, a * e - b * d];
  const [p0, p1, p2, p3] = corners.map((corner) => [...corner, 1]);
  const bar = cross(cross(cross(p0, p2), cross(p1, p3)), cross(cross(p0, p3), cross(p1, p2)));
  const ends = [cross(p0, p1), cross(p2, p3)]
    .map((row) => cross(bar, row))
    .map(([x, y, w]) => [x / w || 0, y / w || 0]);
  return [corners, ends].map((points) => svg("polygon", { points: points.join(" ") }));
}

// A hundredth of the picture's longer side.
/** @param {number[]} size */
const unitOf = (size) => Math.max(...size) / 100;

export class LivePicture {
  #image = el("img", { alt: _("The camera's view of the board") });
  #seenLayer = svg("g");
  #handleLayer = svg("g");
  #overlay = svg("svg", {}, this.#seenLayer, this.#handleLayer);
  /** @type {Seen | null} */
  #seen = null;
  /** @type {number[][] | null} */
  #corners = null; // Set while the handles are out.

  /** @param {HTMLElement} node */
  constructor(node) {
    this.node = node;
    node.dataset.waiting = _("Waiting for the camera"); // The style sheet shows it until there is a picture.
    show(node, this.#image, this.#overlay);
    this.#run();
  }

  async #run() {
    for (let after = ""; ; ) {
      const next = pause(FRAME_MS);
      // Nothing is asked for while nobody can see it, so the table encodes nothing.
      if (!document.hidden && this.node.offsetParent) {
        after = await this.#fetch(after).catch(() => pause(1000).then(() => ""));
      }
      await next;
    }
  }

  /** @param {string} after */
  async #fetch(after) {
    const frame = await fetchFrame(after);
    if (!frame) return pause(500).then(() => after);
    const previous = this.#image.src;
    this.#image.src = URL.createObjectURL(frame.jpeg);
    await this.#image.decode().finally(() => URL.revokeObjectURL(previous));
    this.#seen = frame.seen;
    this.#draw();
    return frame.version;
  }

  #draw() {
    if (!this.#seen) return;
    const { size, corners, dice } = this.#seen;
    const board = this.#corners ?? corners;
    this.node.classList.add("has-picture");
    this.#overlay.setAttribute("viewBox", `0 0 ${size.join(" ")}`);
    show(
      this.#seenLayer,
      board && boardOutline(board),
      dice.map((die) => outline(die, unitOf(size))),
    );
  }

  // Puts the handles out. Returns whether there is a picture to put them on.
  showHandles() {
    if (!this.#seen) return false;
    const [width, height] = this.#seen.size;
    const guess = [
      [0.2, 0.2],
      [0.8, 0.2],
      [0.8, 0.8],
      [0.2, 0.8],
    ].map(([x, y]) => [x * width, y * height]);
    this.#corners = structuredClone(this.#seen.corners ?? guess);
    show(
      this.#handleLayer,
      this.#corners.map((corner, index) => this.#handle(corner, index, [width, height])),
    );
    this.#draw();
    return true;
  }

  hideHandles() {
    this.#corners = null;
    show(this.#handleLayer);
    this.#draw();
  }

  // Turns the outline by a quarter, for a board that lies sideways in the picture.
  turnBar() {
    this.#corners?.push(...this.#corners.splice(0, 1));
    this.#draw();
  }

  // The saved outline stays until the next frame, which a video that has ended never gives.
  async saveCorners() {
    const corners = this.#corners;
    const answer = await send("POST /api/corners", { body: { corners } });
    if (answer && this.#seen) Object.assign(this.#seen, { corners });
    return answer;
  }

  /** @param {number[]} corner @param {number} index @param {number[]} size */
  #handle(corner, index, size) {
    const handle = svg("circle", {
      class: "handle",
      r: 3.4 * unitOf(size),
      role: "slider", // The role for which a screen reader passes the arrow keys on.
      "aria-valuemax": size[0],
      tabindex: 0,
      "aria-label": _("Corner {number}: drag it, or use the arrow keys", { number: index + 1 }),
    });
    /** @param {number[]} spot */
    const moveTo = (spot) => {
      for (const axis of [0, 1]) corner[axis] = Math.min(Math.max(spot[axis], 0), size[axis]);
      const [x, y] = corner.map(Math.round);
      handle.setAttribute("cx", String(corner[0]));
      handle.setAttribute("cy", String(corner[1]));
      handle.setAttribute("aria-valuenow", String(x));
      handle.setAttribute("aria-valuetext", _("{x} pixels across, {y} down", { x, y }));
      this.#draw();
    };
    handle.addEventListener("pointerdown", (event) => handle.setPointerCapture(event.pointerId));
    handle.addEventListener("pointermove", (event) => {
      if (handle.hasPointerCapture(event.pointerId)) moveTo(pointIn(this.#overlay, event));
    });
    handle.addEventListener("keydown", (event) => {
      const step = STEPS[event.key];
      if (!step) return;
      event.preventDefault();
      moveTo(corner.map((value, axis) => value + step[axis] * (event.shiftKey ? 20 : 2)));
    });
    moveTo(corner);
    return handle;
  }
}
