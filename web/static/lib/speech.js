// Saying calls, questions and trouble aloud.

import { $, preference } from "./dom.js";

// Browsers drop speech, with no error, until a page has once spoken within a tap. The setting outlasts that page.
let isUnlocked = false;
let heard = { matchId: null, keys: new Set() };

export function say(text) {
  const plain = text.replaceAll("/", " to ").replace(/(\d)-(\d)/g, "$1 $2").replaceAll("*", "");
  speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(plain), { lang: "en" }));
}

function offerUnlock() {
  $("#hear").hidden = isUnlocked || !preference.get("speak");
}

// Call within a tap.
export function speechChosen() {
  if (preference.get("speak")) {
    say("Calls will be spoken.");
    isUnlocked = true;
  }
  offerUnlock();
}

// `items` are pairs of a key and a text. What was there when the match came to this screen is not said.
export function announce(matchId, items) {
  const isSpoken = heard.matchId === matchId && preference.get("speak");
  for (const [key, text] of items) if (isSpoken && !heard.keys.has(key)) say(text);
  heard = { matchId, keys: new Set(items.map(([key]) => key)) };
}

$("#hear").addEventListener("click", speechChosen);
offerUnlock();
