// The table's dialogs for resigning and for options.

import { PLAYERS } from "../../components/moves.js";
import { drawControls, sendAction } from "../../lib/actions.js";
import { speechChosen } from "../../lib/caller.js";
import { $, button, dialogOf, el, fieldOf, inputOf, preference } from "../../lib/dom.js";
import { _, ngettext } from "../../lib/words.js";

const WINS = ["", _("Single"), _("Gammon"), _("Backgammon")];
const LIFT_SILENCE = _("Lift the silence? Every call so far is shown, and the director sees that it was lifted.");

/** @type {TableMatch} */
let match;

/** @param {Act} act */
function resignations(act) {
  /** @param {Player} player */
  const offers = (player) =>
    match.resignations?.map(([win, points]) =>
      button(
        [WINS[win], el("small", { class: "soft" }, ngettext("{count} point", "{count} points", points))],
        async () => (await act({ action: "resign", player, win })) && dialogOf("#resignation").close(),
      ),
    );
  /** @param {Player} player */
  const side = (player) => [
    el("h3", {}, _("{name} resigns", { name: match.names[player] })),
    el("div", { class: "resignations", "data-key": `player-${player}` }, offers(player)),
  ];
  return match.resignations && PLAYERS.map(side);
}

// With rolls only, the players say who won each game.
/** @param {Act} act */
function results(act) {
  /** @param {Player} player @param {number} points */
  const won = (player, points) =>
    button(
      [String(points), el("small", { class: "soft" }, " ", ngettext("point", "points", points))],
      async () => (await act({ action: "game_won", player, points })) && dialogOf("#result").close(),
    );
  return PLAYERS.map((player) => [
    el("h3", {}, _("{name} won", { name: match.names[player] })),
    el(
      "div",
      { class: "resignations", "data-key": `player-${player}` },
      match.game_points.map((points) => won(player, points)),
    ),
  ]);
}

/** @param {TableMatch} now */
export function drawOptions(now) {
  if (now.unfinished !== match?.unfinished) dialogOf("#resignation").close();
  if (String(now.score) !== String(match?.score)) dialogOf("#result").close();
  match = now;
  $("#game-over").hidden = !match.game_points.length;
  drawControls($("#results"), match, [match.names, match.game_points], results);
  $("#resign", HTMLButtonElement).disabled = !match.resignations;
  drawControls($("#resignations"), match, [match.names, match.resignations], resignations);
}

/** @param {HTMLFormElement} form */
function openOptions(form) {
  [inputOf(form, "light").value, inputOf(form, "dark").value] = match.names;
  fieldOf(form, "mode").value = match.mode;
  inputOf(form, "silent").checked = match.silent;
  $("#set-position").setAttribute("href", `/ruling?match=${match.id}`);
  $("#edit-settings").setAttribute("href", `/matches/${match.id}#settings`);
  $("#report").setAttribute("href", `/matches/${match.id}#report`);
  $("#end").hidden = !match.may_end;
  dialogOf("#options").showModal();
}

// Sends an action for the newest revision. That is safe, since nothing in Options depends on the turn, and it
// closes when another match comes to the table.
/** @param {Action} action */
const adjust = async (action) => (await sendAction(match, action)) && dialogOf("#options").close();

// `redraw` follows each change to a setting that holds for this screen alone.
/** @param {() => void} redraw */
export function setUpOptions(redraw) {
  for (const name of ["speak", "callsGame", "isTurned", "isMirrored"]) {
    const box = $(`#options [name=${name}]`, HTMLInputElement);
    box.checked = preference.get(name);
    box.addEventListener("change", () => {
      preference.set(name, box.checked);
      if (name === "speak" || name === "callsGame") speechChosen();
      redraw();
    });
  }
  const form = $("#adjust", HTMLFormElement);
  $("#more").addEventListener("click", () => openOptions(form));
  $("#end").addEventListener("click", () => adjust({ action: "end" }));
  $("#resign").addEventListener("click", () => dialogOf("#resignation").showModal());
  $("#game-over").addEventListener("click", () => dialogOf("#result").showModal());
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const names = [inputOf(form, "light").value, inputOf(form, "dark").value];
    const mode = /** @type {TableMatch["mode"]} */ (fieldOf(form, "mode").value);
    const silent = inputOf(form, "silent").checked;
    if (match.silent && !silent && !confirm(LIFT_SILENCE)) return;
    adjust({ action: "adjust", names, mode, silent });
  });
}
