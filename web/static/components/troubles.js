// What is keeping the table from following the game, worst first.

import { _ } from "../lib/words.js";

export const PATIENCE_MS = 2500; // How long a trouble must last to be shown: longer than a lean over the board.

// Returns the troubles `found`, and whether more may follow with no news. `since` holds the time at which each
// passing trouble began: give the same map every time.
/**
 * @param {SeatedView} view
 * @param {Map<string, number>} since
 * @param {number} nowMs
 * @returns {{found: Trouble[], isPending: boolean}}
 */
export function troubles({ camera, trouble, warnings, match }, since, nowMs) {
  let isPending = false;
  /** @param {string} name @param {boolean} isSo */
  const lasts = (name, isSo) => {
    if (!isSo) {
      since.delete(name);
      return false;
    }
    const began = since.get(name) ?? nowMs;
    since.set(name, began);
    const hasLasted = nowMs - began >= PATIENCE_MS;
    isPending ||= !hasLasted;
    return hasLasted;
  };
  const isNeeded = Boolean(camera.source) && match.phase !== "over";
  const isFilming = isNeeded && !camera.problem;
  const isBlind = lasts("blind", isFilming && !camera.board_found);
  const hasAdvice = lasts("advice", isFilming && camera.advice.length > 0);
  const advice = hasAdvice ? camera.advice.join(" ") : "";
  const isVideo = camera.source === "file";
  const needsBoard = match.mode === "hands_free"; // Rolls can be read in a dice tray too.
  const link = _("Set-up");
  const isTold = isNeeded && Boolean(camera.problem || isBlind || advice);
  const found = [
    trouble && { code: "unsaved", title: _("Nothing is being saved"), text: trouble, isGrave: true },
    isNeeded &&
      camera.problem &&
      !isVideo && { code: "no_picture", title: _("No picture"), text: camera.problem, isGrave: true, link },
    isNeeded && camera.problem && isVideo && { code: "video", text: camera.problem },
    isBlind &&
      needsBoard && {
        code: "no_board",
        title: _("The camera cannot see the board"),
        text: advice,
        isGrave: true,
        link,
      },
    isBlind &&
      !needsBoard && {
        code: "dice_only",
        text: _("No board is in view. Dice are read, but not where they land."),
        link,
      },
    isNeeded &&
      camera.mishap && {
        code: "error",
        text: camera.mishap,
        link: _("Report it"),
        href: `/matches/${match.id}#report`,
      },
    isNeeded && camera.slowed && { code: "slowed", text: camera.slowed },
    !isBlind && advice && { code: "advice", text: advice },
    ...warned(warnings, isTold).filter(({ offersRollsOnly }) => needsBoard || !offersRollsOnly),
  ];
  return { found: found.flatMap((each) => each || []), isPending };
}

// The record's warnings. Those about the picture share one line, which waits while the camera's own `isTold`.
/** @param {SeatedView["warnings"]} warnings @param {boolean} isTold @returns {Trouble[]} */
function warned(warnings, isTold) {
  const found = [];
  const ofThePicture = new Set();
  for (const { code, text, is_open: isOpen } of warnings) {
    if (code === "other_game") {
      if (isOpen) found.push({ code, title: _("This is not backgammon"), text, isGrave: true, offersRollsOnly: true });
    } else if (code === "after_the_match") {
      if (isOpen) found.push({ code, text: `${text} ${_("It is not being scored.")}`, link: _("New match") });
    } else ofThePicture.add(text);
  }
  if (ofThePicture.size && !isTold) {
    found.push({ code: "warned", text: `${[...ofThePicture].join(" ")} ${_("Check that the record is right.")}` });
  }
  return found;
}
