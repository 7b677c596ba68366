// The arrows on the live picture that show which checkers to move.

import { svg } from "../../lib/dom.js";

const MOST_ARROWS = 6; // At once. More than that cross too often to follow.

/** @typedef {Guidance["arrows"][number]} Arrow */

// A numbered arrow. It bows towards the middle of the board, so that it shows between neighbouring points too.
/** @param {Arrow} move @param {number} number @param {number[]} box */
function arrow({ start_px: [ax, ay], end_px: [bx, by], radius_px: r, player }, number, [left, top, right, bottom]) {
  const length = Math.hypot(bx - ax, by - ay) || 1;
  const [mx, my, nx, ny] = [(ax + bx) / 2, (ay + by) / 2, (ay - by) / length, (bx - ax) / length];
  const inwards = nx * ((left + right) / 2 - mx) + ny * ((top + bottom) / 2 - my) < 0 ? -1 : 1;
  const bow = inwards * Math.max(0.2 * length, 7 * r - length);
  const [cx, cy] = [mx + nx * bow, my + ny * bow];
  /** @param {number} x @param {number} y @param {number} distance @param {number} aside */
  const off = (x, y, distance, aside = 0) => {
    const [dx, dy] = [cx - x, cy - y].map((each) => each / Math.hypot(cx - x, cy - y));
    return [x + dx * distance - dy * aside, y + dy * distance + dx * aside];
  };
  const shaft = `M${off(ax, ay, r)} Q${cx},${cy} ${off(bx, by, 1.7 * r)}`;
  const head = [off(bx, by, r), off(bx, by, 1.9 * r, r / 2), off(bx, by, 1.9 * r, -r / 2)].join(" ");
  /** @param {string} name @param {number} width */
  const strokes = (name, width) =>
    svg(
      "g",
      { class: name, "stroke-width": width * r },
      svg("circle", { class: "from", cx: ax, cy: ay, r }),
      svg("circle", { class: "to", cx: bx, cy: by, r, pathLength: 16 }),
      svg("path", { d: shaft }),
      svg("polygon", { points: head }),
    );
  return svg(
    "g",
    { class: `checker-move player-${player}` },
    strokes("edge", 0.34),
    strokes("ink", 0.2),
    label(ax, ay, r, number),
  );
}

/** @param {number} x @param {number} y @param {number} r @param {Child} text */
const label = (x, y, r, text) => svg("text", { x, y, "font-size": 1.25 * r }, text);

/** @param {Arrow} move */
const tick = ({ end_px: [cx, cy], radius_px: r }) =>
  svg(
    "g",
    { class: "done", transform: `translate(${cx} ${cy}) scale(${r})` },
    svg("circle", { r: 0.7 }),
    svg("path", { d: "M-.36 0l.26.28.46-.54" }),
  );

/** @param {Guidance} guidance */
export function pictureMarks({ arrows, box_px: box, unseen_px: unseen }) {
  if (!box) return null;
  const waiting = arrows.filter((each) => !each.is_done).slice(0, MOST_ARROWS);
  return [
    arrows.filter((each) => each.is_done).map(tick),
    waiting.map((each) => arrow(each, arrows.indexOf(each) + 1, box)).reverse(),
    unseen.map(([x, y]) => label(x, y, (box[2] - box[0]) / 25, "?")),
  ];
}
