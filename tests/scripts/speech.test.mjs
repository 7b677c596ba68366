import assert from "node:assert/strict";
import { afterEach, beforeEach, test } from "node:test";
import { Speech } from "../../web/static/lib/speech.js";

const item = (kind) => (text) => ({ key: text, kind, text });
const [call, play] = [item("call"), item("play")];
let heard, speaking, speech, failures;

beforeEach(() => {
  [heard, failures] = [[], 0];
  speech = new Speech(() => failures++);
  globalThis.SpeechSynthesisUtterance = class {
    constructor(text) {
      this.text = text;
    }
  };
  globalThis.speechSynthesis = {
    speak(utterance) {
      speaking = utterance;
      heard.push(utterance.text);
    },
    cancel() {
      heard.push("cut");
      speaking.onerror({ error: "interrupted" });
    },
  };
});
afterEach(() => speech.stop());

test("each thing is said once, in turn", () => {
  const items = [play("result"), play("score")];
  speech.want(items);
  speech.want(items);
  assert.deepEqual(heard, ["result"]);
  speaking.onend();
  speaking.onend();
  speech.want(items);
  assert.deepEqual(heard, ["result", "score"]);
});

test("newer news cuts the old short, and replaces what is unsaid", () => {
  speech.want([play("result"), play("score")]);
  speech.want([play("roll")]);
  speaking.onend();
  assert.deepEqual(heard, ["result", "cut", "roll"]);
});

test("a call is heard out, and then only the newest roll", () => {
  for (const each of [call("cocked"), play("first roll"), play("second roll")]) speech.want([each]);
  speaking.onend();
  assert.deepEqual(heard, ["cocked", "second roll"]);
});

test("a call cuts in, and what it cut follows if that still holds", () => {
  speech.want([play("roll")]);
  speech.want([call("illegal"), play("roll")]);
  speaking.onend();
  assert.deepEqual(heard, ["roll", "cut", "illegal", "roll"]);
});

test("a call gives way to the call that replaces it", () => {
  speech.want([call("cocked")]);
  speech.want([call("wrong side")]);
  assert.deepEqual([heard, failures], [["cocked", "cut", "wrong side"], 0]);
});

test("an utterance whose end is never reported holds up nothing for long", (context) => {
  const timers = context.mock.method(globalThis, "setTimeout", () => 0);
  speech.want([play("result"), play("score")]);
  timers.mock.calls[0].arguments[0]();
  assert.deepEqual(heard, ["result", "cut", "score"]);
});

test("a browser that will not speak is reported", () => {
  speech.want([play("roll")]);
  speaking.onerror({ error: "not-allowed" });
  assert.equal(failures, 1);
});
