// The page at the table.

import { follow, stayAwake } from "./api.js";
import { drawBoard } from "./board.js";
import { $, button, el, preference, showIfChanged } from "./dom.js";
import { Picture } from "./picture.js";
import { dice, token } from "./pieces.js";
import { PlayEntry } from "./play-entry.js";
import { rollEntry } from "./roll-entry.js";
import { drawScore } from "./score.js";
import { drawQuestions, drawSheet, photo } from "./sheet.js";
import { tap, tie } from "./taps.js";
import { TurnView } from "./turn.js";
import { drawUndo } from "./undo.js";

let match = null;
let spoken = null;

const turnView = new TurnView({ onFinished: () => $("#turn").close() });
const openTurn = async (key) => (await turnView.open(match.id, key)) && $("#turn").showModal();

// The first of several answers is the usual one.
const actionButtons = (actions, act) =>
  actions.map(({ label, action }, index) =>
    button(label, () => act(action), {
      class: index === 0 && actions.length > 1 ? "large primary" : "large",
    }),
  );

function callBanner({ title, sentence, actions, entry, photo: url, is_fault: isFault }, act) {
  const misread = entry && button("Misread? Correct it", () => openTurn(entry), { class: "quiet" });
  const answers = el("div", { class: "row" }, actionButtons(actions, act), misread);
  return el(
    "div",
    { class: isFault ? "card banner call" : "card banner call mild", role: "alert" },
    el("div", { class: "stack grow" }, el("h1", {}, title), el("p", {}, sentence), answers),
    url && photo(url, "What the camera saw"),
  );
}

function banner({ call, headline, remark, stage, to_act: player, colours, cube_actions: cubeActions, dice: values }, act) {
  if (call) return callBanner(call, act);
  return el(
    "div",
    { class: "card banner" },
    values ? dice(values) : player !== null && token(player, colours),
    el("div", { class: "grow" }, el("h1", {}, headline), el("p", {}, remark)),
    stage === "doubled" && el("div", { class: "row" }, actionButtons(cubeActions, act)),
  );
}

// Where nothing says who rolled, the players say so, and it then alternates.
function rollerEntry(player, act) {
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

function entry(board, view, act) {
  const { stage, names, call, to_act: player } = match;
  const rollFor = (roller, options) =>
    rollEntry(["Enter the roll", "And the other die"], (dice) => act({ action: "roll", player: roller, dice }), options);
  const onPlay = (play) => act({ action: "play", player, play });
  const cubeButtons = match.cube_actions.map(({ label, action }) => button(label, () => act(action)));
  if (board) drawBoard($("#board"), board);
  if (stage === "over" || stage === "ended") {
    return [
      el("a", { class: "button primary", href: `/matches/${match.id}` }, "Review and export"),
      el("a", { class: "button", href: "/setup" }, "New match"),
    ];
  }
  if (!board) return rollerEntry(match.games.at(-1)?.entries.at(-1)?.player === 0 ? 1 : 0, act);
  switch (stage) {
    case "opening":
      return [
        rollEntry(
          names.map((name) => `${name}'s die`),
          (dice) => act({ action: "opening", dice }),
        ),
        match.may_end && match.games.length > 0 && button("End the session", () => act({ action: "end" })),
      ];
    case "to_play":
      return new PlayEntry($("#board"), board, onPlay, { cannotMove: match.cannot_move }).form;
    case "called": // The keys are for the play that is to be made again. The opponent may still roll on.
      return [
        new PlayEntry($("#board"), { ...call.before, ...view }, onPlay, { idleBoard: board }).form,
        match.on_turn !== null && rollFor(match.on_turn, { hasKeys: false }),
      ];
    case "doubled":
      return null;
    default:
      return [rollFor(player), cubeButtons];
  }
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
  const { id, call, headline, remark, stage, to_act: player, colours, cube_actions: cubeActions } = match;
  const view = { isTurned: preference.get("isTurned"), isMirrored: preference.get("isMirrored") };
  const board = match.board && { ...match.board, ...view };
  const draw = (selector, data, build) => {
    const act = tie($(selector), match);
    showIfChanged($(selector), [id, ...data], () => build(act));
  };
  $(".table").classList.toggle("without-plays", !board);
  $("#resign").hidden = !board;
  $("#resign").disabled = !match.resignations;
  drawScore($("#score"), match);
  draw("#banner", [call, headline, remark, stage, player, colours, cubeActions], (act) => banner(match, act));
  // A play half entered survives any news that leaves the board as it is.
  draw("#entry", [board ?? match.revision, stage, player, cubeActions], (act) => entry(board, view, act));
  draw("#resignations", [match.names, match.resignations], resignations);
  drawUndo($("#undoing"), match, match.last_step);
  drawQuestions($("#questions"), match, openTurn, { newestFirst: true });
  drawSheet($("#sheet"), match, openTurn, { newestFirst: true });
}

function drawCamera({ source, problem, advice }) {
  const note = problem ?? advice.join(" ");
  $("#view").hidden = !source;
  $("#picture").classList.toggle("stale", Boolean(problem));
  $("#camera-note").hidden = !note;
  $("#camera-note").textContent = note;
}

function resignations(act) {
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
  $("#edit-settings").href = `/matches/${match.id}#settings`;
  $("#end").hidden = !match.may_end;
  $("#options").showModal();
}

// Options closes when another match comes to the table, and nothing in it depends on the turn.
const adjust = async (action) => (await tap(match, action)) && $("#options").close();

$("#end").addEventListener("click", () => adjust({ action: "end" }));
$("#resign").addEventListener("click", () => $("#resignation").showModal());
$("#more").addEventListener("click", offerOptions);

$("#adjust").addEventListener("submit", (event) => {
  event.preventDefault();
  const { light, dark, mode, silent } = event.target.elements;
  adjust({ action: "adjust", names: [light.value, dark.value], mode: mode.value, silent: silent.checked });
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
  if (view.match.id !== match?.id) {
    spoken = null;
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  }
  if (view.match.unfinished !== match?.unfinished) $("#resignation").close();
  if ($("#turn").open && view.match.revision !== match.revision) turnView.refresh();
  match = view.match;
  $("#trouble").hidden = !view.trouble;
  $("#trouble").textContent = `Nothing is being saved: ${view.trouble}`;
  drawCamera(view.camera);
  drawMatch();
  speak();
});
