// The event's page: its name, a round's pairings, and merging two spellings of a player.

import { MatchForm } from "../../components/match-form.js";
import { send } from "../../lib/actions.js";
import { $, fieldOf, inputOf } from "../../lib/dom.js";
import { readClock } from "../setup/clock-choice.js";
import { keepThroughReload } from "../setup/kept-form.js";
import { drawPreview } from "./preview.js";

const key = new URLSearchParams(location.search).get("key");
/** @type {Record<string, string>} */
const query = key ? { key } : {};
const naming = $("#name-event", HTMLFormElement);
const form = $("#round", HTMLFormElement);
const merging = $("#merge", HTMLFormElement);
const pasted = $("#pasted", HTMLTextAreaElement);
const preview = $("#preview");
const matchForm = new MatchForm(form);

/** @type {Map<string, string>} */
const spellings = new Map(); // The known player who was chosen for a pasted name.
let edits = 0;

const readEvent = () => ({ name: inputOf(naming, "name").value, round: inputOf(naming, "round").value });

/** @returns {import("../../api.js").RoundRequest} */
function readRound() {
  const { names: _none, ...terms } = matchForm.read();
  return {
    ...terms,
    mode: /** @type {TableMatch["mode"]} */ (fieldOf(form, "mode").value),
    silent: inputOf(form, "silent").checked,
    clock: readClock(form),
    event: readEvent(),
    lines: pasted.value.split("\n"),
    spellings: [...spellings].map(([spelling, name]) => ({ spelling, name })),
  };
}

// What is shown is what would be set, so any edit takes it away.
function withdraw() {
  edits += 1;
  preview.hidden = true;
  $("#read").classList.add("primary");
}

async function showPreview() {
  edits += 1;
  const [body, asOf] = [readRound(), edits];
  const round = await send("POST /api/event/preview", { query, body });
  if (!round || asOf !== edits) return;
  drawPreview(preview, round, {
    choose(spelling, name) {
      if (name === null) spellings.delete(spelling);
      else spellings.set(spelling, name);
      showPreview();
    },
    isChosen: (spelling) => spellings.has(spelling),
    goToLine,
    async set(replace) {
      if (await send("POST /api/event/round", { query, body: { ...body, plan: round.plan, replace } })) {
        pasted.value = "";
        reloadAt("results");
      } else {
        withdraw();
      }
    },
  });
  if (!preview.hidden) return;
  preview.hidden = false;
  $("#read").classList.remove("primary");
  preview.focus();
}

/** @param {number} number */
function goToLine(number) {
  const lines = pasted.value.split("\n");
  const start = lines.slice(0, number - 1).reduce((sum, line) => sum + line.length + 1, 0);
  pasted.focus();
  pasted.setSelectionRange(start, start + (lines[number - 1]?.length ?? 0));
}

/** @param {string} section */
function reloadAt(section) {
  history.scrollRestoration = "manual";
  location.hash = section;
  location.reload();
}

/** @param {HTMLFormElement} submitted @param {() => unknown} act */
function onSubmit(submitted, act) {
  submitted.addEventListener("submit", (event) => {
    event.preventDefault();
    act();
  });
}

matchForm.fill();
keepThroughReload(form);
document.getElementById(location.hash.slice(1))?.scrollIntoView(); // A reload does not go there by itself.
for (const each of [naming, form]) each.addEventListener("input", withdraw);
onSubmit(form, showPreview);
onSubmit(naming, async () => (await send("POST /api/event", { query, body: readEvent() })) && reloadAt("name-event"));
onSubmit(merging, async () => {
  const body = { spelling: inputOf(merging, "spelling").value, name: inputOf(merging, "name").value };
  if (await send("POST /api/players/merge", { query, body })) reloadAt("players");
});
for (const button of document.querySelectorAll("[data-unmerge]")) {
  button.addEventListener("click", async () => {
    const body = { spelling: button.getAttribute("data-unmerge") ?? "" };
    if (await send("POST /api/players/unmerge", { query, body })) reloadAt("players");
  });
}
