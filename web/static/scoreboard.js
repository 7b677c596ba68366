// The scoreboard for spectators and stream overlays.

import { follow, stayAwake } from "./api.js";
import { drawBoard } from "./board.js";
import { $ } from "./dom.js";
import { drawScore } from "./score.js";

stayAwake();

follow(`/api/scoreboard${location.search}`, ({ match }) => {
  $("#headline").textContent = match?.headline ?? "No match is being played.";
  $("#score").hidden = !match;
  $("#board").hidden = !match?.board;
  if (match) drawScore($("#score"), match);
  if (match?.board) drawBoard($("#board"), match.board);
});
