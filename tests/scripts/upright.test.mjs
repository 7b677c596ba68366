import assert from "node:assert/strict";
import { test } from "node:test";
import { Upright } from "../../web/static/pages/camera/upright.js";

// The turns for a frame as the screen turns from upright, and again a second later.
function afterTurning(frame) {
  const upright = new Upright(0);
  assert.equal(upright.turnsFor({ ...frame, angle: 0, isWide: false }, 0), 0);
  return [1000, 2000].map((nowMs) => upright.turnsFor(frame, nowMs));
}

test("a turn of the screen is undone once it has settled", () => {
  assert.deepEqual(afterTurning({ angle: 90, isWide: true }), [null, 1]);
  assert.deepEqual(afterTurning({ angle: -90, isWide: true }), [null, 3]);
  assert.deepEqual(afterTurning({ angle: 180, isWide: false }), [null, 2]);
});

test("a camera that faces the user turns the other way", () => {
  assert.deepEqual(afterTurning({ angle: 90, isWide: true, facesUser: true }), [null, 3]);
});

test("a camera that does not turn with the screen is left alone", () => {
  assert.deepEqual(afterTurning({ angle: 90, isWide: false }), [null, 0]);
});
