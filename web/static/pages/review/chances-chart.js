// The chart of winning chances through a match. A tap opens the turn under it.

import { el, svg } from "../../lib/dom.js";

const [WIDTH, HEIGHT] = [1000, 200];

export function chancesChart({ names, chances, blunders }) {
  // A money session has no winner, so there each game has its own chances.
  const isMatch = chances.some((chance) => chance.win_match !== null && chance.turn !== null);
  const points = chances
    .map((chance) => ({ ...chance, share: isMatch ? chance.win_match : chance.win_game }))
    .filter(({ share }) => share !== null);
  const step = WIDTH / Math.max(points.length - 1, 1);
  const spots = points.map(({ share }, index) => [index * step, (1 - share) * HEIGHT]);
  // The answer to a double has no chances of its own, so its dot goes on the double.
  const blundered = new Set(
    blunders.map(({ game, turn }) => points.findLast((point) => point.game === game && point.turn && point.turn <= turn)),
  );
  const inWords = ({ game, turn, share }) =>
    `Game ${game}, ${turn ? `turn ${turn}` : "the end"}: ${names[0]} ${Math.round(100 * share)}%`;
  const marks = points.map((point, index) => {
    const [x, y] = spots[index];
    return [
      index > 0 && point.game !== points[index - 1].game && svg("path", { class: "rule", d: `M${x} 0v${HEIGHT}` }),
      blundered.has(point) && svg("path", { class: "dot", d: `M${x} ${y}h0` }),
      svg(
        "rect",
        { x: x - step / 2, width: step, height: HEIGHT, onclick: () => (location.hash = point.entry) },
        svg("title", {}, inWords(point)),
      ),
    ];
  });
  const what = `The chance of winning ${isMatch ? "the match" : "each game"}`;
  return el(
    "figure",
    { class: "chances" },
    el("span", { class: "small" }, `▲ ${names[0]} wins`),
    svg(
      "svg",
      { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, preserveAspectRatio: "none", role: "img", "aria-label": what },
      svg("polygon", { points: [[0, HEIGHT / 2], ...spots, [WIDTH, HEIGHT / 2]].join(" ") }),
      svg("path", { class: "rule", d: `M0 ${HEIGHT / 2}h${WIDTH}` }),
      svg("polyline", { points: spots.join(" ") }),
      marks,
    ),
    el("span", { class: "small" }, `▼ ${names[1]} wins`),
    el("figcaption", { class: "soft small" }, `${what}, before each turn. Dots are blunders.`),
  );
}
