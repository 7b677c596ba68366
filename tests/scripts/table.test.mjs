import assert from "node:assert/strict";
import { test } from "node:test";
import { PATIENCE_MS, troubles } from "../../web/static/components/troubles.js";
import { isStray } from "../../web/static/lib/double-click.js";
import { spoken } from "../../web/static/lib/speech.js";
import { headline } from "../../web/static/pages/table/put-back.js";

const view = (camera, match = {}, trouble = null) => ({
  camera: { source: "0", problem: null, board_found: true, advice: [], ...camera },
  match: { id: 1, phase: "to_roll", mode: "hands_free", ...match },
  trouble,
  warnings: [],
});
const codes = ({ found }) => found.map(({ code }) => code);
const BLIND = { board_found: false };

// The troubles of a view that has lasted.
function lasting(shown) {
  const since = new Map();
  troubles(shown, since, 0);
  return codes(troubles(shown, since, PATIENCE_MS));
}

test("a board out of view is pending until that has lasted", () => {
  const since = new Map();
  const answers = [0, PATIENCE_MS - 1, PATIENCE_MS].map((nowMs) => troubles(view(BLIND), since, nowMs));
  assert.deepEqual(answers.map(codes), [[], [], ["no_board"]]);
  assert.deepEqual(
    answers.map(({ isPending }) => isPending),
    [true, true, false],
  );
});

test("a glimpse of the board starts the wait afresh", () => {
  const since = new Map();
  troubles(view(BLIND), since, 0);
  troubles(view({}), since, 1);
  assert.deepEqual(codes(troubles(view(BLIND), since, PATIENCE_MS)), []);
});

test("a lost camera is shown at once, after a failure to save", () => {
  const shown = view({ problem: "Unplugged." }, {}, "The disk is full.");
  assert.deepEqual(codes(troubles(shown, new Map(), 0)), ["unsaved", "no_picture"]);
});

test("the end of a video is not a lost camera", () => {
  assert.deepEqual(lasting(view({ source: "file", problem: "The video has ended." })), ["video"]);
});

test("only hands-free play needs the board", () => {
  assert.deepEqual(lasting(view(BLIND, { mode: "rolls_only" })), ["dice_only"]);
});

test("advice is shown once, by itself or with the lost board", () => {
  const advice = ["It is dark."];
  assert.deepEqual([lasting(view({ advice })), lasting(view({ ...BLIND, advice }))], [["advice"], ["no_board"]]);
});

test("a warning about the picture is not shown beside the camera's own line", () => {
  const warnings = [{ code: "glare", text: "Glare.", is_open: true }];
  const shown = [["It glares."], []].map((advice) => lasting({ ...view({ advice }), warnings }));
  assert.deepEqual(shown, [["advice"], ["warned"]]);
});

test("a double tap may press one control twice, but not two", () => {
  const first = { label: "Double", x: 0, y: 0, ms: 0 };
  const second = (label, ms) => isStray(first, { label, x: 3, y: 3, ms }, 1, true);
  assert.deepEqual([second("Undo", 200), second("Double", 200), second("Undo", 900)], [true, false, false]);
});

test("the camera is no trouble when there is none, or the match is over", () => {
  assert.deepEqual([lasting(view({ ...BLIND, source: "" })), lasting(view(BLIND, { phase: "over" }))], [[], []]);
});

test("notation is spoken without its signs", () => {
  assert.equal(spoken("6-1: 13/7*"), "6 1: 13 to 7");
});

test("putting the board back counts the checkers that are left", () => {
  const after = (...done) => headline({ arrows: done.map((isDone) => ({ is_done: isDone })) }, false);
  assert.deepEqual(
    [after(false, false), after(true, false), after(true, true)],
    ["Move 2 checkers", "Move 1 more checker", "Take your hands away for a moment"],
  );
});
