// The scoreboard for spectators and stream overlays.

import { follow, stayAwake } from "./api.js";
import { drawBoard } from "./board.js";
import { $, show } from "./dom.js";
import { dice, lastPlay } from "./pieces.js";
import { drawScore } from "./score.js";

stayAwake();

follow(`/api/scoreboard${location.search}`, ({ match, stale }) => {
  $("#headline").textContent = match?.headline ?? "No match is being played.";
  $(".scoreboard").classList.toggle("is-called", match?.stage === "called");
  $("#stale").hidden = !stale;
  $("#score").hidden = !match;
  $("#board").hidden = !match?.board;
  show($("#roll"), match?.dice && dice(match.dice));
  show($("#last-play"), match?.last_play && lastPlay(match));
  if (match) drawScore($("#score"), match);
  if (match?.board) drawBoard($("#board"), match.board);
});
