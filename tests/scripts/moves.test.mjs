import assert from "node:assert/strict";
import { test } from "node:test";
import { afterMoves, BAR, OFF, TappedPlay } from "../../web/static/components/moves.js";
import { side } from "./positions.mjs";

const CHECKERS = [side({ [BAR]: 1, 13: 2, 3: 1 }), side({ 18: 1, 17: 2 })]; // Dark is on Light's 7 and 8.

function tapped(dice, ...points) {
  const play = new TappedPlay({ checkers: CHECKERS, player: 0, dice });
  for (const point of points) play.tap(point);
  return play;
}

test("a lone checker that is landed on goes to the bar", () => {
  assert.deepEqual(afterMoves(CHECKERS, 0, [[13, 7]]), [
    side({ [BAR]: 1, 13: 1, 7: 1, 3: 1 }),
    side({ [BAR]: 1, 17: 2 }),
  ]);
});

test("a made point is not hit", () => {
  assert.deepEqual(afterMoves(CHECKERS, 0, [[13, 8]])[1], CHECKERS[1]);
});

test("bearing off does not hit a checker on the other's bar", () => {
  assert.deepEqual(afterMoves([side({ 1: 1 }), side({ [BAR]: 1 })], 0, [[1, OFF]]), [
    side({ [OFF]: 1 }),
    side({ [BAR]: 1 }),
  ]);
});

test("the position that was moved from is left as it was", () => {
  const before = structuredClone(CHECKERS);
  afterMoves(before, 0, [[13, 7]]);
  assert.deepEqual(before, CHECKERS);
});

test("a checker and then a point make a move", () => {
  assert.equal(tapped([6, 3], BAR, 22, 3, OFF).notation, "bar/22 3/off");
});

test("a tap on a point with none of the player's checkers selects nothing", () => {
  assert.deepEqual([tapped([6, 3], 7).isEmpty, tapped([6, 3], 13).isEmpty], [true, false]);
});

test("a checker that has just moved can move on", () => {
  assert.equal(tapped([6, 3], 13, 7, 7, 4).notation, "13/7 7/4");
});

test("a checker tapped twice moves by the higher die, and the next by the lower", () => {
  assert.equal(tapped([6, 3], 13, 13, 13, 13).notation, "13/7 13/10");
});

test("once the lower die is used, a checker tapped twice moves by the higher", () => {
  assert.equal(tapped([6, 3], 13, 10, 13, 13).notation, "13/10 13/7");
});

test("a die larger than is needed bears off", () => {
  assert.equal(tapped([6, 3], 3, 3).notation, "3/off");
});
