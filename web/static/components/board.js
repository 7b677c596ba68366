// The board, drawn as it lies. Points are numbered for one player: 0 is off and 25 is the bar.

import { show, svg } from "../lib/dom.js";
import { _ } from "../lib/words.js";
import { BAR, OFF } from "./moves.js";
import { checker, dieFace, inkOn, PLAIN_COLOURS, rgb } from "./pieces.js";

const POINT = 50;
const CHECKER = 45;
const STACK = 5;
const FELT = 6 * POINT + POINT / 2; // From the middle of the bar to the edge of the felt.
const DEPTH = 262; // From the middle line to the edge of the felt.
const TRAY = FELT + 38;
const [HALF_WIDTH, HALF_HEIGHT] = [TRAY + 38, DEPTH + 30];

// A point as it is read out. Notation has `pointName`, which is the same in every language.
/** @param {number} point */
const placeName = (point) => ({ [OFF]: _("off"), [BAR]: _("bar") })[point] ?? String(point);

class Geometry {
  /** @param {DrawnBoard} board */
  constructor({ look, isTurned = false, isMirrored = false }) {
    this.near = isTurned ? 1 - look.near : look.near;
    this.home = (look.home_right ? 1 : -1) * (isTurned ? -1 : 1) * (isMirrored ? -1 : 1);
  }

  /** @param {number} player */
  row(player) {
    return player === this.near ? 1 : -1;
  }

  // Where a player's point is: its x, and 1 for the lower row or -1 for the upper.
  /** @param {number} player @param {number} point @returns {Pair} */
  place(player, point) {
    if (point === OFF) return [this.home * TRAY, this.row(player)];
    if (point === BAR) return [0, -this.row(player)];
    const column = point <= 12 ? point : 25 - point;
    const x = FELT - (column - 0.5) * POINT - (column > 6 ? POINT : 0);
    return [this.home * x, point <= 12 ? this.row(player) : -this.row(player)];
  }

  // The centre of the checker at this height in its column.
  /** @param {number} player @param {number} point @param {number} height @returns {Pair} */
  spot(player, point, height) {
    const [x, row] = this.place(player, point);
    const step = Math.min(Math.max(height, 0), STACK - 1);
    if (point === OFF) return [x, row * (DEPTH - 90)];
    return [x, point === BAR ? row * (56 + step * CHECKER) : row * (DEPTH - (step + 0.5) * CHECKER - 1)];
  }
}

/** @param {Geometry} geometry @param {Colours} colours @param {number} numberedFor */
function surface(geometry, colours, numberedFor) {
  /** @param {number} x @param {number} width */
  const well = (x, width) => svg("rect", { x, y: -DEPTH, width, height: 2 * DEPTH, rx: 3, fill: rgb(colours.felt) });
  /** @type {Child[]} */
  const parts = [
    svg("rect", {
      class: "frame",
      x: -HALF_WIDTH,
      y: -HALF_HEIGHT,
      width: 2 * HALF_WIDTH,
      height: 2 * HALF_HEIGHT,
      rx: 16,
    }),
    well(-FELT, 6 * POINT),
    well(POINT / 2, 6 * POINT),
    [-1, 1].map((side) =>
      svg("rect", { class: "tray", x: side * TRAY - 27, y: -DEPTH, width: 54, height: 2 * DEPTH, rx: 5 }),
    ),
  ];
  for (let point = 1; point <= 24; point++) {
    const [x, row] = geometry.place(numberedFor, point);
    const fromLeft = Math.round((x + FELT - (x > 0 ? POINT : 0)) / POINT - 0.5);
    const colour = colours.points[(fromLeft + (row > 0 ? 1 : 0)) % 2];
    const outline = `${x - POINT / 2 + 1},${row * DEPTH} ${x + POINT / 2 - 1},${row * DEPTH} ${x},${row * 44}`;
    parts.push(
      svg("polygon", { points: outline, fill: rgb(colour), stroke: inkOn(colours.felt), "stroke-opacity": 0.15 }),
      svg("text", { class: "number", x, y: row * (DEPTH + 15) + 6 }, point),
    );
  }
  return parts;
}

/** @param {Geometry} geometry @param {Colours} colours @param {number} player @param {number[]} counts */
function checkers(geometry, colours, player, counts) {
  return counts.map((count, point) => {
    if (point === OFF) return borneOff(geometry, colours, player, count);
    return Array.from({ length: Math.min(count, STACK) }, (_none, height) =>
      checker(
        player,
        colours,
        ...geometry.spot(player, point, height),
        height === STACK - 1 && count > STACK ? count : null,
      ),
    );
  });
}

