// The scoreboard for spectators and stream overlays.

import { drawBoard } from "../components/board.js";
import { dice, lastPlay, withWholeRolls } from "../components/pieces.js";
import { drawScore } from "../components/score.js";
import { PATIENCE_MS } from "../components/troubles.js";
import { $, show } from "../lib/dom.js";
import { follow, stayAwake } from "../lib/live.js";
import { _ } from "../lib/words.js";

/** @type {number | undefined} */
let goingStale;

// Shows "Not live" once that has lasted. A notice for every lean over the board would spoil a stream.
/** @param {boolean} isStale */
function showStale(isStale) {
  if (isStale) {
    goingStale ??= setTimeout(() => ($("#stale").hidden = false), PATIENCE_MS);
    return;
  }
  clearTimeout(goingStale);
  goingStale = undefined;
  $("#stale").hidden = true;
}

stayAwake();

/** @param {Answer<"GET /api/scoreboard">} view */
function draw({ match, stale, event }) {
  $("#event").hidden = !event;
  show($("#event"), event?.title);
  const last = match?.last_result;
  const result = last && _("Game {number}: {result}", { number: last.game, result: last.text });
  show($("#headline"), withWholeRolls(match?.headline ?? _("No match is being played.")));
  $(".scoreboard").classList.toggle("is-called", match?.stage === "called");
  showStale(stale);
  $("#score").hidden = !match;
  $("#board").hidden = !match?.board;
  show($("#roll"), match?.dice && dice(match.dice));
  show($("#last-play"), match?.last_play ? lastPlay(match) : result);
  if (match) drawScore($("#score"), match);
  if (match?.board) drawBoard($("#board"), match.board);
}

follow("GET /api/scoreboard", draw, location.search);
