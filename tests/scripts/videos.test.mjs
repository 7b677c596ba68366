import assert from "node:assert/strict";
import { File } from "node:buffer";
import { test } from "node:test";
import { stateOf, workNote } from "../../web/static/components/video-text.js";
import { markOf, PIECE_BYTES, transfer } from "../../web/static/components/video-transfer.js";
import { clock, megabytes, timeLeft } from "../../web/static/lib/units.js";
import { withCorner } from "../../web/static/pages/videos/corners.js";
import { movedUp } from "../../web/static/pages/videos/evening.js";

// Stands in for the server, which has `arrived` of the file. Each of `failures` answers one piece.
function upload(t, size, { arrived = 0, failures = [], signal = new AbortController().signal } = {}) {
  const offsets = [];
  t.mock.method(globalThis, "fetch", async (url, { method, body }) => {
    if (method === "PUT") {
      offsets.push(Number(url.split("/").at(-1)));
      if (failures.length) return failures.shift()();
      arrived += body.byteLength;
    }
    return Response.json({ id: "v", files: [{ size, arrived }] });
  });
  return {
    offsets,
    done: transfer([new File([new Uint8Array(size)], "a.mp4")], { signal, onProgress() {}, retryMs: 0 }),
  };
}
const dropped = () => Promise.reject(new TypeError("fetch failed"));
const refused = (status) => () => Response.json({ error: "No room." }, { status });

test("files of one name and size have different marks", async () => {
  const marks = await Promise.all(["abcd", "abcd", "abed"].map((text) => markOf(new File([text], "a.mp4"))));
  assert.deepEqual([marks[0] === marks[1], marks[0] === marks[2]], [true, false]);
});

test("a part that is moved up changes places with the one before", () => {
  assert.deepEqual(movedUp([2, 0, 1, 3], 2), [2, 1, 0, 3]);
});

test("footage is called read only once all of it is", () => {
  const states = [false, true].map((isRead) => stateOf({ state: "done", read_s: 46, is_read: isRead }));
  assert.deepEqual(states, ["Partly read", "Read"]);
});

test("an upload goes on in pieces from what has arrived", async (t) => {
  const { offsets, done } = upload(t, PIECE_BYTES + 10, { arrived: 3 });
  assert.equal((await done).files[0].arrived, PIECE_BYTES + 10);
  assert.deepEqual(offsets, [3, PIECE_BYTES + 3]);
});

test("a piece is sent again after a dropped connection or a timeout", async (t) => {
  const { offsets, done } = upload(t, 10, { failures: [dropped, refused(408)] });
  await done;
  assert.deepEqual(offsets, [0, 0, 0]);
});

test("a refusal ends the upload", async (t) => {
  await assert.rejects(upload(t, 10, { failures: [refused(507)] }).done, { message: "No room.", status: 507 });
});

test("a stopped upload is not tried again", async (t) => {
  await assert.rejects(upload(t, 10, { failures: [dropped], signal: AbortSignal.abort() }).done, TypeError);
});

test("sizes have a decimal only when they are small in their unit", () => {
  assert.deepEqual([2.54e6, 254e6, 2.54e9].map(megabytes), ["2.5 MB", "254 MB", "2.5 GB"]);
});

test("a clock shows minutes and whole seconds", () => {
  assert.deepEqual([5.9, 3725].map(clock), ["0:05", "62:05"]);
});

test("time left is in fives of seconds, and then in minutes", () => {
  assert.deepEqual([11, 55, 90].map(timeLeft), [
    "About 15 seconds left.",
    "About 1 minute left.",
    "About 2 minutes left.",
  ]);
});

test("the note on the work says how much has arrived or been read", () => {
  const files = [
    { size: 5e6, arrived: 5e6 },
    { size: 20e6, arrived: 1e6 },
  ];
  assert.match(workNote({ state: "arriving", files }), /^6\.0 MB of 25 MB have arrived/);
  assert.match(workNote({ state: "reading", read_s: 70, seconds: 65, left_s: 4 }), /^1:05 of 1:05\. About 5 seconds/);
  assert.match(workNote({ state: "reading", read_s: 70, seconds: null, left_s: null }), /^1:10 read\. +You may/);
  assert.equal(workNote({ state: "ready", read_s: 0, seconds: 65 }), "");
  assert.equal(workNote({ state: "ready", read_s: 40, seconds: 65 }), "0:40 of 1:05. The rest has not been read.");
});

test("corners tapped either way round end up clockwise, and a fifth is ignored", () => {
  const [a, b, c, d] = [
    [0, 0],
    [9, 0],
    [9, 9],
    [0, 9],
  ];
  for (const taps of [
    [a, b, c, d],
    [b, a, d, c, [5, 5]],
  ])
    assert.deepEqual(taps.reduce(withCorner, []), [a, b, c, d]);
});
