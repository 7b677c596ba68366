// The page at the table.

import { follow, send, stayAwake } from "./api.js";
import { drawBoard } from "./board.js";
import { $, button, el, preference, showIfChanged } from "./dom.js";
import { Picture } from "./picture.js";
import { dice, token } from "./pieces.js";
import { PlayEntry } from "./play-entry.js";
import { rollEntry } from "./roll-entry.js";
import { drawScore } from "./score.js";
import { drawQuestions, drawSheet, photo } from "./sheet.js";
import { TurnView } from "./turn.js";

let match = null;
let spoken = null;

const act = (action) => send(`/api/matches/${match.id}/actions`, { revision: match.revision, ...action });
const turnView = new TurnView(act, () => $("#turn").close());
const openTurn = async (key) => (await turnView.open(match.id, key)) && $("#turn").showModal();

// The first of several answers is the usual one.
const actionButtons = (actions) =>
  actions.map(({ label, action }, index) =>
    button(label, () => act(action), {
      class: index === 0 && actions.length > 1 ? "large primary" : "large",
    }),
  );

function callBanner({ title, sentence, actions, entry, photo: url, is_fault: isFault }) {
  const misread = entry && button("Misread? Correct it", () => openTurn(entry), { class: "quiet" });
  const answers = el("div", { class: "row" }, actionButtons(actions), misread);
  return el(
    "div",
    { class: isFault ? "card banner call" : "card banner call mild", role: "alert" },
    el("div", { class: "stack grow" }, el("h1", {}, title), el("p", {}, sentence), answers),
    url && photo(url, "What the camera saw"),
  );
}

function banner({
  call,
  headline,
  remark,
  phase,
  on_turn: player,
  colours,
  cube_actions: cubeActions,
  dice: values,
}) {
  if (call) return callBanner(call);
  return el(
    "div",
    { class: "card banner" },
    values ? dice(values) : player !== null && token(player, colours),
    el("div", { class: "grow" }, el("h1", {}, headline), el("p", {}, remark)),
    phase === "doubled" && el("div", { class: "row" }, actionButtons(cubeActions)),
  );
}

// Where nothing says who rolled, the players say so, and it then alternates.
function rollerEntry(player) {
  const choice = el(
    "select",
    { "aria-label": "Who rolled" },
    match.names.map((name, index) => el("option", { selected: index === player }, name)),
  );
  const pad = rollEntry(["Enter the roll", "And the other die"], (values) =>
    act({ action: "roll", player: choice.selectedIndex, dice: values }),
  );
  return [pad, el("div", {}, choice)];
}

function entry(board) {
  const { phase, names, on_turn: player } = match;
  if (!board) return rollerEntry(match.games.at(-1)?.entries.at(-1)?.player === 0 ? 1 : 0);
  if (phase === "to_play") {
    const onPlay = (play) => act({ action: "play", player, play });
    return new PlayEntry($("#board"), board, onPlay, { cannotMove: match.cannot_move }).form;
  }
  drawBoard($("#board"), board);
  if (phase === "over") {
    return [
      el("a", { class: "button primary", href: `/matches/${match.id}` }, "Review and export"),
      el("a", { class: "button", href: "/setup" }, "New match"),
    ];
  }
  if (phase === "opening" && match.opening_rethrow) return rollerEntry(0);
  if (phase === "opening")
    return rollEntry(
      names.map((name) => `${name}'s die`),
      (values) => act({ action: "opening", dice: values }),
    );
  return (
    phase === "to_roll" && [
      rollEntry(["Enter the roll", "And the other die"], (values) =>
        act({ action: "roll", player, dice: values }),
      ),
      match.cube_actions.map(({ label, action }) => button(label, () => act(action))),
    ]
  );
}

function speak() {
  const texts = [match.call && `${match.call.title}. ${match.call.sentence}`, match.questions.at(-1)?.text];
  const keys = [match.call?.id, match.questions.at(-1)?.id];
  const newest = Math.max(-1, ...keys.filter(Number.isInteger));
  if (spoken !== null && newest > spoken && preference.get("speak")) {
    const said = texts[keys.indexOf(newest)]
      .replaceAll("/", " to ")
      .replace(/(\d)-(\d)/g, "$1 $2")
      .replaceAll("*", "");
    speechSynthesis.speak(new SpeechSynthesisUtterance(said));
  }
  spoken = Math.max(spoken ?? -1, newest);
}

