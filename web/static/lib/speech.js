// Saying calls, questions and trouble aloud.

import { $, preference } from "./dom.js";
import { _, language, pgettext } from "./words.js";

// Browsers drop speech, with no error, until a page has once spoken within a tap. The setting outlasts that page.
let isUnlocked = false;
let heard = { matchId: 0, keys: new Set() };

// Notation as it is read out: "6-1: 13/7*" becomes "6 1: 13 to 7".
/** @param {string} text */
export const spoken = (text) =>
  text
    .replaceAll("*", "")
    .replace(/\w+(\/\w+)+/g, (move) =>
      move
        .split("/")
        .map((point) => ({ bar: _("bar"), off: _("off") })[point] ?? point)
        .reduce((start, end) => pgettext("a spoken move", "{start} to {end}", { start, end })),
    )
    .replace(/(\d)-(\d)/g, "$1 $2");

/** @param {string} text */
export function say(text) {
  speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(spoken(text)), { lang: language }));
}

function offerUnlock() {
  $("#hear").hidden = isUnlocked || !preference.get("speak");
}

// Unlocks speech if it is turned on. Must be called within a tap.
export function speechChosen() {
  if (preference.get("speak")) {
    say(_("Calls will be spoken."));
    isUnlocked = true;
  }
  offerUnlock();
}

// Says the new `items`, each a key and a text. What was there when the match came to this screen is not said.
/** @param {number} matchId @param {string[][]} items */
export function announce(matchId, items) {
  const isSpoken = heard.matchId === matchId && preference.get("speak");
  for (const [key, text] of items) if (isSpoken && !heard.keys.has(key)) say(text);
  heard = { matchId, keys: new Set(items.map(([key]) => key)) };
}

export function setUpSpeech() {
  $("#hear").addEventListener("click", speechChosen);
  offerUnlock();
}
