// A past match, turn by turn beside its photos, with its open questions first.

import { MatchForm } from "../../components/match-form.js";
import { drawScore } from "../../components/score.js";
import { drawQuestions, drawScoreSheet } from "../../components/score-sheet.js";
import { drawTrust } from "../../components/trust.js";
import { TurnView } from "../../components/turn-view.js";
import { drawUndo } from "../../components/undo.js";
import { send, sendAction } from "../../lib/actions.js";
import { call } from "../../lib/api.js";
import { $, dialogOf, isWithin } from "../../lib/dom.js";
import { showError } from "../../lib/toast.js";
import { _ } from "../../lib/words.js";
import { AnalysisPanel } from "./analysis.js";
import { FootagePanel } from "./footage.js";
import { setUpMisreadingReport, setUpPictureClearing } from "./proof-tools.js";

const matchId = Number($(".review").dataset.match);
const path = { match_id: matchId };
/** @type {Answer<"GET /api/matches/<match_id>"> | null} */
let match = null;
/** @type {SheetLine[]} */
let entries = [];
/** @type {string[]} */
let keys = [];
let current = 0;

const analysis = new AnalysisPanel(matchId);
const footage = new FootagePanel(matchId);
const settingsForm = new MatchForm($("#settings-form", HTMLFormElement));
const turnView = new TurnView({ onEdited: load, onFinished: () => go(current) });

/** @param {number} index @returns {unknown} */
function go(index) {
  current = Math.min(Math.max(index, 0), keys.length - 1);
  $("#back", HTMLButtonElement).disabled = current <= 0;
  $("#forward", HTMLButtonElement).disabled = current === keys.length - 1;
  $("#correcting").hidden = !keys.length;
  if (!keys.length) {
    $("#turn-title").textContent = _("Nothing has been played yet.");
    return $("#turn-body").replaceChildren();
  }
  document.querySelector("#sheet [aria-current]")?.removeAttribute("aria-current");
  const line = $(`#sheet [data-key="${keys[current]}"]`);
  line.setAttribute("aria-current", "true");
  $(".log").scrollTop +=
    line.getBoundingClientRect().top - $(".log").getBoundingClientRect().top - $(".log").clientHeight / 2;
  history.replaceState(null, "", `#${keys[current]}`);
  footage.showEntry(entries, keys[current]);
  footage.refresh(match?.revision ?? 0);
  return turnView.open(matchId, keys[current]);
}

/** @param {string} key */
async function open(key) {
  await go(keys.indexOf(key));
  $("#turn-title").scrollIntoView({ block: "nearest" });
}

// Opens a turn from elsewhere on the page, and brings the eye and the keyboard to it, even if it was open already.
/** @param {string} key */
async function jumpTo(key) {
  await go(keys.indexOf(key));
  $("#turn-title").focus({ preventScroll: true });
  $("#stage").scrollIntoView({ block: "start" });
}

/** @param {string} key */
async function openToCorrect(key) {
  await go(keys.indexOf(key));
  $("#correcting", HTMLDetailsElement).open = true;
  $("#correcting summary").focus({ preventScroll: true });
  $("#correcting").scrollIntoView({ block: "nearest" });
}

// After an answer, on to the next question's turn.
/** @param {boolean} isDone */
async function answered(isDone) {
  await load();
  go(isDone && match?.questions.length ? keys.indexOf(match.questions[0].entry ?? "") : current);
}

async function reload() {
  await load();
  go(current);
}

// Gives a game that is still in progress a line for its result, so that one can be set.
/** @param {Answer<"GET /api/matches/<match_id>">} match */
function withOpenEnd(match) {
  const line = match.unfinished_line;
  if (!line) return match;
  const last = Number(line.key.split("-")[1]) - 1;
  const games = match.games.map((game, index) =>
    index === last ? { ...game, entries: [...game.entries, line] } : game,
  );
  return { ...match, games };
}

function editSettings() {
  if (!match) return;
  const drawnFor = match;
  settingsForm.fill(match.settings);
  settingsForm.form.onsubmit = async (event) => {
    event.preventDefault();
    const isDone = await sendAction(drawnFor, { action: "settings", ...settingsForm.read() });
    await reload();
    if (isDone || match?.revision !== drawnFor.revision) dialogOf("#settings").close();
  };
  dialogOf("#settings").showModal();
}

async function load() {
  try {
    match = withOpenEnd(await call("GET /api/matches/<match_id>", { path }));
  } catch (error) {
    return showError(error);
  }
  entries = match.games.flatMap((game) => game.entries);
  keys = entries.map((entry) => entry.key);
  drawScore($("#score"), { ...match, to_act: null, pips: null, clock: null });
  drawTrust($("#trust"), match);
  $("#check").hidden = Boolean(match.summary) || !match.turns; // A summary has its own way there.
  drawQuestions($("#questions"), match, openToCorrect, { onDone: answered });
  drawUndo($("#last-edit"), match, match.last_edit, reload);
  $("#last-edit").hidden = !match.last_edit;
  $("#resume").hidden = ["over", "ended"].includes(match.stage);
  analysis.refresh();
  return drawScoreSheet($("#sheet"), match, open);
}

$("#edit-settings").addEventListener("click", editSettings);
for (const name of ["click", "keydown"])
  $("#turn-body").addEventListener(name, (event) => {
    $("#correcting", HTMLDetailsElement).open ||= isWithin(event, ".target");
  });
$("#back").addEventListener("click", () => go(current - 1));
$("#forward").addEventListener("click", () => go(current + 1));
$("#export").addEventListener("click", () => dialogOf("#formats").showModal());
$("#delete").addEventListener("click", () => dialogOf("#deletion").showModal());
$("#confirm-delete").addEventListener(
  "click",
  async () => (await send("DELETE /api/matches/<match_id>", { path })) && location.assign("/matches"),
);
$("#resume").addEventListener(
  "click",
  async () => (await send("POST /api/matches/<match_id>/resume", { path })) && location.assign("/"),
);

window.addEventListener("hashchange", () => keys.includes(location.hash.slice(1)) && jumpTo(location.hash.slice(1)));
// A link to the turn that is open changes no hash.
document.addEventListener("click", (event) => {
  if (isWithin(event, `a[href="#${keys[current]}"]`)) jumpTo(keys[current]);
});

document.addEventListener("keydown", (event) => {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (step && !event.altKey && !isWithin(event, "input, dialog, [role=slider]")) go(current + step);
});

const firstAskedAbout = () => match?.questions[0]?.entry ?? "";

setUpPictureClearing(matchId);
setUpMisreadingReport();
await load();
if (location.hash === "#settings") editSettings();
go(keys.indexOf(location.hash.slice(1) || firstAskedAbout()));
