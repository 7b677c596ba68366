// The page at the table. Hands-free it is only read, and its entry controls wait to be asked for.

import { LivePicture } from "../../components/live-picture.js";
import { drawScoreSheet } from "../../components/score-sheet.js";
import { startCaller } from "../../lib/caller.js";
import { $, isWithin, preference } from "../../lib/dom.js";
import { follow, stayAwake } from "../../lib/live.js";
import { drawClockTools, pressClockKey } from "./clock-tools.js";
import { drawEntry, pressKey } from "./entry.js";
import { drawOptions, setUpOptions } from "./options.js";
import { putBack } from "./put-back.js";
import { Standing } from "./standing.js";

/** @type {SeatedView} */
let view;
let isAskedFor = false;

const standing = new Standing();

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
  standing.draw(view, { isCalm, hasOtherRolls: preference.get("callsGame") });
  drawEntry(match, isCalm);
  drawClockTools(match);
  drawOptions(match);
  drawScoreSheet($("#sheet"), match, standing.openTurn, { newestFirst: true });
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

setUpOptions(draw);
startCaller(() => {
  if (preference.get("callsGame")) return { says: "everything" };
  return { says: preference.get("speak") ? "calls" : "nothing" };
});
stayAwake();
new LivePicture($("#picture"));

follow("GET /api/table", (news) => {
  if (!news.match) return location.assign("/setup");
  if (news.match.id !== view?.match.id) isAskedFor = false;
  view = { ...news, match: news.match };
  return draw();
});
