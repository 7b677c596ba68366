// The director's page: every call of the match at the table, the newest first.

import { entryPictures } from "../components/proof.js";
import { drawScore } from "../components/score.js";
import { origin } from "../components/score-sheet.js";
import { $, el, show, showIfChanged } from "../lib/dom.js";
import { follow, stayAwake } from "../lib/live.js";
import { _, ngettext } from "../lib/words.js";

/** @typedef {import("../api.js").DirectorMatchJson} DirectorMatch */

/** @type {Map<string, HTMLElement>} */
let cards = new Map(); // Kept, so that a new call does not fetch the others' pictures again.

/** @param {DirectorMatch} match @param {DirectorMatch["calls"][number]} call */
function card({ id, names }, call) {
  return el(
    "section",
    { class: "card stack" },
    el(
      "div",
      { class: "row" },
      el("h2", { class: "grow" }, [call.player !== null && names[call.player], call.dice].filter(Boolean).join(" · ")),
      call.marks.map(({ text }) => el("span", { class: "tag bad" }, text)),
      origin(call),
    ),
    call.sentences.map((sentence) => el("p", { class: "notice bad" }, sentence)),
    entryPictures(id, call.key, "director", location.search),
  );
}

/** @param {DirectorMatch | null} match */
function standing(match) {
  if (!match) return _("No match is at the table.");
  const count = match.calls.length;
  const calls = count ? ngettext("{count} call so far.", "{count} calls so far.", count) : _("No calls so far.");
  const silence = match.silent && _("The match is silent: the players see none of this.");
  return [`${match.headline}.`, calls, silence].filter(Boolean).join(" ");
}

stayAwake();

/** @param {Answer<"GET /api/director">} view */
function draw({ match }) {
  const kept = cards;
  cards = new Map();
  for (const call of match?.calls ?? []) {
    const key = JSON.stringify([match?.id, call]);
    if (match) cards.set(key, kept.get(key) ?? card(match, call));
  }
  if (match) drawScore($("#score"), match);
  else show($("#score"));
  $("#standing").textContent = standing(match);
  const lapses = match?.lapses ?? [];
  showIfChanged($("#lapses"), lapses, () => lapses.map((text) => el("p", { class: "notice bad" }, text)));
  const doubts = match?.doubts ?? [];
  showIfChanged($("#doubts"), doubts, () =>
    doubts.map((text) => el("p", { class: "notice" }, _("Unsure: {doubt}", { doubt: text }))),
  );
  showIfChanged($("#calls"), [...cards.keys()], () => [...cards.values()]);
}

follow("GET /api/director", draw, location.search);
