// The scoreboard for spectators and stream overlays.

import { follow, stayAwake } from "../lib/api.js";
import { drawBoard } from "../components/board.js";
import { $, show } from "../lib/dom.js";
import { dice, lastPlay, withWholeRolls } from "../components/pieces.js";
import { drawScore } from "../components/score.js";
import { PATIENCE_MS } from "../components/troubles.js";

let goingStale = null;

// A notice that came and went with every lean over the board would spoil a stream.
function showStale(isStale) {
  if (isStale) {
    goingStale ??= setTimeout(() => ($("#stale").hidden = false), PATIENCE_MS);
    return;
  }
  clearTimeout(goingStale);
  goingStale = null;
  $("#stale").hidden = true;
}

stayAwake();

follow(`/api/scoreboard${location.search}`, ({ match, stale }) => {
  const result = match?.last_result && `Game ${match.last_result.game}: ${match.last_result.text}`;
  show($("#headline"), withWholeRolls(match?.headline ?? "No match is being played."));
  $(".scoreboard").classList.toggle("is-called", match?.stage === "called");
  showStale(stale);
  $("#score").hidden = !match;
  $("#board").hidden = !match?.board;
  show($("#roll"), match?.dice && dice(match.dice));
  show($("#last-play"), match?.last_play ? lastPlay(match) : result);
  if (match) drawScore($("#score"), match);
  if (match?.board) drawBoard($("#board"), match.board);
});
