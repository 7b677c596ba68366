import assert from "node:assert/strict";
import { test } from "node:test";
import { BAR, OFF } from "../../web/static/components/moves.js";
import { painted, REMOVE } from "../../web/static/pages/ruling/painting.js";
import {
  BAR_SLOT,
  checkersOf,
  homeChoices,
  outline,
  pointAt,
  SLOTS,
} from "../../web/static/pages/ruling/photo-slots.js";
import { side } from "./positions.mjs";

const round = (ace, step) => Array.from({ length: 24 }, (_, index) => (ace + step * index + 24) % 24);
const LAYOUTS = [
  { near: 0, home_right: true, slots: round(12, 1) },
  { near: 0, home_right: false, slots: round(23, -1) },
  { near: 1, home_right: false, slots: round(0, 1) },
  { near: 1, home_right: true, slots: round(11, -1) },
];
const bySlot = (counts) => SLOTS.map((slot) => counts[slot] ?? 0);

test("Light's ace point is Dark's 24 point, and the bar is the bar for both", () => {
  for (const layout of LAYOUTS) {
    const points = [layout.slots[0], BAR_SLOT].flatMap((slot) => [0, 1].map((player) => pointAt(slot, player, layout)));
    assert.deepEqual(points, [1, 24, BAR, BAR]);
  }
});

test("each home is named for the corner of its ace point, in reading order", () => {
  assert.deepEqual(
    homeChoices(LAYOUTS).map(({ name, layout }) => `${name} ${layout.slots[0]}`),
    ["Upper left 0", "Upper right 11", "Lower left 23", "Lower right 12"],
  );
});

test("checkers that the picture does not show are borne off", () => {
  assert.deepEqual(checkersOf([bySlot({ 17: 5, [BAR_SLOT]: 1 }), bySlot({ 12: 2 })], LAYOUTS[0]), [
    side({ 6: 5, [BAR]: 1, [OFF]: 9 }),
    side({ 24: 2, [OFF]: 13 }),
  ]);
});

test("a side with too many checkers has none borne off", () => {
  assert.equal(checkersOf([bySlot({ 0: 17 }), bySlot({})], LAYOUTS[0])[0][OFF], 0);
});

test("the upper row and the bar lie side by side across the playing surface", () => {
  let edge = 6;
  for (const slot of [0, 1, 2, 3, 4, 5, BAR_SLOT, 6, 7, 8, 9, 10, 11]) {
    assert.equal(outline(slot).x.toFixed(6), edge.toFixed(6));
    edge += outline(slot).width;
  }
  assert.equal(Math.round(edge), 94);
});

test("a home board's outline starts at its leftmost point", () => {
  assert.deepEqual([outline(12, 6).x, outline(23, 6).x], [outline(17).x, outline(23).x]);
});

const POSITION = [side({ 6: 2, [OFF]: 13 }), side({ 1: 15 })];

test("a painted checker comes from its side's borne-off pile", () => {
  assert.deepEqual(painted(POSITION, 0, 8, 0)[0], side({ 6: 2, 8: 1, [OFF]: 12 }));
});

test("points are numbered for the player on roll", () => {
  assert.deepEqual(painted(POSITION, 1, 19, 0)[0], side({ 6: 3, [OFF]: 12 }));
});

test("no sixteenth checker can be painted", () => {
  assert.deepEqual(painted(POSITION, 0, 8, 1), "all_on_board");
});

test("only the remover takes a checker away", () => {
  assert.deepEqual(painted(POSITION, 0, 6, REMOVE), [side({ 6: 1, [OFF]: 14 }), POSITION[1]]);
  assert.equal(painted(POSITION, 0, 6, 1), "occupied");
});

test("the bar holds both colours", () => {
  const bars = painted([side({ [BAR]: 1, [OFF]: 14 }), side({ [OFF]: 15 })], 0, BAR, 1).map((own) => own[BAR]);
  assert.deepEqual(bars, [1, 1]);
});
