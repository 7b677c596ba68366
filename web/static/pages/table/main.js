// The page at the table. Hands-free it is only read, and its entry controls wait to be asked for.

import { follow, stayAwake } from "../../lib/api.js";
import { drawDesk } from "./status-panel.js";
import { $, preference } from "../../lib/dom.js";
import { drawOptions, onScreenChange } from "./options.js";
import { Picture } from "../../components/live-picture.js";
import { drawPutBack, putBack } from "./put-back.js";
import { drawScore } from "../../components/score.js";
import { drawSheet } from "../../components/score-sheet.js";
import { drawEntry, pressKey } from "./entry.js";
import { TurnView } from "../../components/turn-view.js";
import { drawUndo } from "../../components/undo.js";

let view = null;
let isAskedFor = false;

const turnView = new TurnView({ onFinished: () => $("#turn").close(), onPutBack: putBack });
const openTurn = async (key) => (await turnView.open(view.match.id, key)) && $("#turn").showModal();

function draw() {
  const { match, camera } = view;
  const isOver = match.phase === "over";
  const isWatched = Boolean(camera.source) && match.mode !== "tapped_plays";
  const isCalm = isWatched && !isAskedFor;
  const hasSheet = !camera.source || Boolean(preference.get("hasSheet"));
  $(".table").classList.toggle("without-plays", !match.board);
  $("#by-hand").hidden = !isWatched || isOver;
  $("#by-hand").setAttribute("aria-pressed", isAskedFor);
  $("#resign").hidden = isCalm || !match.board || isOver;
  $("#start-put-back").hidden = !match.board || isOver || !camera.source;
  $("#show-sheet").hidden = !camera.source;
  $("#show-sheet").setAttribute("aria-pressed", hasSheet);
  $("#view").hidden = hasSheet;
  $(".log").hidden = !hasSheet;
  $("#picture").classList.toggle("stale", Boolean(camera.problem));
  drawScore($("#score"), match);
  drawDesk(view, openTurn, isCalm);
  drawPutBack($("#restore"), view);
  drawEntry(match, isCalm);
  drawOptions(match);
  drawUndo($("#undoing"), match, match.last_step);
  drawSheet($("#sheet"), match, openTurn, { newestFirst: true });
}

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

// Typing needs no aiming, and asks for the controls as a tap does.
document.addEventListener("keydown", (event) => {
  if (!view || event.target.closest("input, select, dialog")) return;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (/^[0-9b]$/i.test(event.key)) askForEntry(true);
  pressKey(event.key);
});

onScreenChange(draw);
stayAwake();
new Picture($("#picture"));

follow("/api/table", (news) => {
  if (!news.match) return location.assign("/setup");
  if (news.match.id !== view?.match.id) {
    isAskedFor = false;
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  }
  if ($("#turn").open && news.match.revision !== view.match.revision) turnView.refresh();
  view = news;
  return draw();
});
