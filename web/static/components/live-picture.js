// The live picture with what was seen drawn over it, and the four corner handles.

import { pause, request, send } from "../lib/api.js";
import { el, show, svg } from "../lib/dom.js";

const FRAME_MS = 125;
const LIES = {
  cocked: "cocked",
  on_checker: "on a checker",
  on_rim: "on the rim",
  off_board: "off the board",
};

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
function boardOutline(corners) {
  const cross = ([a, b, c], [d, e, f]) => [b * f - c * e, c * d - a * f, a * e - b * d];
  const [p0, p1, p2, p3] = corners.map((corner) => [...corner, 1]);
  const bar = cross(cross(cross(p0, p2), cross(p1, p3)), cross(cross(p0, p3), cross(p1, p2)));
  const ends = [cross(p0, p1), cross(p2, p3)]
    .map((row) => cross(bar, row))
    .map(([x, y, w]) => [x / w || 0, y / w || 0]);
  return [corners, ends].map((points) => svg("polygon", { points: points.join(" ") }));
}

export class Picture {
  #image = el("img", { alt: "The camera's view of the board" });
  #seenLayer = svg("g");
  #handleLayer = svg("g");
  #overlay = svg("svg", {}, this.#seenLayer, this.#handleLayer);
  #seen = null;
  #corners = null; // Set while the handles are out.

  constructor(node) {
    this.node = node;
    show(node, this.#image, this.#overlay);
    this.#run();
  }

  async #run() {
    for (let after = ""; ;) {
      const next = pause(FRAME_MS);
      // Nothing is asked for while nobody can see it, so the table encodes nothing.
      if (!document.hidden && this.node.offsetParent) {
        after = await this.#fetch(after).catch(() => pause(1000).then(() => ""));
      }
      await next;
    }
  }

  async #fetch(after) {
    const response = await request(`/api/picture?after=${after}`);
    if (response.status === 204) return pause(500).then(() => after);
    const previous = this.#image.src;
    this.#image.src = URL.createObjectURL(await response.blob());
    await this.#image.decode().finally(() => URL.revokeObjectURL(previous));
    this.#seen = JSON.parse(response.headers.get("Tableside-Seen"));
    this.#draw();
    return response.headers.get("Tableside-Version");
  }

  get #unit() {
    return Math.max(...this.#seen.size) / 100;
  }

  #draw() {
    const { size, corners, dice } = this.#seen;
    const board = this.#corners ?? corners;
    this.node.classList.add("has-picture");
    this.#overlay.setAttribute("viewBox", `0 0 ${size.join(" ")}`);
    show(
      this.#seenLayer,
      board && boardOutline(board),
      dice.map((die) => outline(die, this.#unit)),
    );
  }

  // Returns whether there is a picture to put them on.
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
      this.#corners.map((corner, index) => this.#handle(corner, index)),
    );
    this.#draw();
    return true;
  }

  hideHandles() {
    this.#corners = null;
    show(this.#handleLayer);
    if (this.#seen) this.#draw();
  }

  // For a board that lies sideways in the picture.
  turnBar() {
    this.#corners.push(this.#corners.shift());
    this.#draw();
  }

  saveCorners() {
    return send("/api/corners", { corners: this.#corners });
  }

  #handle(corner, index) {
    const handle = svg("circle", {
      class: "handle",
      r: 3.4 * this.#unit,
      tabindex: 0,
      "aria-label": `Corner ${index + 1}: drag it, or use the arrow keys`,
    });
    const moveTo = (...spot) => {
      spot.forEach((value, axis) => (corner[axis] = Math.min(Math.max(value, 0), this.#seen.size[axis])));
      handle.setAttribute("cx", corner[0]);
      handle.setAttribute("cy", corner[1]);
      this.#draw();
    };
    handle.addEventListener("pointerdown", (event) => handle.setPointerCapture(event.pointerId));
    handle.addEventListener("pointermove", (event) => {
      if (!handle.hasPointerCapture(event.pointerId)) return;
      const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(
        this.#overlay.getScreenCTM().inverse(),
      );
      moveTo(x, y);
    });
    handle.addEventListener("keydown", (event) => {
      const step = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
      if (!step) return;
      event.preventDefault();
      moveTo(...corner.map((value, axis) => value + step[axis] * (event.shiftKey ? 20 : 2)));
    });
    moveTo(...corner);
    return handle;
  }
}
