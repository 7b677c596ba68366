import assert from "node:assert/strict";
import { test } from "node:test";
import { call, fetchFrame, isRefusal, reason } from "../../web/static/lib/api.js";

const answering = (t, response) => t.mock.method(globalThis, "fetch", async () => response).mock;

test("a route's path is filled in and escaped, and a GET has no body", async (t) => {
  const fetched = answering(t, Response.json({ title: "3-1" }));
  const asking = { path: { match_id: 4, key: "a/b" }, query: { dice: "31" } };
  assert.deepEqual(await call("GET /api/matches/<match_id>/entries/<key>", asking), { title: "3-1" });
  const [url, { method, body }] = fetched.calls[0].arguments;
  assert.deepEqual([url, method, body], ["/api/matches/4/entries/a%2Fb?dice=31", "GET", undefined]);
});

test("a POST with nothing to say sends an empty JSON object", async (t) => {
  const fetched = answering(t, Response.json({}));
  await call("POST /api/quit");
  const [, { headers, body }] = fetched.calls[0].arguments;
  assert.deepEqual([headers["Content-Type"], body], ["application/json", "{}"]);
});

test("a refusal has the server's words and status", async (t) => {
  answering(t, Response.json({ error: "Too late." }, { status: 409 }));
  const error = await call("POST /api/quit").catch((thrown) => thrown);
  assert.deepEqual([reason(error), isRefusal(error, 409), isRefusal(error, 404)], ["Too late.", true, false]);
});

test("a refusal that is not JSON names its status", async (t) => {
  answering(t, new Response("<h1>Bad gateway</h1>", { status: 502 }));
  assert.equal(await call("GET /api/table").catch(reason), "Tableside refused that (502).");
});

test("any other failure is put down to the network", () => {
  assert.equal(reason(new TypeError("fetch failed")), "Tableside cannot be reached.");
});

test("there is no frame while the camera has none newer", async (t) => {
  answering(t, new Response(null, { status: 204 }));
  assert.equal(await fetchFrame("7"), null);
});
