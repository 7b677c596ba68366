// What the filming phone shows and says of the match, so that the players need no other screen.

import { askCaller, speechChosen, startCaller, unlockSpeech } from "../../lib/caller.js";
import { $, preference } from "../../lib/dom.js";
import { follow } from "../../lib/live.js";
import { Standing } from "../table/standing.js";

const CALLER = "filmingPhoneCalls"; // Not the table page's setting, which starts off.

let isFilming = false;
let isInPlay = false;

export const hasMatchInPlay = () => isInPlay;

// The phone speaks from its first frame until it is no longer the camera.
/** @param {boolean} isSo */
export function setFilming(isSo) {
  if (isFilming === isSo) return;
  isFilming = isSo;
  $("main").classList.toggle("is-filming", isSo);
  askCaller();
}

export function showTheTable() {
  const caller = $("[name=caller]", HTMLInputElement);
  const standing = new Standing();
  caller.checked = preference.get(CALLER, true);
  caller.addEventListener("change", () => {
    preference.set(CALLER, caller.checked);
    if (isFilming) speechChosen();
  });
  $("#start").addEventListener("click", () => caller.checked && unlockSpeech());
  startCaller(() => ({ says: isFilming && caller.checked ? "everything" : "nothing", is_filming: true }));
  follow("GET /api/table", (news) => {
    const { match } = news;
    isInPlay = match !== null && match.phase !== "over";
    $("main").classList.toggle("has-match", match !== null);
    if (match) standing.draw({ ...news, match }, { isCalm: true, hasOtherRolls: true });
  });
}
