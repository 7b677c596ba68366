// The clock at the table's page: pressing it beside the entry controls, and the way to the clock's own page.

import { drawControls } from "../../lib/actions.js";
import { $, button, dialogOf, el } from "../../lib/dom.js";
import { _ } from "../../lib/words.js";
import { mayResume, pressRefusal } from "../clock/foresee.js";

const KEYS = ["a", "l"];

// A press ends the turn, so it also enters the play that has been tapped or typed for that player.
/** @param {Player} player @param {Act} act */
async function press(player, act) {
  const draft = document.querySelector(`#entry .play-entry[data-player="${player}"] input`);
  const isPressed = await act({ action: "press", player });
  if (isPressed && draft instanceof HTMLInputElement && draft.isConnected && draft.value.trim())
    draft.form?.requestSubmit();
}

/** @param {TableMatch} match */
export function drawClockTools(match) {
  const { clock, names } = match;
  const isOn = clock !== null && match.phase !== "over";
  $("#clock-tools").hidden = !isOn;
  if (!isOn) return;
  drawControls($("#clock-tools"), match, [names, clock.turn, clock.stopped], (act) => {
    const isStopped = mayResume(clock);
    return [
      /** @type {const} */ ([0, 1]).map((player) =>
        button(_("{name} presses", { name: names[player] }), () => press(player, act), {
          disabled: pressRefusal(clock, player) !== null,
          "aria-keyshortcuts": KEYS[player],
          title: KEYS[player].toUpperCase(),
        }),
      ),
      button(isStopped ? _("Resume") : _("Pause"), () => act({ action: isStopped ? "resume" : "pause" }), {
        disabled: !isStopped && clock.running === null,
        "aria-keyshortcuts": "p",
        "data-key": "pause",
        title: "P",
      }),
      el("a", { class: "button", href: "/clock" }, _("Clock")),
      document.querySelector("#clock-code") && button(_("Clock on a phone"), () => dialogOf("#clock-code").showModal()),
    ];
  });
}

/** @param {KeyboardEvent} event */
export function pressClockKey({ code, repeat }) {
  const key = code.replace("Key", "").toLowerCase();
  const control = document.querySelector(`#clock-tools:not([hidden]) [aria-keyshortcuts="${CSS.escape(key)}"]`);
  if (control instanceof HTMLElement && !repeat) control.click();
}
