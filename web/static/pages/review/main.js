// A past match, turn by turn beside its photos, with its open questions first.

import { reason, request, send, toast } from "../../lib/api.js";
import { $ } from "../../lib/dom.js";
import { MatchForm } from "../../components/match-form.js";
import { drawScore } from "../../components/score.js";
import { drawQuestions, drawSheet } from "../../components/score-sheet.js";
import { tap } from "../../lib/actions.js";
import { TurnView } from "../../components/turn-view.js";
import { drawUndo } from "../../components/undo.js";

const url = `/api/matches/${$(".review").dataset.match}`;
let match;
let keys = [];
let current = 0;

const settingsForm = new MatchForm($("#settings-form"));
const turnView = new TurnView({ onEdited: load, onFinished: () => go(current) });

function go(index) {
  current = Math.min(Math.max(index, 0), keys.length - 1);
  $("#back").disabled = current <= 0;
  $("#forward").disabled = current === keys.length - 1;
  $("#correcting").hidden = !keys.length;
  if (!keys.length) {
    $("#turn-title").textContent = "Nothing has been played yet.";
    return $("#turn-body").replaceChildren();
  }
  $("#sheet [aria-current]")?.removeAttribute("aria-current");
  const line = $(`#sheet [data-key="${keys[current]}"]`);
  line.setAttribute("aria-current", "true");
  $(".log").scrollTop +=
    line.getBoundingClientRect().top - $(".log").getBoundingClientRect().top - $(".log").clientHeight / 2;
  history.replaceState(null, "", `#${keys[current]}`);
  document.dispatchEvent(new CustomEvent("turn", { detail: keys[current] }));
  return turnView.open(match.id, keys[current]);
}

async function open(key) {
  await go(keys.indexOf(key));
  $("#turn-title").scrollIntoView({ block: "nearest" });
}

// After an answer, on to the next question's turn.
async function answered(isDone) {
  await load();
  go(isDone && match.questions.length ? keys.indexOf(match.questions[0].entry) : current);
}

async function reload() {
  await load();
  go(current);
}

// A game that is still in progress gets a line for its result, so that one can be set.
function withOpenEnd({ games, unfinished, ...rest }) {
  const line = { key: unfinished, player: null, text: "not finished", tags: [] };
  const last = unfinished && Number(unfinished.split("-")[1]) - 1;
  const ended = (game, index) => (index === last ? { ...game, entries: [...game.entries, line] } : game);
  return { ...rest, games: games.map(ended) };
}

function editSettings() {
  const drawnFor = match;
  settingsForm.fill(match.settings);
  settingsForm.form.onsubmit = async (event) => {
    event.preventDefault();
    const isDone = await tap(drawnFor, { action: "settings", ...settingsForm.read() });
    await reload();
    if (isDone || match.revision !== drawnFor.revision) $("#settings").close();
  };
  $("#settings").showModal();
}

async function load() {
  try {
    match = withOpenEnd(await (await request(url)).json());
  } catch (error) {
    return toast(reason(error));
  }
  keys = match.games.flatMap((game) => game.entries.map((entry) => entry.key));
  drawScore($("#score"), { ...match, to_act: null, pips: null });
  drawQuestions($("#questions"), match, open, { onDone: answered });
  drawUndo($("#last-edit"), match, match.last_edit, reload);
  $("#last-edit").hidden = !match.last_edit;
  $("#resume").hidden = ["over", "ended"].includes(match.stage);
  document.dispatchEvent(new CustomEvent("match", { detail: match }));
  return drawSheet($("#sheet"), match, open);
}

$("#edit-settings").addEventListener("click", editSettings);
$("#turn-body").addEventListener(
  "click",
  ({ target }) => ($("#correcting").open ||= target.matches(".target")),
);
$("#back").addEventListener("click", () => go(current - 1));
$("#forward").addEventListener("click", () => go(current + 1));
$("#export").addEventListener("click", () => $("#formats").showModal());
$("#delete").addEventListener("click", () => $("#deletion").showModal());
$("#confirm-delete").addEventListener(
  "click",
  async () => (await send(url, {}, "DELETE")) && location.assign("/matches"),
);
$("#resume").addEventListener("click", async () => (await send(`${url}/resume`)) && location.assign("/"));

window.addEventListener("hashchange", () => keys.includes(location.hash.slice(1)) && open(location.hash.slice(1)));

document.addEventListener("keydown", (event) => {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (step && !event.altKey && !event.target.closest("input, dialog")) go(current + step);
});

await load();
if (location.hash === "#settings") editSettings();
go(keys.indexOf(location.hash.slice(1) || match.questions[0]?.entry));
