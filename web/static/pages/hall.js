// The hall's scoreboard: every table on one screen, which never scrolls.

import { clockTime } from "../components/clock-times.js";
import { token } from "../components/pieces.js";
import { $, el, showIfChanged } from "../lib/dom.js";
import { follow, stayAwake } from "../lib/live.js";
import { _ } from "../lib/words.js";

/** @typedef {import("../api.js").HallTableJson} HallTable */

const CARD_SHAPE = 2.6; // The width to height that suits a card's two lines.
const NAME_SCALES = [1, 0.9, 0.78, 0.68, 0.6]; // A name that is too long even for the last is cut short.
const grid = $("#tables");

/** @type {Map<number, HTMLElement>} */
const cards = new Map();

/** @param {NonNullable<HallTable["match"]>} match @param {number} player */
const side = ({ names, score, colours, clock, winner }, player) =>
  el(
    "div",
    { class: winner === null ? "side" : winner === player ? "side winner" : "side loser" },
    token(player, colours),
    el("div", { class: "name" }, el("span", {}, names[player])),
    winner === player && el("span", { class: "won", role: "img", "aria-label": _("Winner") }, "✓"),
    clock && clockTime(clock, player),
    score && el("div", { class: "points" }, score[player]),
  );

/** @param {HallTable} table */
function contents({ name, match }) {
  const progress = match && (match.ending ?? match.clock?.text ?? match.terms[1]);
  return el(
    "div",
    { class: "inside" },
    el(
      "header",
      {},
      el("h2", {}, name),
      el("p", {}, match && `${match.terms[0]} · ${progress}`),
      el("b", { class: "not-live" }, _("Not live.")),
    ),
    match ? [side(match, 0), side(match, 1)] : el("p", { class: "empty" }, _("No match is being played.")),
  );
}

// Takes the number of columns that gives the largest type, and then makes each name fit.
function layOut() {
  const { width, height } = grid.getBoundingClientRect();
  /** @param {number} columns */
  const size = (columns) => Math.min(width / columns / CARD_SHAPE, height / Math.ceil(cards.size / columns));
  const counts = Array.from({ length: cards.size }, (_none, index) => index + 1);
  grid.style.setProperty(
    "--columns",
    String(counts.reduce((best, each) => (size(each) > size(best) ? each : best), 1)),
  );
  for (const words of grid.querySelectorAll(".name span")) if (words instanceof HTMLElement) fit(words);
}

// Shrinks a name until it fits its place, on as many lines as there is room for.
/** @param {HTMLElement} words */
function fit(words) {
  const room = words.parentElement?.clientHeight ?? 0;
  for (const scale of NAME_SCALES) {
    words.style.fontSize = `${scale}em`;
    const lineHeight = Number.parseFloat(getComputedStyle(words).lineHeight);
    words.style.webkitLineClamp = String(Math.max(Math.floor(room / lineHeight), 1));
    words.style.overflowWrap = scale === NAME_SCALES.at(-1) ? "anywhere" : "normal";
    if (words.scrollHeight < words.clientHeight + lineHeight / 2 && words.scrollWidth <= words.clientWidth) return;
  }
}

/** @param {Answer<"GET /api/hall">} view */
function draw({ event, tables }) {
  $("#event").textContent = event?.title ?? _("Hall scoreboard");
  $("#event").classList.toggle("unseen", !event);
  const ids = tables.map(({ id }) => id);
  for (const id of cards.keys()) if (!ids.includes(id)) cards.delete(id);
  for (const table of tables) {
    const card = cards.get(table.id) ?? el("section", { class: "table" });
    cards.set(table.id, card);
    card.classList.toggle("is-stale", table.stale);
    showIfChanged(card, [table.name, table.match], () => contents(table));
  }
  showIfChanged(grid, ids, () => ids.map((id) => cards.get(id)));
  layOut();
}

stayAwake();
new ResizeObserver(layOut).observe(grid);
follow("GET /api/hall", draw, location.search);
