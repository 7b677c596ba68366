// The two players and the score, as the table, the review and the scoreboard show them.

import { el, showIfChanged } from "./dom.js";
import { token } from "./pieces.js";

export function drawScore(node, { names, score, terms, to_act: onTurn, pips, colours }) {
  const side = (player) =>
    el(
      "div",
      { class: player === onTurn ? "side on-turn" : "side" },
      token(player, colours),
      el(
        "div",
        { class: "who" },
        el("div", { class: "name" }, names[player]),
        pips && el("div", { class: "detail" }, `${pips[player]} pips`),
      ),
      score && el("div", { class: "points" }, score[player]),
    );
  showIfChanged(node, [names, score, terms, onTurn, pips, colours], () => [
    side(0),
    el("div", { class: "terms" }, el("b", {}, terms[0]), terms[1]),
    side(1),
  ]);
}