/** @param {Geometry} geometry @param {Colours} colours @param {number} player @param {number} count */
function borneOff(geometry, colours, player, count) {
  const [x, row] = geometry.place(player, OFF);
  const colour = colours.checkers[player];
  /** @param {number} index */
  const edge = (index) =>
    svg("rect", {
      x: x - 22,
      y: row * (DEPTH - 9 - index * 13) - 5.5,
      width: 44,
      height: 11,
      rx: 3,
      fill: rgb(colour),
      stroke: "#8c8274",
    });
  const label = svg("text", { class: "number", x, y: row * (DEPTH + 15) + 6 }, _("{count} off", { count }));
  return count > 0 && [Array.from({ length: count }, (_none, index) => edge(index)), label];
}

/** @param {Geometry} geometry @param {DrawnCube} cube */
function cube(geometry, { value, owner, offered }) {
  const y = owner == null || offered ? 0 : geometry.row(owner) * (DEPTH - 28);
  return svg(
    "g",
    { class: "cube", transform: `translate(${offered ? 0 : -geometry.home * TRAY} ${y})` },
    svg("rect", { x: -23, y: -23, width: 46, height: 46, rx: 8 }),
    svg("text", { y: 8, "font-size": value > 99 ? 18 : 24 }, value),
  );
}

// The dice lie in the half on the roller's right.
/** @param {Geometry} geometry @param {number} player @param {number[]} values */
function roll(geometry, player, values) {
  const centre = (geometry.row(player) * (FELT + POINT / 2)) / 2;
  return values.map((value, index) =>
    dieFace(value, { transform: `translate(${centre + (index - 0.5) * 58} 0) scale(1.2)` }),
  );
}

// Arrows for a play, over the position that it left.
/** @param {Geometry} geometry @param {Arrows} play @param {number[][]} sides */
function arrows(geometry, { player, moves }, sides) {
  const counts = sides[player];
  return moves.map(([start, end]) => {
    const [x1, y1] = geometry.spot(player, start, counts[start]);
    const [x2, y2] = geometry.spot(player, end, counts[end] - 1);
    const length = Math.hypot(x2 - x1, y2 - y1) - 10;
    const outline = `0,-3 ${length - 18},-3 ${length - 18},-10 ${length},0 ${length - 18},10 ${length - 18},3 0,3`;
    const degrees = (Math.atan2(y2 - y1, x2 - x1) * 180) / Math.PI;
    return svg("polygon", { class: "arrow", points: outline, transform: `translate(${x1} ${y1}) rotate(${degrees})` });
  });
}

/** @param {Geometry} geometry @param {DrawnBoard} board @param {(point: number) => void} onTap */
function targets(geometry, { player, checkers: counts, names, selected }, onTap) {
  return Array.from({ length: 26 }, (_none, index) => {
    const point = BAR - index;
    const [x, row] = geometry.place(player, point);
    const others = point === OFF || point === BAR ? 0 : counts[1 - player][BAR - point];
    const [count, name] = others ? [others, names[1 - player]] : [counts[player][point], names[player]];
    const isTall = point === OFF || point === BAR;
    return svg("rect", {
      class: "target",
      x: x - POINT / 2,
      y: row > 0 && !isTall ? 24 : -DEPTH,
      width: POINT,
      height: isTall ? 2 * DEPTH : DEPTH - 24,
      rx: 6,
      role: "button",
      tabindex: 0,
      "data-point": point,
      "data-key": `point-${point}`,
      "aria-label": `${placeName(point)}: ${_("{count} of {name}", { count, name })}`,
      "aria-pressed": String(point === selected),
      onclick: () => onTap(point),
      onkeydown: (event) => {
        if (event.key !== "Enter" && event.key !== " ") return;
        event.preventDefault();
        onTap(point);
      },
    });
  });
}

/** @param {DrawnBoard} board */
function inWords({ checkers: counts, names }) {
  /** @param {number} count @param {number} point */
  const held = (count, point) =>
    point === OFF ? _("{count} off", { count }) : _("{count} on {point}", { count, point: placeName(point) });
  /** @param {number[]} own */
  const side = (own) => own.flatMap((count, point) => (count ? held(count, point) : []));
  return counts.map((own, player) => `${names[player]}: ${side(own).reverse().join(", ")}.`).join(" ");
}

// With `onTap`, each point is a button.
/** @param {HTMLElement} node @param {DrawnBoard} board @param {((point: number) => void) | null} onTap */
export function drawBoard(node, board, onTap = null) {
  const geometry = new Geometry(board);
  const colours = board.look.colours ?? PLAIN_COLOURS;
  const viewBox = `${-HALF_WIDTH} ${-HALF_HEIGHT} ${2 * HALF_WIDTH} ${2 * HALF_HEIGHT}`;
  show(
    node,
    svg(
      "svg",
      { viewBox, role: onTap ? "group" : "img", "aria-label": inWords(board) },
      surface(geometry, colours, board.player),
      board.checkers.map((counts, player) => checkers(geometry, colours, player, counts)),
      board.cube && cube(geometry, board.cube),
      board.arrows && arrows(geometry, board.arrows, board.checkers),
      board.dice && roll(geometry, board.player, board.dice),
      onTap && targets(geometry, board, onTap),
    ),
  );
}
