// A past match, turn by turn beside its photos, with its open questions first.

import { reason, request, send, toast } from "./api.js";
import { $ } from "./dom.js";
import { drawScore } from "./score.js";
import { drawQuestions, drawSheet } from "./sheet.js";
import { TurnView } from "./turn.js";

const url = `/api/matches/${$(".review").dataset.match}`;
let match;
let keys = [];
let current = 0;
let changes = 0; // Made on this page; only these can be undone from here.

async function act(action) {
  const done = await send(`${url}/actions`, { revision: match.revision, ...action });
  if (done) changes += action.action === "undo" ? -1 : 1;
  $("#undo").hidden = !changes;
  await load();
  return done;
}

const turnView = new TurnView(act, () => go(current));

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
  return turnView.open(match.id, keys[current]);
}

async function open(key) {
  await go(keys.indexOf(key));
  $("#turn-title").scrollIntoView({ block: "nearest" });
}

// After an answer, on to the next question's turn.
async function answer(action) {
  if (await act(action)) go(match.questions.length ? keys.indexOf(match.questions[0].entry) : current);
}

async function load() {
  try {
    match = await (await request(url)).json();
  } catch (error) {
    return toast(reason(error));
  }
  keys = match.games.flatMap((game) => game.entries.map((entry) => entry.key));
  drawScore($("#score"), { ...match, on_turn: null, pips: null });
  drawQuestions($("#questions"), match.questions, match.flags, answer, open);
  return drawSheet($("#sheet"), match, open);
}

$("#undo").addEventListener("click", async () => (await act({ action: "undo" })) && go(current));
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
$("#resume")?.addEventListener("click", async () => (await send(`${url}/resume`)) && location.assign("/"));

document.addEventListener("keydown", (event) => {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (step && !event.altKey && !event.target.closest("input, dialog")) go(current + step);
});

await load();
go(keys.indexOf(location.hash.slice(1) || match.questions[0]?.entry));
