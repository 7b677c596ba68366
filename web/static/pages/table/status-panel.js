// The table's one place for what is happening: the roll, the last play, calls, questions and trouble.

import { cube, dice, lastPlay, restsOn, token, withWholeRolls } from "../../components/pieces.js";
import { callPictures } from "../../components/proof.js";
import { drawQuestions } from "../../components/score-sheet.js";
import { troubles } from "../../components/troubles.js";
import { drawControls, send } from "../../lib/actions.js";
import { remarkAloud } from "../../lib/caller.js";
import { $, button, el, showIfChanged } from "../../lib/dom.js";
import { _ } from "../../lib/words.js";

/** @param {{label: string, action: Action}[]} actions @param {Act} act @param {number | null} usual */
const actionButtons = (actions, act, usual = null) =>
  actions.map(({ label, action }, index) =>
    button(label, () => act(action), { class: index === usual ? "large primary" : "large" }),
  );

/** @param {number} id @param {import("../../api.js").CallJson} call @param {Act} act @param {OnOpen} openTurn */
function callBanner(id, call, act, openTurn) {
  const { entry } = call;
  const misread = entry && button(_("Misread? Correct it"), () => openTurn(entry), { class: "quiet" });
  return el(
    "div",
    { class: call.is_fault ? "card banner call" : "card banner call mild" },
    el("h1", {}, call.title),
    el("p", {}, withWholeRolls(call.sentence)),
    restsOn(call.rests_on),
    el("div", { class: "row" }, actionButtons(call.actions, act, entry ? 0 : null), misread),
    callPictures(id),
  );
}

/** @param {TableMatch} match @param {string} remark @param {Act} act */
function banner(match, remark, act) {
  const { headline, stage, to_act: player, colours, dice: values } = match;
  const isDoubled = stage === "doubled";
  const sign = values ? dice(values) : player !== null && token(player, colours);
  return el(
    "div",
    { class: "card banner" },
    isDoubled && match.cube ? cube(match.cube.value) : sign,
    el("div", { class: "words" }, el("h1", {}, withWholeRolls(headline)), el("p", {}, withWholeRolls(remark))),
    isDoubled && el("div", { class: "row" }, actionButtons(match.cube_actions, act)),
  );
}

// Mends a misread roll with one tap. The last button leads to any roll.
/** @param {import("../../api.js").OtherRollsJson} others @param {Act} act @param {OnOpen} openTurn */
const otherRolls = ({ entry, rolls }, act, openTurn) =>
  el(
    "div",
    { class: "other-rolls", role: "group", "aria-labelledby": "misread" },
    el("p", { id: "misread", class: "soft" }, _("Misread? Tap the right roll.")),
    rolls.map((roll) => button(dice(roll), () => act({ action: "correct", entry, dice: roll }))),
    button(_("Other"), () => openTurn(entry)),
  );

/** @param {Trouble} trouble @param {() => unknown} recordRollsOnly */
const troubleCard = ({ title, text, isGrave, link, href = "/setup", offersRollsOnly }, recordRollsOnly) =>
  el(
    "div",
    { class: isGrave ? "notice bad trouble" : "notice trouble" },
    el("p", { class: "grow" }, title && el("b", {}, title), text),
    link && el("a", { class: "button", href }, link),
    offersRollsOnly && button(_("Record only dice and score"), recordRollsOnly, { class: "primary" }),
  );

const demoNote = () =>
  el(
    "div",
    { class: "notice demo row" },
    el("p", { class: "grow" }, el("b", {}, _("This is a demo.")), " ", _("The video is a rendered game.")),
    button(_("Play it again"), () => send("POST /api/camera", { body: { source: "demo" } })),
  );

/** @type {Map<string, number>} */
const troublesSince = new Map();
let recheck = 0;

/** @param {SeatedView} view @param {OnOpen} openTurn @param {{isCalm: boolean, hasOtherRolls: boolean}} look */
export function drawStatusPanel(view, openTurn, look) {
  const { isCalm, hasOtherRolls } = look;
  const { match, camera } = view;
  const { call, headline, stage, to_act: player, colours, last_play: last } = match;
  const remark = isCalm && match.is_routine ? "" : match.remark;
  const { found, isPending } = troubles(view, troublesSince, performance.now());
  clearTimeout(recheck);
  if (isPending) recheck = setTimeout(() => drawStatusPanel(view, openTurn, look), 500);

  showIfChanged($("#demo"), camera.is_demo, () => camera.is_demo && demoNote());
  const { names, silent } = match;
  drawControls($("#trouble"), match, [found, names, silent], (act) =>
    found.map((each) => troubleCard(each, () => act({ action: "adjust", names, mode: "rolls_only", silent }))),
  );
  $("#banner").ariaLive = call ? "assertive" : "polite"; // One live region, so that a call is read out once.
  drawControls($("#banner"), match, [call, headline, remark, stage, player, colours, match.cube_actions], (act) =>
    call ? callBanner(match.id, call, act, openTurn) : banner(match, remark, act),
  );
  const isAsked = match.questions.slice(-1).some(({ entry }) => entry === match.other_rolls?.entry);
  const others = hasOtherRolls && !call && !isAsked && match.other_rolls;
  drawControls($("#other-rolls"), match, others, (act) => others && otherRolls(others, act, openTurn));
  showIfChanged(
    $("#last-play"),
    [match.id, !call && last, match.names, colours],
    () =>
      !call &&
      last &&
      button(lastPlay(match), () => openTurn(last.key), { class: "last-play", title: _("See or correct this turn") }),
  );
  drawQuestions($("#questions"), match, openTurn, { newestOnly: true });
  remarkAloud(
    "trouble",
    found.filter(({ isGrave }) => isGrave).map(({ title = "" }) => title),
  );
}