function drawMatch() {
  const { call, headline, remark, phase, on_turn: player, colours, cube_actions: cubeActions } = match;
  const view = { isTurned: preference.get("isTurned"), isMirrored: preference.get("isMirrored") };
  const board = match.board && { ...match.board, ...view };
  $(".table").classList.toggle("without-plays", !board);
  $("#resign").hidden = !board;
  $("#resign").disabled = !match.resignations;
  drawScore($("#score"), call?.entry ? { ...match, on_turn: null } : match);
  showIfChanged($("#banner"), [call, headline, remark, phase, player, colours, cubeActions], () =>
    banner(match),
  );
  // A play half entered survives any news that leaves the board as it is.
  showIfChanged($("#entry"), [match.id, board ?? match.revision, phase, cubeActions], () => entry(board));
  showIfChanged($("#resignations"), [match.names, match.resignations], resignations);
  drawQuestions($("#questions"), [...match.questions].reverse(), match.flags, act, openTurn);
  drawSheet($("#sheet"), match, openTurn, { newestFirst: true });
}

function drawCamera({ source, problem, advice }) {
  const note = problem ?? advice.join(" ");
  $("#view").hidden = !source;
  $("#picture").classList.toggle("stale", Boolean(problem));
  $("#camera-note").hidden = !note;
  $("#camera-note").textContent = note;
}

function resignations() {
  const wins = ["", "Single", "Gammon", "Backgammon"];
  const offer = (player, [win, points]) =>
    button(
      [wins[win], el("small", { class: "soft" }, `${points} point${points > 1 ? "s" : ""}`)],
      async () => (await act({ action: "resign", player, win })) && $("#resignation").close(),
    );
  const side = (name, player) => [
    el("h3", {}, `${name} resigns`),
    el(
      "div",
      { class: "resignations" },
      match.resignations.map((worth) => offer(player, worth)),
    ),
  ];
  return match.resignations && match.names.map(side);
}

function offerOptions() {
  const form = $("#adjust").elements;
  [form.light.value, form.dark.value] = match.names;
  form.mode.value = match.mode;
  form.silent.checked = match.silent;
  $("#set-position").href = `/ruling?match=${match.id}`;
  $("#options").showModal();
}

$("#undo").addEventListener("click", () => act({ action: "undo" }));
$("#resign").addEventListener("click", () => $("#resignation").showModal());
$("#more").addEventListener("click", offerOptions);

$("#adjust").addEventListener("submit", async (event) => {
  event.preventDefault();
  const { light, dark, mode, silent } = event.target.elements;
  if (
    await act({
      action: "adjust",
      names: [light.value, dark.value],
      mode: mode.value,
      silent: silent.checked,
    })
  )
    $("#options").close();
});

for (const name of ["speak", "isTurned", "isMirrored"]) {
  const box = $(`#options [name=${name}]`);
  box.checked = preference.get(name);
  box.addEventListener("change", () => {
    preference.set(name, box.checked);
    // Phones speak only once a tap has asked them to.
    if (name === "speak" && box.checked)
      speechSynthesis.speak(new SpeechSynthesisUtterance("Calls will be spoken."));
    drawMatch();
  });
}

// Typing needs no aiming: digits go to the dice, or to the play once there is a roll.
document.addEventListener("keydown", (event) => {
  if (event.target.closest("input, select, dialog") || event.ctrlKey || event.metaKey || event.altKey) return;
  if (/^[0-9b]$/i.test(event.key)) $("#entry input")?.focus();
  if (/^[1-6]$/.test(event.key)) $(`#entry [aria-keyshortcuts="${event.key}"]`)?.click();
});

document.addEventListener("click", stayAwake, { once: true });
new Picture($("#picture"));

follow("/api/table", (view) => {
  if (!view.match) return location.assign("/setup");
  if (view.match.id !== match?.id) spoken = null;
  if (!view.match.resignations) $("#resignation").close();
  match = view.match;
  $("#trouble").hidden = !view.trouble;
  $("#trouble").textContent = `Nothing is being saved: ${view.trouble}`;
  drawCamera(view.camera);
  drawMatch();
  speak();
});
