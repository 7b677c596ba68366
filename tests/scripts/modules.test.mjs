import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";

const web = new URL("../../web/", import.meta.url);
const filesIn = (folder, ending) =>
  readdirSync(new URL(folder, web), { recursive: true })
    .filter((name) => name.endsWith(ending))
    .map((name) => folder + name.replaceAll("\\", "/"));

const templates = filesIn("templates/", ".html").map((name) => readFileSync(new URL(name, web), "utf8"));
const entries = templates.flatMap((text) =>
  [...text.matchAll(/([\w/-]+\.js)"/g)].map(([, name]) => name.replace("/static/", "")),
);

test("templates load only modules under pages/", () => {
  assert.ok(entries.includes("pages/table/main.js"));
  assert.deepEqual(
    entries.filter((name) => !name.startsWith("pages/")),
    [],
  );
});

test("every module but a page's entry can be imported without a page", async () => {
  const others = filesIn("static/", ".js").filter((name) => !entries.includes(name.replace("static/", "")));
  assert.ok(others.includes("static/lib/api.js"));
  for (const name of others) await assert.doesNotReject(import(new URL(name, web)), name);
});
