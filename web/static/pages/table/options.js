// The table's dialogs for resigning and for options.

import { $, button, el, preference } from "../../lib/dom.js";
import { speechChosen } from "../../lib/speech.js";
import { drawTied, tap } from "../../lib/actions.js";

const WINS = ["", "Single", "Gammon", "Backgammon"];

let match = null;

function resignations(act) {
  const offer = (player, [win, points]) =>
    button(
      [WINS[win], el("small", { class: "soft" }, `${points} point${points > 1 ? "s" : ""}`)],
      async () => (await act({ action: "resign", player, win })) && $("#resignation").close(),
    );
  const side = (name, player) => [
    el("h3", {}, `${name} resigns`),
    el("div", { class: "resignations" }, match.resignations.map((worth) => offer(player, worth))),
  ];
  return match.resignations && match.names.map(side);
}

export function drawOptions(now) {
  if (now.unfinished !== match?.unfinished) $("#resignation").close();
  match = now;
  $("#resign").disabled = !match.resignations;
  drawTied($("#resignations"), match, [match.names, match.resignations], resignations);
}

// `redraw` follows each change to a setting that holds for this screen alone.
export function onScreenChange(redraw) {
  for (const name of ["speak", "isTurned", "isMirrored"]) {
    const box = $(`#options [name=${name}]`);
    box.checked = preference.get(name);
    box.addEventListener("change", () => {
      preference.set(name, box.checked);
      if (name === "speak") speechChosen();
      redraw();
    });
  }
}

$("#more").addEventListener("click", () => {
  const form = $("#adjust").elements;
  [form.light.value, form.dark.value] = match.names;
  form.mode.value = match.mode;
  form.silent.checked = match.silent;
  $("#set-position").href = `/ruling?match=${match.id}`;
  $("#edit-settings").href = `/matches/${match.id}#settings`;
  $("#report").href = `/matches/${match.id}#report`;
  $("#end").hidden = !match.may_end;
  $("#options").showModal();
});

// Options closes when another match comes to the table, and nothing in it depends on the turn.
const adjust = async (action) => (await tap(match, action)) && $("#options").close();

$("#end").addEventListener("click", () => adjust({ action: "end" }));
$("#resign").addEventListener("click", () => $("#resignation").showModal());
$("#adjust").addEventListener("submit", (event) => {
  event.preventDefault();
  const { light, dark, mode, silent } = event.target.elements;
  adjust({ action: "adjust", names: [light.value, dark.value], mode: mode.value, silent: silent.checked });
});
