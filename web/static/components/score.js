// The two players, the score and the cube, as the table, the review and the scoreboard show them.

import { el, showIfChanged } from "../lib/dom.js";
import { _, ngettext } from "../lib/words.js";
import { clockTime } from "./clock-times.js";
import { cube as cubeFace, token } from "./pieces.js";

/** @param {HTMLElement} node @param {Score & {silent?: boolean}} match */
export function drawScore(node, { names, score, terms, game, cube, to_act: onTurn, pips, colours, silent, clock }) {
  // The cube stands beside its owner, and in the middle while it is nobody's or on offer.
  /** @param {number | null} owner */
  const cubeOf = (owner) => cube && (cube.offered ? null : cube.owner) === owner && cubeFace(cube.value);
  /** @param {number} player */
  const side = (player) =>
    el(
      "div",
      { class: player === onTurn ? "side on-turn" : "side" },
      token(player, colours),
      el(
        "div",
        { class: "who" },
        el("div", { class: "name" }, names[player]),
        pips && el("div", { class: "detail" }, ngettext("{count} pip", "{count} pips", pips[player])),
      ),
      clock && clockTime(clock, player),
      cubeOf(player),
      score && el("div", { class: "points" }, score[player]),
    );
  const words = el(
    "div",
    {},
    el("b", {}, terms[0]),
    cube ? _("Game {number}", { number: game }) : terms[1],
    silent && ` · ${_("Silent")}`,
    clock?.text && ` · ${clock.text}`,
  );
  showIfChanged(node, [names, score, terms, cube, onTurn, pips, colours, silent, clock], () => [
    side(0),
    el("div", { class: "terms" }, cubeOf(null), words),
    side(1),
  ]);
}
