// The buttons between the clock's halves, and the dialogs that they open.

import { drawControls } from "../../lib/actions.js";
import { $, button, dialogOf, el, showIfChanged } from "../../lib/dom.js";
import { _, ngettext } from "../../lib/words.js";
import { isBetweenGames, mayResume } from "./foresee.js";

/** @typedef {import("../../api.js").ClockJson} Reading */
/** @typedef {import("../../api.js").ClockedMatchJson} ClockedMatch */
/** @typedef {import("./foresee.js").ClockAction} ClockAction */
/** @typedef {(action: ClockAction) => void} ActOnClock */

const PLAYERS = /** @type {const} */ ([0, 1]);

// Sends an action from a dialog, which stays open to show a refusal.
/** @param {string} dialog @param {Act} act @returns {(action: Action) => Promise<void>} */
const closing = (dialog, act) => async (action) => {
  if (await act(action)) dialogOf(dialog).close();
};

// What the moment asks for: a call's answers, a claim, a result, taking the result back, or the director.
/** @param {ClockedMatch} match @param {Reading} reading @param {ActOnClock} actOnClock */
function drawOffers(match, reading, actOnClock) {
  const isOver = reading.stopped.includes("match_over");
  const late = isOver || !match.length ? undefined : reading.out_of_time.at(0);
  const isCalled = reading.stopped.includes("illegal_play");
  const lacksResult = !isOver && isBetweenGames(reading) && match.lacks_result;
  const isSummoned = match.is_summoned && (isOver || reading.stopped.includes("director"));
  const facts = [
    late,
    isCalled,
    match.may_let_stand,
    lacksResult,
    match.ending,
    match.names,
    isOver,
    match.has_director,
    isSummoned,
  ];
  drawControls($("#offers"), match, facts, (act) => [
    late !== undefined &&
      button(_("{name} claims the match", { name: match.names[1 - late] }), () => dialogOf("#claim").showModal(), {
        class: "danger",
      }),
    isCalled && button(_("Play it again"), () => act({ action: "replay" }), { class: "primary" }),
    isCalled && match.may_let_stand && button(_("It stands"), () => act({ action: "stand" })),
    lacksResult && button(_("Enter the result"), () => dialogOf("#result").showModal()),
    match.ending &&
      button(_("Undo {step}", { step: match.ending.what }), () => act({ action: "undo", step: match.ending?.id })),
    // It stays in place once used, so a double tap hits no other. The clock stops even with no network.
    match.has_director &&
      button(
        isSummoned ? _("The director has been called.") : _("Call the director"),
        () => {
          if (!isOver) actOnClock({ action: "pause", reason: "director" });
          return act({ action: "summon" });
        },
        { disabled: isSummoned },
      ),
  ]);
  drawControls($("#claim-choices"), match, [late, match.names], (act) => {
    const player = late ? 0 : 1;
    const claim = () => closing("#claim", act)({ action: "claim_time", player });
    return button(_("{name} wins on time", { name: match.names[player] }), claim, { class: "primary" });
  });
}

/** @param {ClockedMatch} match */
function drawResults(match) {
  drawControls($("#result-choices"), match, [match.names, match.worths], (act) =>
    PLAYERS.map((player) =>
      el(
        "fieldset",
        { class: "row" },
        el("legend", {}, _("{name} wins", { name: match.names[player] })),
        match.worths.map((points) =>
          button(String(points), () => closing("#result", act)({ action: "game_won", player, points }), {
            "aria-label": ngettext("{name} wins {count} point", "{name} wins {count} points", points, {
              name: match.names[player],
            }),
          }),
        ),
      ),
    ),
  );
}

/** @param {ClockedMatch} match @param {Reading} reading @param {ActOnClock} act */
function drawMore({ names, delay_restarts, lifting_costs_delay }, reading, act) {
  const isOver = reading.stopped.includes("match_over");
  const isInGame = !isOver && !isBetweenGames(reading);
  /** @param {string} label @param {ClockAction} action @param {() => void} [then] */
  const choice = (label, action, then) =>
    button(label, () => {
      dialogOf("#more").close();
      act(action);
      then?.();
    });
  showIfChanged($("#more-choices"), [names, isOver, isInGame, delay_restarts, lifting_costs_delay], () => [
    !isOver &&
      choice(_("The game is over"), { action: "pause", reason: "between_games" }, () =>
        dialogOf("#result").showModal(),
      ),
    !isOver && choice(_("Take a break"), { action: "pause", reason: "break" }),
    isInGame && delay_restarts && choice(_("Invalid throw: start the delay again"), { action: "restart_delay" }),
    isInGame &&
      lifting_costs_delay &&
      PLAYERS.map((player) =>
        choice(_("{name} lifted the dice too early", { name: names[player] }), { action: "lifted_early", player }),
      ),
  ]);
}

/** @param {ClockedMatch} match @param {Reading} reading @param {ActOnClock} act @param {ClockAction | null} undoing */
export function drawButtons(match, reading, act, undoing) {
  const isOver = reading.stopped.includes("match_over");
  const pause = $("#pause", HTMLButtonElement);
  showIfChanged(pause, mayResume(reading), () => (mayResume(reading) ? _("Resume") : _("Pause")));
  pause.classList.toggle("primary", mayResume(reading));
  pause.disabled = reading.running === null && (isOver || !mayResume(reading));
  $("#undo", HTMLButtonElement).disabled = isOver || !undoing;
  $("#undo").dataset.step = JSON.stringify(undoing);
  drawOffers(match, reading, act);
  drawResults(match);
  drawMore(match, reading, act);
}
