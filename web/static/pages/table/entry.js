// The table's board, and the controls that enter a roll, a play or a double by hand.

import { drawBoard } from "../../components/board.js";
import { $, button, el, preference } from "../../lib/dom.js";
import { PlayEntry } from "../../components/play-entry.js";
import { rollEntry } from "../../components/roll-entry.js";
import { drawTied } from "../../lib/actions.js";

const ROLL_PROMPTS = ["Enter the roll", "And the other die"];

// Where nothing says who rolled, the players say so, and it then alternates.
function rollerEntry(match, act) {
  const player = match.games.at(-1)?.entries.at(-1)?.player === 0 ? 1 : 0;
  const options = match.names.map((name, index) => el("option", { selected: index === player }, name));
  const choice = el("select", { "aria-label": "Who rolled" }, options);
  const pad = rollEntry(ROLL_PROMPTS, (dice) => act({ action: "roll", player: choice.selectedIndex, dice }));
  return [pad, el("div", {}, choice)];
}

function controls(match, board, view, act) {
  const { stage, names, call, to_act: player } = match;
  const rollFor = (roller, options) =>
    rollEntry(ROLL_PROMPTS, (dice) => act({ action: "roll", player: roller, dice }), options);
  const onPlay = (play) => act({ action: "play", player, play });
  if (!board) return rollerEntry(match, act);
  switch (stage) {
    case "opening":
      return [
        rollEntry(
          names.map((name) => `${name}'s die`),
          (dice) => act({ action: "opening", dice }),
        ),
        match.may_end && match.games.length > 0 && button("End the session", () => act({ action: "end" })),
      ];
    case "to_play":
      return new PlayEntry($("#board"), board, onPlay, { cannotMove: match.cannot_move }).form;
    case "called": // The keys are for the play that is to be made again. The opponent may still roll on.
      return [
        new PlayEntry($("#board"), { ...call.before, ...view }, onPlay, { idleBoard: board }).form,
        match.on_turn !== null && rollFor(match.on_turn, { hasKeys: false }),
      ];
    case "doubled":
      return null;
    default:
      return [rollFor(player), match.cube_actions.map(({ label, action }) => button(label, () => act(action)))];
  }
}

const afterwards = ({ id }) => [
  el("a", { class: "button primary", href: `/matches/${id}` }, "Review and export"),
  el("a", { class: "button", href: "/setup" }, "New match"),
];

export function drawEntry(match, isCalm) {
  const view = { isTurned: preference.get("isTurned"), isMirrored: preference.get("isMirrored") };
  const board = match.board && { ...match.board, ...view };
  // A play half entered survives any news that leaves the board as it is.
  const shown = [board ?? match.revision, match.stage, match.to_act, match.cube_actions, isCalm];
  drawTied($("#entry"), match, shown, (act) => {
    if (board) drawBoard($("#board"), board);
    if (match.phase === "over") return afterwards(match);
    return !isCalm && controls(match, board, view, act);
  });
}

// Digits go to the dice, or to the play once there is a roll.
export function pressKey(key) {
  if (/^[0-9b]$/i.test(key)) $("#entry input")?.focus();
  if (/^([1-6]|Escape|Backspace)$/.test(key)) $(`#entry [aria-keyshortcuts~="${key}"]`)?.click();
}
