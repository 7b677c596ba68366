// The order of the footage's parts, and its split into matches.

import { button, el } from "../../lib/dom.js";
import { clock } from "../../lib/units.js";
import { _ } from "../../lib/words.js";

/** @typedef {(change: VideoChange) => unknown} Change */

// The order with the part at that place moved one earlier.
/** @param {number[]} order @param {number} place */
export const movedUp = (order, place) => [
  ...order.slice(0, place - 1),
  order[place],
  order[place - 1],
  ...order.slice(place + 1),
];

/** @param {Video} video @param {Change} change */
export function partList({ files, order }, change) {
  if (files.length < 2) return [];
  const parts = order.map((index, place) =>
    el(
      "li",
      { class: "row", "data-key": `part-${index}` },
      el("span", { class: "grow" }, `${place + 1}. ${files[index].name}`),
      place > 0 &&
        button(_("Earlier"), () => change({ order: movedUp(order, place) }), {
          class: "quiet",
          "aria-label": _("Play {file} earlier", { file: files[index].name }),
        }),
    ),
  );
  return [el("h3", {}, _("The parts, in the order of play")), el("ol", { class: "plain-list" }, parts)];
}

/** @param {VideoMatch[]} matches @param {Change} change */
export function matchCards(matches, change) {
  /** @param {VideoMatch["games"][number]} game @param {boolean} isFirst @param {boolean} isFirstMatch */
  function gameRow({ t, text }, isFirst, isFirstMatch) {
    const quiet = { class: "quiet" };
    return el(
      "li",
      { class: "row", "data-key": `game-${t}` },
      el("span", { class: "grow" }, t !== null && el("span", { class: "soft" }, `${clock(t)} `), text),
      t !== null && !isFirst && button(_("Begin a new match here"), () => change({ split_at: t }), quiet),
      t !== null &&
        isFirst &&
        !isFirstMatch &&
        button(_("Join to the match before"), () => change({ join_at: t }), quiet),
    );
  }
  return matches.map((match, number) =>
    el(
      "section",
      { class: "card stack" },
      el(
        "div",
        { class: "row" },
        el("h2", { class: "grow" }, matches.length > 1 && `${number + 1}. `, match.title),
        el("a", { class: "button", href: `/matches/${match.id}` }, _("Review")),
      ),
      match.doubts && el("p", { class: "notice small" }, match.doubts),
      match.unplaced.map((text) => el("p", { class: "notice bad small" }, text)),
      el(
        "ol",
        { class: "plain-list" },
        match.games.map((game, index) => gameRow(game, index === 0, number === 0)),
      ),
    ),
  );
}
