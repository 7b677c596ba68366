// In Review: each player's PR and luck, the winning chances, and the blunders, the costliest first.

import { drawBoard } from "../../components/board.js";
import { afterMoves } from "../../components/moves.js";
import { photo } from "../../components/score-sheet.js";
import { send } from "../../lib/actions.js";
import { call } from "../../lib/api.js";
import { $, button, el, showIfChanged } from "../../lib/dom.js";
import { _, decimal, ngettext } from "../../lib/words.js";
import { chancesChart } from "./chances-chart.js";

/** @param {number} luck */
const signed = (luck) => `${luck < 0 ? "−" : "+"}${decimal(Math.abs(luck), 2)}`;

/** @param {Analysis} analysis */
function ratings({ names, overall, checkers, cube, luck, blunders }) {
  /** @param {Analysis["overall"][number]} rating */
  const pr = ({ shown, decisions }) => [
    shown,
    el("small", {}, ngettext("{count} decision", "{count} decisions", decisions)),
  ];
  /** @type {[string, (player: number) => Child][]} */
  const rows = [
    [_("PR"), (player) => pr(overall[player])],
    [_("Checkers"), (player) => pr(checkers[player])],
    [_("Cube"), (player) => pr(cube[player])],
    [_("Blunders"), (player) => blunders.filter((blunder) => blunder.player === player).length],
    [_("Luck"), (player) => signed(luck[player])],
  ];
  /** @param {string} name */
  const link = (name) => el("a", { href: `/matches?${new URLSearchParams({ player: name })}` }, name);
  return el(
    "table",
    { class: "ratings" },
    el(
      "thead",
      {},
      el(
        "tr",
        {},
        el("td"),
        names.map((name) => el("th", { scope: "col" }, link(name))),
      ),
    ),
    el(
      "tbody",
      {},
      rows.map(([label, cell]) =>
        el(
          "tr",
          {},
          el("th", { scope: "row" }, label),
          [0, 1].map((player) => el("td", {}, cell(player))),
        ),
      ),
    ),
  );
}

/** @param {Blunder} blunder */
function pictures(blunder) {
  /** @param {Child} caption @param {Child} content */
  const figure = (caption, content) => el("figure", {}, content, el("figcaption", {}, caption));
  /** @param {number[][]} moves */
  const board = (moves) => {
    const node = el("div", { class: "board" });
    const checkers = afterMoves(blunder.board.checkers, blunder.player, moves);
    drawBoard(node, { ...blunder.board, checkers, arrows: { player: blunder.player, moves } });
    return node;
  };
  const boards = blunder.dice
    ? [
        figure([_("Played:"), " ", el("b", {}, blunder.played)], board(blunder.played_moves)),
        figure([_("Best:"), " ", el("b", {}, blunder.best)], board(blunder.best_moves)),
      ]
    : [figure([_("Best:"), " ", el("b", {}, blunder.best)], board([]))];
  return el(
    "div",
    { class: "stack" },
    el(
      "div",
      { class: "shown" },
      blunder.photo && figure(_("At the table"), photo(blunder.photo, _("The board"))),
      boards,
    ),
    el(
      "p",
      { class: "row small soft" },
      el("a", { href: `#${blunder.entry}` }, _("Open this turn")),
      el("code", {}, blunder.xgid),
    ),
  );
}

/** @param {Blunder} blunder @param {number} index @param {string[]} names @returns {HTMLElement} */
function blunderItem(blunder, index, names) {
  const draw = () => item.children.length > 1 || item.append(pictures(blunder));
  const item = el(
    "details",
    { class: "blunder", open: index === 0, ontoggle: draw },
    el(
      "summary",
      {},
      el("b", { class: "loss" }, `−${decimal(blunder.loss, 3)}`),
      ` ${names[blunder.player]}: ${blunder.dice?.join("-") ?? ""} ${blunder.played} `,
      el("span", { class: "soft small" }, _("game {game}, turn {turn}", { game: blunder.game, turn: blunder.turn })),
    ),
  );
  return item;
}

/** @param {Analysis} analysis */
function report(analysis) {
  const { names, blunders, notes, engine } = analysis;
  const none = analysis.not_rated ? _("No blunders in the turns that could be rated") : _("No blunders");
  return [
    el("div", { class: "overview" }, ratings(analysis), analysis.chances.length > 1 && chancesChart(analysis)),
    el(
      "p",
      { class: "soft small" },
      _("PR is the average error in a decision, so lower is better: under 5 is world class."),
      " ",
      _("Losses and luck are in equity, where 1 is a single game. Rated by {engine}.", { engine }),
    ),
    notes.map((note) => el("p", { class: "notice small" }, note)),
    el("h3", {}, blunders.length ? _("Blunders, the costliest first") : none),
    el(
      "div",
      {},
      blunders.map((blunder, index) => blunderItem(blunder, index, names)),
    ),
  ];
}

export class AnalysisPanel {
  #isAsked = false; // By a tap, on this page.
  #isCancelled = false;
  #timer = 0;

  /** @param {number} matchId */
  constructor(matchId) {
    this.path = { match_id: matchId };
    $("#analyse").addEventListener("click", () => this.#ask());
    $("#analysis-progress button").addEventListener("click", async () => {
      [this.#isAsked, this.#isCancelled] = [true, true];
      this.#draw(await send("DELETE /api/matches/<match_id>/analysis", { path: this.path }));
    });
  }

  async refresh() {
    const status = await call("GET /api/matches/<match_id>/analysis", { path: this.path }).catch(() => null);
    if (status) this.#draw(status);
    else this.#timer = setTimeout(() => this.refresh(), 3000);
  }

  async #start() {
    this.#draw(await send("POST /api/matches/<match_id>/analysis", { path: this.path }));
  }

  async #ask() {
    [this.#isAsked, this.#isCancelled] = [true, false];
    await this.#start();
    $("#analysis").scrollIntoView({ block: "start" });
  }

  /** @param {AnalysisStatus | null} status */
  #draw(status) {
    if (!status) return;
    const { state, message, progress, analysis } = status;
    clearTimeout(this.#timer);
    if (state === "outdated" && !this.#isCancelled) {
      this.#start();
      return;
    }
    if (state === "running") this.#timer = setTimeout(() => this.refresh(), 500);
    $("#analysis").hidden = !this.#isAsked && !["running", "done"].includes(state);
    $("#analysis-progress").hidden = state !== "running";
    $("#analysis progress", HTMLProgressElement).value = progress;
    const mayStart = ["ready", "outdated", "failed"].includes(state);
    showIfChanged($("#analysis-state"), [state, message], () => [
      message && el("p", { class: "notice" }, message),
      state === "running" && !message && el("p", { class: "soft" }, _("Rating every play and cube decision…")),
      mayStart &&
        el(
          "div",
          {},
          button(_("Analyse"), () => this.#ask(), { class: "primary" }),
        ),
    ]);
    showIfChanged($("#analysis-body"), analysis, () => analysis && report(analysis));
  }
}
