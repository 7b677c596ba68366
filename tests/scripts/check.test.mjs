import assert from "node:assert/strict";
import { test } from "node:test";
import { nextOpen, previous, reopened } from "../../web/static/pages/check/stops.js";

const stop = (key, place, isSettled = false) => ({ key, place, is_settled: isSettled });
const [A, B, C] = [stop("a", 1), stop("b", 2, true), stop("c", 5)];

test("the walk passes over what is settled, and ends after its last stop", () => {
  assert.deepEqual([nextOpen([A, B, C], A), nextOpen([A, B, C], C)], [C, null]);
});

test("a stop that was struck gives way to the one now in its place", () => {
  assert.equal(nextOpen([stop("d", 1), C], A).key, "d");
});

test("Back reaches a settled stop, and the last one from the end", () => {
  assert.deepEqual([previous([A, B, C], C), previous([A, B, C], null)], [B, C]);
});

test("an undo leads to the stop that it opens again", () => {
  assert.equal(reopened([A, B, C], [A, stop("b", 2), C]).key, "b");
});
