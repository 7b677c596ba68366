// The director's page: what waits for them, and every table. With one table, or one chosen, its match in full.

import { drawScore } from "../../components/score.js";
import { $, button, el, show, showIfChanged } from "../../lib/dom.js";
import { ignoreStrayClicks } from "../../lib/double-click.js";
import { follow, stayAwake } from "../../lib/live.js";
import { _, ngettext } from "../../lib/words.js";
import { addressOf, callCard, cameraState, queuedCard, tableCard, timeOfDay } from "./cards.js";
import { KINDS, openDecision } from "./form.js";

/** @typedef {import("../../api.js").DirectorMatchJson} DirectorMatch */

const BUZZ_MS = 300;
const isTableChosen = new URLSearchParams(location.search).has("table");
const title = document.title;

/** @type {Map<number, number>} */
const revisions = new Map(); // The latest of each match, by its id.
/** @param {number} id @param {string[]} names */
const seated = (id, names) => ({ names, latest: () => ({ id, revision: revisions.get(id) ?? 0 }) });

/** @type {WeakMap<HTMLElement, Map<string, HTMLElement>>} */
const kept = new WeakMap();

// Draws a card for each item. One whose data is unchanged is kept, with its pictures. Gives whether any is new.
/** @param {HTMLElement} node @param {[unknown, () => HTMLElement][]} items @param {Child} [heading] */
function drawCards(node, items, heading) {
  const old = kept.get(node) ?? new Map();
  const cards = new Map(items.map(([data, build]) => [JSON.stringify(data), old.get(JSON.stringify(data)) ?? build()]));
  kept.set(node, cards);
  showIfChanged(node, [...cards.keys()], () => [cards.size > 0 && heading, ...cards.values()]);
  return [...cards.keys()].some((key) => !old.has(key));
}

/** @param {DirectorMatch} match */
function standing(match) {
  const count = match.calls.length;
  const calls = count ? ngettext("{count} call so far.", "{count} calls so far.", count) : _("No calls so far.");
  const silence = match.silent && _("The match is silent: the players see no calls, overrulings or notes.");
  return [`${match.headline}.`, calls, silence].filter(Boolean).join(" ");
}

// The form keeps the revision at which it was opened, so that sending it twice decides once.
/** @param {string} action @param {DirectorMatch} match @param {string[]} about @param {Record<string, unknown>} given */
function decide(action, { id, names }, about = [], given = {}) {
  const opened = seated(id, names).latest();
  openDecision(action, { match: () => opened, names, about, given });
}

/** @param {DirectorMatch} match */
function decisionsOpen({ stage, clock, length }) {
  if (stage === "over" || stage === "ended") return ["note"];
  return ["penalty", "warn", "break", clock ? "add_time" : "impose_clock", "note", ...(length ? ["forfeit"] : [])];
}

/** @param {DirectorMatch} match */
function drawDecisions(match) {
  const { id, names, breaks, decisions } = match;
  const actions = decisionsOpen(match);
  showIfChanged($("#decide"), [id, names, actions, breaks], () =>
    actions.map((action) => button(KINDS[action].title, () => decide(action, match, action === "break" ? breaks : []))),
  );
  /** @param {DirectorMatch["decisions"][number]} decision */
  const row = ({ id: decision, text, at }) =>
    el(
      "div",
      { class: "card row", "data-key": `decision-${decision}` },
      el("p", { class: "grow" }, text, " ", at && el("span", { class: "origin" }, timeOfDay(at))),
      button(KINDS.take_back.title, () => decide("take_back", match, [text], { decision }), { class: "quiet" }),
    );
  showIfChanged($("#decisions"), [id, decisions.map(({ text, at }) => [text, at])], () => [
    decisions.length > 0 && el("h2", { class: "minor" }, _("Decisions")),
    decisions.map(row).reverse(),
  ]);
}

/** @param {Answer<"GET /api/director">} view */
function drawTable({ match, table, tables, queue }) {
  const camera = tables.find(({ id }) => id === table)?.camera;
  show(
    $("#standing"),
    el("p", { class: "soft" }, match ? standing(match) : _("No match is at the table.")),
    camera && cameraState(camera),
  );
  for (const part of ["score", "lapses", "decide", "decisions", "doubts", "calls"]) $(`#${part}`).hidden = !match;
  if (!match) return;
  const { id, names, lapses, doubts } = match;
  drawScore($("#score"), match);
  drawDecisions(match);
  showIfChanged($("#lapses"), lapses, () => lapses.map((text) => el("p", { class: "notice bad" }, text)));
  showIfChanged($("#doubts"), doubts, () =>
    doubts.map((text) => el("p", { class: "notice" }, _("Unsure: {doubt}", { doubt: text }))),
  );
  const earlier = match.calls.filter(({ key }) => !queue.some((each) => each.match === id && each.entry?.key === key));
  drawCards(
    $("#calls"),
    earlier.map((call) => [[id, names, call], () => callCard(seated(id, names), call)]),
    el("h2", { class: "minor" }, _("Earlier calls")),
  );
}

/** @param {Answer<"GET /api/director">} view */
function draw(view) {
  const { match, table, tables, queue } = view;
  const isHall = tables.length > 1 && !isTableChosen;
  /** @param {number} id */
  const nameOf = (id) => (tables.length > 1 && tables.find((each) => each.id === id)?.name) || null;
  if (match) revisions.set(match.id, match.revision);
  for (const each of queue) revisions.set(each.match, each.revision);

  // At one table, what waits at the others is only counted.
  const shown = queue.filter((each) => isHall || each.table === table);
  const others = queue.length - shown.length;
  const name = isHall ? null : nameOf(table);
  showIfChanged($("#heading"), [name, others], () => [
    el("h1", { class: "grow" }, name ?? _("Director")),
    name &&
      el(
        "a",
        { class: "button", href: addressOf(null) },
        _("All tables"),
        others > 0 && el("span", { class: "tag bad" }, _("{count} waiting", { count: others })),
      ),
  ]);
  const isNew = drawCards(
    $("#queue"),
    shown.map((each) => [
      { ...each, revision: isHall && nameOf(each.table) },
      () => queuedCard(seated(each.match, each.names), each, isHall ? nameOf(each.table) : null),
    ]),
  );
  if (isNew && navigator.userActivation?.hasBeenActive && shown.some(({ kind }) => kind === "summons"))
    navigator.vibrate?.(BUZZ_MS);
  document.title = queue.length ? `(${queue.length}) ${title}` : title;

  $("#tables").hidden = !isHall;
  $("#table").hidden = isHall;
  if (isHall)
    drawCards(
      $("#tables"),
      tables.map((each) => [each, () => tableCard(each)]),
    );
  else drawTable(view);
}

ignoreStrayClicks();
stayAwake();
follow("GET /api/director", draw, location.search);
