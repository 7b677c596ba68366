// Check this match: each doubtful turn beside its pictures, and then the score.

import { TurnView } from "../../components/turn-view.js";
import { drawUndo } from "../../components/undo.js";
import { call } from "../../lib/api.js";
import { $, isWithin, show } from "../../lib/dom.js";
import { showError } from "../../lib/toast.js";
import { _ } from "../../lib/words.js";
import { FootagePanel } from "../review/footage.js";
import { showPanel, WalkEnding } from "./ending.js";
import { Options } from "./options.js";
import { firstOpen, nextOpen, previous, reopened, sameStop } from "./stops.js";

/** @typedef {import("./stops.js").Stop} Stop */

const matchId = Number($(".checking").dataset.match);
const path = { match_id: matchId };
const correcting = $("#correcting", HTMLDetailsElement);
/** @type {Walk} */
let walk;
/** @type {Stop | null} */
let current = null;
let latestMove = 0;

const footage = new FootagePanel(matchId);
const options = new Options(matchId, $(".checking"), reload);
const ending = new WalkEnding(options, { onChanged: reload, onGo: go });
const turnView = new TurnView({ onEdited: afterEdit, onFinished: reload });

// Resolves to whether the server answered.
async function load() {
  try {
    walk = await call("GET /api/matches/<match_id>/check", { path });
  } catch (error) {
    showError(error);
    return false;
  }
  const [settled, all] = [walk.stops.filter((stop) => stop.is_settled).length, walk.stops.length];
  $("#progress").hidden = !all || walk.checked;
  Object.assign($("#progress progress", HTMLProgressElement), { max: all || 1, value: settled });
  $("#progress span").textContent = _("{settled} of {all} settled", { settled, all });
  drawUndo($("#last-edit"), walk, walk.last_edit, afterUndo);
  $("#last-edit").hidden = !walk.last_edit;
  return true;
}

// Stays on a stop that is still in doubt, and goes on from one that is settled, whoever settled it.
async function reload() {
  if (!(await load())) return;
  const same = sameStop(walk.stops, current);
  await go(same && !same.is_settled ? same : current && nextOpen(walk.stops, current));
}

// A corrected roll leaves the turn open for its play, with other readings than before.
async function afterEdit() {
  if ((await load()) && current && sameStop(walk.stops, current)) await drawOptions(current, ++latestMove);
}

async function afterUndo() {
  const before = walk.stops;
  if (await load()) go(reopened(before, walk.stops) ?? sameStop(walk.stops, current) ?? firstOpen(walk.stops));
}

/** @param {Stop} stop @param {number} move */
async function drawOptions({ key }, move) {
  const opened = await call("GET /api/matches/<match_id>/check/<key>", { path: { ...path, key } }).catch(showError);
  if (move !== latestMove) return;
  const number = walk.stops.findIndex((stop) => stop.key === key) + 1;
  const place = _("{number} of {all}", { number, all: walk.stops.length });
  $("#stop-place").textContent = opened ? `${opened.game} · ${place}` : "";
  show($("#options"), opened ? options.ofStop(opened) : null);
}

/** @param {Stop | null} stop @returns {Promise<unknown>} */
async function go(stop) {
  const move = ++latestMove;
  current = stop;
  history.replaceState(null, "", stop ? `#${stop.key}` : location.pathname + location.search);
  $("#to-review", HTMLAnchorElement).hash = stop?.key ?? "";
  $("#back").hidden = !walk.stops.length;
  $("#back", HTMLButtonElement).disabled = !previous(walk.stops, stop);
  $("#skip").hidden = !stop;
  $("#skip span").textContent = stop?.is_settled ? _("Next") : _("Skip");
  if (!stop) return ending.draw(walk);
  // The buttons are never those of another turn than the one shown, nor of a later revision.
  $("#options").inert = true;
  await drawOptions(stop, move);
  const isShown = move === latestMove && (await turnView.open(matchId, stop.key));
  if (!isShown || move !== latestMove) return undefined;
  $("#options").inert = false;
  footage.showEntry(
    walk.games.flatMap((game) => game.entries),
    stop.key,
  );
  showPanel("stop");
  correcting.open = false;
  $("#progress").scrollIntoView();
  return $("#turn-title").focus({ preventScroll: true });
}

function correctOtherwise() {
  correcting.open = true;
  correcting.scrollIntoView({ block: "nearest" });
  (correcting.querySelector("input") ?? $("#correcting summary")).focus();
}

$("#back").addEventListener("click", () => go(previous(walk.stops, current) ?? current));
$("#skip").addEventListener("click", () => current && go(nextOpen(walk.stops, current)));
for (const name of ["click", "keydown"])
  $("#turn-body").addEventListener(name, (event) => {
    correcting.open ||= isWithin(event, ".target");
  });

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || isWithin(event, "input, video, dialog")) return;
  const isForItsControl = event.key === "Enter" && isWithin(event, "button, a, summary, .target");
  const control = document.querySelector(`.checking [aria-keyshortcuts="${CSS.escape(event.key)}" i]`);
  if (isForItsControl || isWithin(event, ".roll-entry") || !(control instanceof HTMLElement)) return;
  if (control.closest("[hidden], [inert]") || getComputedStyle(control).visibility === "hidden") return;
  event.preventDefault();
  if (event.repeat) return;
  if (control.matches("summary")) correctOtherwise();
  else control.click();
});

// Coming back from Review, the browser may show this page as it was left.
window.addEventListener("pageshow", (event) => event.persisted && reload());

const whereItWasLeft = () => walk.stops.find(({ key }) => `#${key}` === location.hash) ?? firstOpen(walk.stops);

if (await load()) go(whereItWasLeft());
