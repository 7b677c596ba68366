// The table's board, and the controls that enter a roll, a play or a double by hand.

import { drawBoard } from "../../components/board.js";
import { PLAYERS } from "../../components/moves.js";
import { PlayEntry } from "../../components/play-entry.js";
import { rollEntry } from "../../components/roll-entry.js";
import { drawControls } from "../../lib/actions.js";
import { $, button, el, preference } from "../../lib/dom.js";
import { _ } from "../../lib/words.js";

const ROLL_PROMPTS = [_("Enter the roll"), _("And the other die")];

/** @type {string[]} */
const typedAhead = []; // The next roll's dice, until its keys are drawn.

// A roll and a choice of who made it, for when nothing else says. The choice alternates.
/** @param {TableMatch} match @param {Act} act */
function rollerEntry(match, act) {
  const player = match.games.at(-1)?.entries.at(-1)?.player === 0 ? 1 : 0;
  const options = match.names.map((name, index) => el("option", { selected: index === player }, name));
  const choice = el("select", { "aria-label": _("Who rolled") }, options);
  const pad = rollEntry(ROLL_PROMPTS, (dice) => act({ action: "roll", player: PLAYERS[choice.selectedIndex], dice }));
  return [pad, el("div", {}, choice)];
}

/**
 * @param {TableMatch} match
 * @param {DrawnBoard | null} board
 * @param {Pick<DrawnBoard, "isTurned" | "isMirrored">} view
 * @param {Act} act
 */
function controls(match, board, view, act) {
  const { stage, names, call, to_act: player, too_early: early } = match;
  /** @param {Player | null} roller @param {{hasKeys: boolean}} [options] */
  const rollFor = (roller, options) =>
    roller !== null && rollEntry(ROLL_PROMPTS, (dice) => act({ action: "roll", player: roller, dice }), options);
  /** @param {string} play */
  const onPlay = (play) => player !== null && act({ action: "play", player, play });
  /** @param {TableMatch["cube_actions"][number]} offered */
  const cubeButton = ({ label, action }) => button(label, () => act(action));
  if (!board) return rollerEntry(match, act);
  switch (stage) {
    case "opening":
      return [
        rollEntry(
          names.map((name) => _("{name}'s die", { name })),
          (dice) => act({ action: "opening", dice }),
        ),
        match.may_end && match.games.length > 0 && button(_("End the session"), () => act({ action: "end" })),
      ];
    case "to_play":
      return [
        new PlayEntry($("#board"), board, onPlay, { cannotMove: match.cannot_move }).form,
        early &&
          el(
            "details",
            { class: "too-early" },
            el("summary", {}, _("{name} was too early", { name: names[early.player] })),
            el(
              "div",
              { class: "row" },
              early.may_roll && rollFor(early.player, { hasKeys: false }),
              early.double && cubeButton(early.double),
            ),
          ),
      ];
    case "called": // The keys are for the play that is to be made again. The opponent may still roll on.
      return [
        call?.before && new PlayEntry($("#board"), { ...call.before, ...view }, onPlay, { idleBoard: board }).form,
        rollFor(match.on_turn, { hasKeys: false }),
      ];
    case "doubled":
      return null;
    default:
      return [rollFor(player), match.cube_actions.map(cubeButton)];
  }
}

/** @param {TableMatch} match */
const afterwards = ({ id }) => [
  el("a", { class: "button primary", href: `/matches/${id}` }, _("Review and export")),
  el("a", { class: "button", href: "/setup" }, _("New match")),
];

/** @param {TableMatch} match @param {boolean} isCalm */
export function drawEntry(match, isCalm) {
  const view = { isTurned: preference.get("isTurned"), isMirrored: preference.get("isMirrored") };
  const board = match.board && { ...match.board, ...view };
  // A play half entered survives any news that leaves the board as it is.
  const shown = [board ?? match.revision, match.stage, match.to_act, match.cube_actions, match.too_early, isCalm];
  drawControls($("#entry"), match, shown, (act) => {
    if (board) drawBoard($("#board"), board);
    if (match.phase === "over") return afterwards(match);
    return !isCalm && controls(match, board, view, act);
  });
  if (match.stage !== "to_play") for (const key of typedAhead.splice(0)) press(key);
}

// Enter sends the play. After a roll that cannot be played, so does the first die of the next.
/** @param {KeyboardEvent} event @param {TableMatch} match */
export function pressKey(event, match) {
  const [form, input] = ["form", "input"].map((part) => $("#entry").querySelector(part));
  const isUnplayed = input instanceof HTMLInputElement && !input.value;
  const isNextRoll = match.cannot_move && isUnplayed && /^[1-6]$/.test(event.key);
  const isSent = event.key === "Enter" && (match.cannot_move || !isUnplayed);
  if (!(form instanceof HTMLFormElement && (isNextRoll || isSent))) return press(event.key);
  event.preventDefault();
  if (isSent) typedAhead.length = 0;
  if (!typedAhead.length) form.requestSubmit();
  if (isNextRoll) typedAhead.push(event.key);
}

// Digits go to the dice, or to the play once there is a roll.
/** @param {string} key */
function press(key) {
  const [input, die] = ["input", `[aria-keyshortcuts~="${CSS.escape(key)}"]`].map((part) =>
    $("#entry").querySelector(part),
  );
  if (/^[0-9b]$/i.test(key) && input instanceof HTMLElement) input.focus();
  if (die instanceof HTMLElement) die.click();
}
