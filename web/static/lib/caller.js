// This page as the table's voice. It offers to speak; the server picks one page, and gives it what to say.

import { call } from "./api.js";
import { $ } from "./dom.js";
import { Speech } from "./speech.js";
import { _ } from "./words.js";

const ASK_EVERY_MS = 2000; // The server hands over to another page after five seconds without a word.
const ANSWER_WITHIN_MS = 2500; // A later answer is behind the play.

/** @typedef {Pick<import("../api.js").VoiceRequest, "says" | "is_filming">} Wish */

const page = String(Math.random());
const speech = new Speech(() => {
  isUnlocked = false;
  askCaller();
});

/** @type {() => Wish} */
let wish = () => ({ says: "nothing" });
// Browsers drop speech, with no error, until a page has once spoken within a tap. The setting outlasts that page.
let isUnlocked = false;
let isClosed = false;
let isOffered = false;
let isAsking = false;
let mustAskAgain = false;
let timer = 0;
/** @type {Answer<"POST /api/caller">} */
let given = { is_speaker: false, say: [] };
// What the page itself has to say, by topic and text. It is null for one that came while this was not the speaker.
/** @type {Map<string, Map<string, Announcement | null>>} */
const remarks = new Map();

function speak() {
  if (!given.is_speaker) for (const texts of remarks.values()) for (const text of texts.keys()) texts.set(text, null);
  const own = [...remarks.values()].flatMap((texts) => [...texts.values()].flatMap((each) => each ?? []));
  speech.want([...given.say, ...own]);
}

// Takes all that the page now shows on a topic. What is new among it is said, if this page is the one that speaks.
/** @param {string} topic @param {string[]} texts */
export function remarkAloud(topic, texts) {
  const known = remarks.get(topic) ?? new Map();
  if (String([...known.keys()]) === String(texts)) return;
  /** @param {string} text */
  const remark = (text) => (known.has(text) ? known.get(text) : { key: `${topic} ${text}`, kind: "remark", text });
  remarks.set(topic, new Map(texts.map((text) => [text, remark(text)])));
  speak();
}

/** @param {Wish} wanted */
const offer = (wanted) =>
  call("POST /api/caller", {
    body: { page, ...wanted, is_hidden: document.hidden },
    signal: AbortSignal.timeout?.(ANSWER_WITHIN_MS),
    keepalive: wanted.says === "nothing", // It may outlast the page.
  }).catch(() => null); // The page says when it is offline.

function leave() {
  if (!isOffered) return;
  isOffered = false;
  given = { is_speaker: false, say: [] };
  speech.stop();
  speak();
  offer({ says: "nothing" });
}

// Asks what there is to say. Call it at news of the match, and when the page's wish changes.
export async function askCaller() {
  const isWanted = wish().says !== "nothing" && "speechSynthesis" in window;
  $("#hear").hidden = isUnlocked || !isWanted;
  clearTimeout(timer);
  if (!isWanted || !isUnlocked || isClosed) return leave();
  isOffered = true;
  mustAskAgain = isAsking;
  if (isAsking) return;
  isAsking = true;
  const answer = await offer(wish());
  isAsking = false;
  if (!isOffered) return;
  if (answer) {
    given = answer;
    speak();
  }
  if (mustAskAgain) return askCaller();
  timer = setTimeout(askCaller, ASK_EVERY_MS);
}

// Lets the page speak from now on, without a word. Must be called within a tap.
export function unlockSpeech() {
  if (!("speechSynthesis" in window)) return;
  speechSynthesis.speak(new SpeechSynthesisUtterance(""));
  isUnlocked = true;
}

// After speech has been turned on or off. Must be called within a tap.
export function speechChosen() {
  if (wish().says !== "nothing" && "speechSynthesis" in window && !isOffered) {
    isUnlocked = true;
    speech.want([{ key: "chosen", kind: "remark", text: _("Calls will be spoken.") }]);
  }
  askCaller();
}

// `wishOfPage` gives what this page would say just now, were it the one to speak.
/** @param {() => Wish} wishOfPage */
export function startCaller(wishOfPage) {
  wish = wishOfPage;
  $("#hear").addEventListener("click", speechChosen);
  document.addEventListener("visibilitychange", askCaller);
  addEventListener("pagehide", () => {
    isClosed = true; // In some browsers the page is hidden only after this.
    askCaller();
  });
  addEventListener("pageshow", () => {
    isClosed = false;
    askCaller();
  });
  askCaller();
}
