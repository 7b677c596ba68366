import assert from "node:assert/strict";
import { test } from "node:test";
import { chartPoints } from "../../web/static/pages/review/chances-chart.js";
import { spanOf } from "../../web/static/pages/review/footage.js";

const ENTRIES = Object.entries({ a: 10, byHand: null, b: 25, c: 900 }).map(([key, t]) => ({ key, t }));
const chance = (turn, ofMatch) => ({ game: 1, turn, win_game: 0.25, win_match: ofMatch });
const chart = (chances, blunders = []) => chartPoints({ names: ["Light", "Dark"], chances, blunders }).points;

test("a turn's footage runs to the next turn, for two minutes at most", () => {
  assert.deepEqual(
    ["a", "b", "c"].map((key) => spanOf(ENTRIES, key)),
    [
      [10, 25],
      [25, 145],
      [900, 1020],
    ],
  );
});

test("a turn put in by hand lies between its neighbours", () => {
  assert.deepEqual(spanOf(ENTRIES, "byHand"), [10, 25]);
});

test("a match is charted by its own chances, and a money session by each game's", () => {
  assert.deepEqual(
    [...chart([chance(1, 0.4), chance(null, 1)]), ...chart([chance(1, null)])].map(({ label }) => label),
    ["Game 1, turn 1: Light 40%", "Game 1, the end: Light 100%", "Game 1, turn 1: Light 25%"],
  );
});

test("a blundered answer to a double is marked on the double", () => {
  const points = chart([chance(1, 0.5), chance(2, 0.5), chance(4, 0.5)], [{ game: 1, turn: 3 }]);
  assert.deepEqual(
    points.map(({ isBlunder }) => isBlunder),
    [false, true, false],
  );
});
