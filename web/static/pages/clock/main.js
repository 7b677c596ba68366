// A phone, a tablet or the laptop as the players' clock.

import { call, pause } from "../../lib/api.js";
import { $, dialogOf, preference } from "../../lib/dom.js";
import { ignoreStrayClicks } from "../../lib/double-click.js";
import { follow, stayAwake } from "../../lib/live.js";
import { _, ngettext } from "../../lib/words.js";
import { drawButtons } from "./controls.js";
import { mayResume, pressRefusal } from "./foresee.js";
import { drawHalves, notify } from "./halves.js";
import { Keeper } from "./keeper.js";
import { ANSWER_MS, ServerTime } from "./server-time.js";

const TICK_MS = 100;

// The time of day may be set while the page is open, and the page's own timer stops while the device sleeps.
let epoch = Date.now() - performance.now();
const time = new ServerTime(() => epoch + performance.now(), localStorage);

/** @type {import("../../api.js").ClockedMatchJson | null} */
let match = null;
const table = new URLSearchParams(location.search).get("table") ?? "1";
const keeper = new Keeper({
  now: () => time.now(),
  // Each table's clock keeps its own presses.
  storage: {
    getItem: (name) => localStorage.getItem(`${name}-${table}`),
    setItem: (name, value) => localStorage.setItem(`${name}-${table}`, value),
  },
  post: (id, body) =>
    call("POST /api/matches/<match_id>/actions", {
      path: { match_id: id },
      body,
      signal: AbortSignal.timeout?.(ANSWER_MS),
    }),
  pause,
  onRefused: (refusal) => notify(refusal.message),
});

function draw() {
  const reading = keeper.reading();
  $("#clock").hidden = !reading;
  if (!match || !reading) return;
  drawHalves(match, reading);
  drawButtons(match, reading, act, keeper.undoing);
  const waiting = $("#offline").hidden ? 0 : keeper.unsent;
  $("#unsent").textContent = waiting
    ? ngettext("{count} press is kept until then.", "{count} presses are kept until then.", waiting)
    : "";
}

/** @param {import("./foresee.js").ClockAction} action */
function act(action) {
  notify("");
  keeper.act(action);
  draw();
}

/** @param {Player} player */
function press(player) {
  const reading = keeper.reading();
  const refusal = reading ? pressRefusal(reading, player) : "over";
  if (refusal === null) act({ action: "press", player });
  if (refusal === "paused") notify(_("The clock is paused. Resume it first."));
  if (refusal === "out_of_turn") notify(_("It is {name}'s turn to press.", { name: match?.names[1 - player] ?? "" }));
  draw();
}

function pauseOrResume() {
  const reading = keeper.reading();
  if (!reading || reading.stopped.includes("match_over")) return;
  if (mayResume(reading)) act({ action: "resume" });
  else if (reading.running !== null) act({ action: "pause" });
}

function undo() {
  notify("");
  keeper.undo();
  draw();
}

const askTime = () => call("GET /api/clock/now", { signal: AbortSignal.timeout?.(ANSWER_MS) });

// A choice of layout that this device remembers. A laptop stands, and a phone or tablet lies flat.
/** @param {string} name @param {boolean} [usual] */
function layoutChoice(name, usual = false) {
  const tick = $(`#${name}`, HTMLInputElement);
  const apply = () => $("#clock").classList.toggle(name, tick.checked);
  tick.checked = preference.get(`clock-${name}`) !== usual;
  tick.addEventListener("change", () => {
    preference.set(`clock-${name}`, tick.checked !== usual);
    apply();
  });
  apply();
}

/** @param {0 | 1} side Of the screen, from the left. @returns {Player} */
const playerAt = (side) => (Boolean(side) === $("#swapped", HTMLInputElement).checked ? 0 : 1);

/** @type {Record<string, () => void>} */
const KEYS = { KeyA: () => press(playerAt(0)), KeyL: () => press(playerAt(1)), KeyP: pauseOrResume, KeyU: undo };

for (const player of /** @type {const} */ ([0, 1])) {
  const half = $(`#half-${player}`);
  // A press counts as the finger lands. A click with no pointer is a keyboard's or a screen reader's.
  half.addEventListener("pointerdown", (event) => event.button === 0 && press(player));
  half.addEventListener("click", (event) => event.detail === 0 && press(player));
  half.addEventListener("contextmenu", (event) => event.preventDefault());
}
document.addEventListener("keydown", (event) => {
  const isOurs = !(event.repeat || event.ctrlKey || event.metaKey || event.altKey);
  if (isOurs && !document.querySelector("dialog[open]")) KEYS[event.code]?.();
});
document.addEventListener("visibilitychange", () => {
  epoch = Date.now() - performance.now();
  time.compare(askTime).catch(() => {});
});
$("#pause").addEventListener("click", pauseOrResume);
$("#undo").addEventListener("click", undo);
$("#open-more").addEventListener("click", () => dialogOf("#more").showModal());
layoutChoice("swapped");
layoutChoice("standing", matchMedia("(min-width: 60rem) and (pointer: fine)").matches);
ignoreStrayClicks();
stayAwake();

await time.keepUp(askTime, pause);
setInterval(draw, TICK_MS);
follow("GET /api/clock", (view) => {
  match = view.match;
  keeper.hear(match);
  $("#no-clock").hidden = Boolean(match);
  draw();
});
