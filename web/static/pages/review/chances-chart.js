// The chart of winning chances through a match. A tap opens the turn under it. To the keyboard and a screen reader
// it is a slider: the arrow keys go from turn to turn, and Enter opens one.

import { el, svg } from "../../lib/dom.js";
import { _, percent } from "../../lib/words.js";

const [WIDTH, HEIGHT] = [1000, 200];
/** @type {Record<string, number>} */
const STEPS = {
  ArrowLeft: -1,
  ArrowDown: -1,
  ArrowRight: 1,
  ArrowUp: 1,
  PageDown: -10,
  PageUp: 10,
  Home: -Infinity,
  End: Infinity,
};

// The chart's points, each with Light's `share` of the chances, its `label`, and whether it `isBlunder`.
/** @param {Analysis} analysis */
export function chartPoints({ names, chances, blunders }) {
  // A money session has no winner, so there each game has its own chances.
  const isMatch = chances.some((chance) => chance.win_match !== null && chance.turn !== null);
  const known = chances.flatMap((chance) => {
    const share = isMatch ? chance.win_match : chance.win_game;
    return share === null ? [] : { ...chance, share };
  });
  // The answer to a double has no chances of its own, so its dot goes on the double.
  const blundered = new Set(
    blunders.map(({ game, turn }) =>
      known.findLast((point) => point.game === game && point.turn && point.turn <= turn),
    ),
  );
  const points = known.map((point) => {
    const { game, turn, share } = point;
    const values = { game, name: names[0], chance: percent(share) };
    const label = turn
      ? _("Game {game}, turn {turn}: {name} {chance}", { ...values, turn })
      : _("Game {game}, the end: {name} {chance}", values);
    return { ...point, label, isBlunder: blundered.has(point) };
  });
  return { isMatch, points };
}

/** @typedef {ReturnType<typeof chartPoints>["points"][number]} ChartPoint */

/** @param {ChartPoint} point */
function openTurn({ entry }) {
  if (entry) location.hash = entry;
}

/** @param {SVGSVGElement} chart @param {ChartPoint[]} points */
function makeSlider(chart, points) {
  let current = 0;
  /** @param {number} index */
  const select = (index) => {
    current = Math.min(Math.max(index, 0), points.length - 1);
    const { label, isBlunder } = points[current];
    chart.setAttribute("aria-valuenow", String(current));
    chart.setAttribute("aria-valuetext", isBlunder ? _("{turn}, a blunder", { turn: label }) : label);
    chart.querySelector(".current")?.classList.remove("current");
    chart.querySelectorAll("rect")[current].classList.add("current");
  };
  chart.tabIndex = 0;
  chart.setAttribute("role", "slider");
  chart.setAttribute("aria-valuemax", String(points.length - 1));
  chart.addEventListener("keydown", (event) => {
    if (event.altKey || !(event.key in STEPS || event.key === "Enter")) return;
    event.preventDefault();
    if (event.key === "Enter") openTurn(points[current]);
    else select(current + STEPS[event.key]);
  });
  select(0);
}

/** @param {Analysis} analysis */
export function chancesChart(analysis) {
  const { names } = analysis;
  const { isMatch, points } = chartPoints(analysis);
  const step = WIDTH / Math.max(points.length - 1, 1);
  const spots = points.map(({ share }, index) => [index * step, (1 - share) * HEIGHT]);
  const marks = points.map((point, index) => {
    const [x, y] = spots[index];
    return [
      index > 0 && point.game !== points[index - 1].game && svg("path", { class: "rule", d: `M${x} 0v${HEIGHT}` }),
      point.isBlunder && svg("path", { class: "dot", d: `M${x} ${y}h0` }),
      svg(
        "rect",
        { x: x - step / 2, width: step, height: HEIGHT, onclick: () => openTurn(point) },
        svg("title", {}, point.label),
      ),
    ];
  });
  const what = isMatch ? _("The chance of winning the match") : _("The chance of winning each game");
  const chart = svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, preserveAspectRatio: "none", role: "img", "aria-label": what },
    svg("polygon", { points: [[0, HEIGHT / 2], ...spots, [WIDTH, HEIGHT / 2]].join(" ") }),
    svg("path", { class: "rule", d: `M0 ${HEIGHT / 2}h${WIDTH}` }),
    svg("polyline", { points: spots.join(" ") }),
    marks,
  );
  if (points.length) makeSlider(chart, points);
  return el(
    "figure",
    { class: "chances" },
    el("span", { class: "small" }, `▲ ${_("{name} wins", { name: names[0] })}`),
    chart,
    el("span", { class: "small" }, `▼ ${_("{name} wins", { name: names[1] })}`),
    el("figcaption", { class: "soft small" }, _("{chance}, before each turn. Dots are blunders.", { chance: what })),
  );
}
