// In Review: each player's PR and luck, the winning chances, and the blunders, the costliest first.

import { request, send } from "../../lib/api.js";
import { drawBoard } from "../../components/board.js";
import { chancesChart } from "./chances-chart.js";
import { $, button, el, showIfChanged } from "../../lib/dom.js";
import { photo } from "../../components/score-sheet.js";

const url = `/api/matches/${$(".review").dataset.match}/analysis`;
let isAsked = false; // By a tap, on this page.
let isCancelled = false;
let timer;

const signed = (luck) => `${luck < 0 ? "−" : "+"}${Math.abs(luck).toFixed(2)}`;

function ratings({ names, overall, checkers, cube, luck, blunders }) {
  const pr = ({ pr: value, decisions }) => [
    value === null ? "–" : value.toFixed(1),
    el("small", {}, `${decisions} decision${decisions === 1 ? "" : "s"}`),
  ];
  const rows = {
    PR: (player) => pr(overall[player]),
    Checkers: (player) => pr(checkers[player]),
    Cube: (player) => pr(cube[player]),
    Blunders: (player) => blunders.filter((blunder) => blunder.player === player).length,
    Luck: (player) => signed(luck[player]),
  };
  const link = (name) => el("a", { href: `/matches?${new URLSearchParams({ player: name })}` }, name);
  return el(
    "table",
    { class: "ratings" },
    el("thead", {}, el("tr", {}, el("td"), names.map((name) => el("th", { scope: "col" }, link(name))))),
    el(
      "tbody",
      {},
      Object.entries(rows).map(([label, cell]) =>
        el("tr", {}, el("th", { scope: "row" }, label), [0, 1].map((player) => el("td", {}, cell(player)))),
      ),
    ),
  );
}

function pictures(blunder) {
  const figure = (caption, content) => el("figure", {}, content, el("figcaption", {}, caption));
  const board = (moves) => {
    const node = el("div", { class: "board" });
    const checkers = blunder.board.checkers.map((side) => [...side]);
    const [own, other] = [checkers[blunder.player], checkers[1 - blunder.player]];
    for (const [from, to] of moves) {
      [own[from], own[to]] = [own[from] - 1, own[to] + 1];
      if (to > 0 && other[25 - to]) [other[25 - to], other[25]] = [0, other[25] + 1];
    }
    drawBoard(node, { ...blunder.board, checkers, arrows: { player: blunder.player, moves } });
    return node;
  };
  const boards = blunder.dice
    ? [
        figure(["Played: ", el("b", {}, blunder.played)], board(blunder.played_moves)),
        figure(["Best: ", el("b", {}, blunder.best)], board(blunder.best_moves)),
      ]
    : [figure(["Best: ", el("b", {}, blunder.best)], board([]))];
  return el(
    "div",
    { class: "stack" },
    el("div", { class: "shown" }, blunder.photo && figure("At the table", photo(blunder.photo, "The board")), boards),
    blunder.inferred && el("p", { class: "notice small" }, "This roll was worked out from the play. Check it."),
    el(
      "p",
      { class: "row small soft" },
      el("a", { href: `#${blunder.entry}` }, "Open this turn"),
      el("code", {}, blunder.xgid),
    ),
  );
}

function blunderItem(blunder, index, names) {
  const draw = ({ target }) => target.children.length > 1 || target.append(pictures(blunder));
  return el(
    "details",
    { class: "blunder", open: index === 0, ontoggle: draw },
    el(
      "summary",
      {},
      el("b", { class: "loss" }, `−${blunder.loss.toFixed(3)}`),
      ` ${names[blunder.player]}: ${blunder.dice?.join("-") ?? ""} ${blunder.played} `,
      el("span", { class: "soft small" }, `game ${blunder.game}, turn ${blunder.turn}`),
    ),
  );
}

function report(analysis) {
  const { names, blunders, notes, engine } = analysis;
  return [
    el("div", { class: "overview" }, ratings(analysis), chancesChart(analysis)),
    el(
      "p",
      { class: "soft small" },
      "PR is the average error in a decision, so lower is better: under 5 is world class. ",
      `Losses and luck are in equity, where 1 is a single game. Rated by ${engine}.`,
    ),
    notes.map((note) => el("p", { class: "notice small" }, note)),
    el("h3", {}, blunders.length ? "Blunders, the costliest first" : "No blunders"),
    el("div", {}, blunders.map((blunder, index) => blunderItem(blunder, index, names))),
  ];
}

function draw(status) {
  if (!status) return;
  const { state, message, progress, analysis } = status;
  clearTimeout(timer);
  if (state === "outdated" && !isCancelled) return start();
  if (state === "running") timer = setTimeout(refresh, 500);
  $("#analysis").hidden = !isAsked && !["running", "done"].includes(state);
  $("#analysis-progress").hidden = state !== "running";
  $("#analysis progress").value = progress;
  showIfChanged($("#analysis-state"), [state, message], () => [
    message && el("p", { class: "notice" }, message),
    state === "running" && el("p", { class: "soft" }, "Rating every play and cube decision…"),
    ["ready", "outdated", "failed"].includes(state) && el("div", {}, button("Analyse", ask, { class: "primary" })),
  ]);
  showIfChanged($("#analysis-body"), analysis, () => (analysis ? report(analysis) : []));
}

const start = async () => draw(await send(url));

async function refresh() {
  const status = await request(url).then((response) => response.json(), () => null);
  if (status) draw(status);
  else timer = setTimeout(refresh, 3000);
}

async function ask() {
  [isAsked, isCancelled] = [true, false];
  await start();
  $("#analysis").scrollIntoView({ block: "start" });
}

$("#analyse").addEventListener("click", ask);
$("#analysis-progress button").addEventListener("click", async () => {
  [isAsked, isCancelled] = [true, true];
  draw(await send(url, {}, "DELETE"));
});
document.addEventListener("match", refresh);
