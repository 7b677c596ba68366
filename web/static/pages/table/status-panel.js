// The table's one place for what is happening: the roll, the last play, calls, questions and trouble.

import { send } from "../../lib/api.js";
import { $, button, el, showIfChanged } from "../../lib/dom.js";
import { cube, dice, lastPlay, token, withWholeRolls } from "../../components/pieces.js";
import { callPictures } from "../../components/proof.js";
import { drawQuestions } from "../../components/score-sheet.js";
import { announce } from "../../lib/speech.js";
import { drawTied } from "../../lib/actions.js";
import { troubles } from "../../components/troubles.js";

const actionButtons = (actions, act, usual = null) =>
  actions.map(({ label, action }, index) =>
    button(label, () => act(action), { class: index === usual ? "large primary" : "large" }),
  );

function callBanner({ id, call }, act, openTurn) {
  const misread = call.entry && button("Misread? Correct it", () => openTurn(call.entry), { class: "quiet" });
  return el(
    "div",
    { class: call.is_fault ? "card banner call" : "card banner call mild", role: "alert" },
    el("h1", {}, call.title),
    el("p", {}, withWholeRolls(call.sentence)),
    el("div", { class: "row" }, actionButtons(call.actions, act, call.entry && 0), misread),
    callPictures(id),
  );
}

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

const troubleCard = ({ title, text, isGrave, link, href = "/setup" }) =>
  el(
    "div",
    { class: isGrave ? "notice bad trouble" : "notice trouble" },
    el("p", { class: "grow" }, title && el("b", {}, title), text),
    link && el("a", { class: "button", href }, link),
  );

const demoNote = () =>
  el(
    "div",
    { class: "notice demo row" },
    el("p", { class: "grow" }, el("b", {}, "This is a demo. "), "The video is a rendered game."),
    button("Play it again", () => send("/api/camera", { source: "demo" })),
  );

let recheck;

export function drawDesk(view, openTurn, isCalm) {
  const { match, camera } = view;
  const { call, headline, stage, to_act: player, colours, last_play: last } = match;
  const remark = isCalm && match.is_routine ? "" : match.remark;
  const { found, isPending } = troubles(view);
  clearTimeout(recheck);
  if (isPending) recheck = setTimeout(() => drawDesk(view, openTurn, isCalm), 500);

  showIfChanged($("#demo"), Boolean(camera.is_demo), (isDemo) => isDemo && demoNote());
  showIfChanged($("#trouble"), found, () => found.map(troubleCard));
  drawTied($("#banner"), match, [call, headline, remark, stage, player, colours, match.cube_actions], (act) =>
    call ? callBanner(match, act, openTurn) : banner(match, remark, act),
  );
  const open = () => openTurn(last.key);
  showIfChanged($("#last-play"), [match.id, !call && last, match.names, colours], ([, isShown]) =>
    isShown && button(lastPlay(match), open, { class: "last-play", title: "See or correct this turn" }),
  );
  drawQuestions($("#questions"), match, openTurn, { newestOnly: true });

  announce(match.id, [
    ...found.filter(({ isGrave }) => isGrave).map(({ title }) => [title, title]),
    ...(call ? [[`call ${call.id}`, `${call.title}. ${call.sentence}`]] : []),
    ...match.questions.map(({ id, text }) => [`question ${id}`, text]),
  ]);
}
