// The page at the table. Hands-free it is only read, and its entry controls wait to be asked for.

import { drawDecisions, drawSummonButton } from "../../components/decisions.js";
import { LivePicture } from "../../components/live-picture.js";
import { drawScore } from "../../components/score.js";
import { drawScoreSheet } from "../../components/score-sheet.js";
import { TurnView } from "../../components/turn-view.js";
import { drawUndo } from "../../components/undo.js";
import { $, dialogOf, isWithin, preference } from "../../lib/dom.js";
import { follow, stayAwake } from "../../lib/live.js";
import { setUpSpeech } from "../../lib/speech.js";
import { drawClockTools, pressClockKey } from "./clock-tools.js";
import { ignoreStrayClicks } from "./double-click.js";
import { drawEntry, pressKey } from "./entry.js";
import { drawOptions, setUpOptions } from "./options.js";
import { PutBackGuide, putBack } from "./put-back.js";
import { drawStatusPanel } from "./status-panel.js";

/** @type {SeatedView} */
let view;
let isAskedFor = false;

const guide = new PutBackGuide($("#restore"));
const turnView = new TurnView({ onFinished: () => dialogOf("#turn").close(), onPutBack: putBack });
/** @param {string} key */
const openTurn = async (key) => (await turnView.open(view.match.id, key)) && dialogOf("#turn").showModal();

function draw() {
  const { match, camera } = view;
  const isOver = match.phase === "over";
  const isWatched = Boolean(camera.source) && match.mode !== "tapped_plays";
  const isCalm = isWatched && !isAskedFor;
  const hasSheet = !camera.source || preference.get("hasSheet");
  $(".table").classList.toggle("without-plays", !match.board);
  $("#by-hand").hidden = !isWatched || isOver;
  $("#by-hand").setAttribute("aria-pressed", String(isAskedFor));
  $("#resign").hidden = isCalm || !match.board || isOver;
  $("#start-put-back").hidden = !match.board || isOver || !camera.source;
  $("#show-sheet").hidden = !camera.source;
  $("#show-sheet").setAttribute("aria-pressed", String(hasSheet));
  $("#view").hidden = hasSheet;
  $(".log").hidden = !hasSheet;
  $("#picture").classList.toggle("stale", Boolean(camera.problem));
  drawScore($("#score"), match);
  drawStatusPanel(view, openTurn, isCalm);
  drawDecisions($("#decisions"), match);
  drawSummonButton($("#summoning"), match);
  guide.draw(view);
  drawEntry(match, isCalm);
  drawClockTools(match);
  drawOptions(match);
  drawUndo($("#undoing"), match, match.last_step);
  drawScoreSheet($("#sheet"), match, openTurn, { newestFirst: true });
}

/** @param {boolean} isWanted */
function askForEntry(isWanted) {
  isAskedFor = isWanted;
  draw();
}

$("#by-hand").addEventListener("click", () => askForEntry(!isAskedFor));
$("#start-put-back").addEventListener("click", () => putBack(view.match.id));
$("#show-sheet").addEventListener("click", () => {
  preference.set("hasSheet", !preference.get("hasSheet"));
  draw();
});

// Keys go to the entry controls wherever the focus is, and a digit brings those out.
document.addEventListener("keydown", (event) => {
  if (!view || isWithin(event, "input, select, dialog")) return;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  pressClockKey(event);
  if (/^[0-9b]$/i.test(event.key)) askForEntry(true);
  if (event.key !== "Enter" || !isWithin(event, "button, a, summary")) pressKey(event, view.match);
});

ignoreStrayClicks();
setUpOptions(draw);
setUpSpeech();
stayAwake();
new LivePicture($("#picture"));

follow("GET /api/table", (news) => {
  if (!news.match) return location.assign("/setup");
  if (news.match.id !== view?.match.id) {
    isAskedFor = false;
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  }
  if (dialogOf("#turn").open && news.match.revision !== view.match.revision) turnView.refresh();
  view = { ...news, match: news.match };
  return draw();
});
