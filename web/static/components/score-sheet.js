// The score sheet and the open questions.

import { actionSender } from "../lib/actions.js";
import { button, el, showIfChanged } from "../lib/dom.js";
import { clock } from "../lib/units.js";
import { _, decimal, language } from "../lib/words.js";
import { token } from "./pieces.js";

const HOLD_STILL_MS = 700;
/** @type {Record<string, string>} */
const TAG_TONES = { illegal: "bad", invalid: "bad", misfit: "bad", gap: "doubt", suspected: "doubt" };
/** @type {Record<import("../api.js").Origin, string>} */
const ORIGINS = {
  seen: _("seen"),
  worked_out: _("worked out"),
  entered: _("entered"),
  edited: _("edited"),
  confirmed: _("confirmed"),
};

/** @param {string} url @param {string} description */
export const photo = (url, description) =>
  el("a", { class: "photo", href: url, target: "_blank" }, el("img", { src: url, alt: description }));

// How an entry came to be on record, and when: the time of day, or else the time into the footage.
/** @param {Pick<SheetLine, "origin" | "t" | "at" | "doubt">} entry @param {{withDate?: boolean}} [options] */
export function origin({ origin: how, t, at, doubt }, { withDate = false } = {}) {
  if (!how) return null;
  /** @type {Intl.DateTimeFormatOptions} */
  const style = withDate ? { dateStyle: "medium", timeStyle: "short" } : { timeStyle: "short" };
  const filmed = t !== null && how !== "edited" && _("at {time}", { time: clock(t) });
  const when = at ? new Date(1000 * at).toLocaleString(language, style) : filmed;
  const words = doubt && how === "worked_out" ? _("in doubt") : ORIGINS[how];
  return el("span", { class: `origin ${how}` }, [words, when].filter(Boolean).join(" "));
}

/** @param {SheetLine} entry @param {SheetMatch} match @param {OnOpen} onOpen */
function line(entry, { names, colours }, onOpen) {
  const parts = [
    entry.player !== null && [token(entry.player, colours), el("span", { class: "unseen" }, names[entry.player])],
    entry.dice && el("b", {}, entry.dice),
    el("span", { class: "what" }, entry.text),
    el(
      "span",
      { class: "marks" },
      // The origin or the doubt says that already.
      entry.marks.map(
        ({ code, text }) => code !== "inferred" && el("span", { class: `tag ${TAG_TONES[code] ?? ""}` }, text),
      ),
      entry.clock_s !== null && el("span", { class: "took" }, took(entry.clock_s)),
      origin(entry),
    ),
    entry.doubt && el("small", { class: "why" }, entry.doubt.text),
  ];
  const kinds = ["entry", entry.key.split("-")[0], entry.marks.some(({ code }) => code === "uncounted") && "soft"];
  return button(parts, () => onOpen(entry.key), { class: kinds.filter(Boolean).join(" "), "data-key": entry.key });
}

/** @param {number} seconds */
const took = (seconds) => _("{seconds} s", { seconds: decimal(seconds, 1) });

// The times of a game's decisions that are on no line.
/** @param {SheetMatch["games"][number]} game @param {SheetMatch} match */
const otherTimes = ({ times }, { names, colours }) =>
  el(
    "ol",
    { class: "other-times", "aria-label": _("Times on the clock") },
    times.map(({ player, clock_s: seconds }) =>
      el("li", {}, token(player, colours), el("span", { class: "unseen" }, names[player]), took(seconds)),
    ),
  );

// Draws the score sheet. Each game is redrawn only when it changes, so a long match costs no more than a short one.
/**
 * @param {HTMLElement} node
 * @param {SheetMatch} match
 * @param {OnOpen} onOpen
 * @param {{newestFirst?: boolean}} [options]
 */
export function drawScoreSheet(node, match, onOpen, { newestFirst = false } = {}) {
  /** @type {<T>(items: T[]) => T[]} */
  const inOrder = (items) => (newestFirst ? [...items].reverse() : items);
  /** @param {string | null} key */
  const decidedAfter = (key) => match.decisions.filter(({ after }) => after === key).map(({ text }) => text);
  const games = match.games.map((game) => ({
    ...game,
    rows: game.entries.flatMap((entry) => [entry, ...decidedAfter(entry.key)]),
  }));
  const first = decidedAfter(null);
  if (first.length) games.unshift({ title: _("Before the first roll"), entries: [], times: [], rows: first });
  while (node.children.length > games.length) node.firstChild?.remove();
  while (node.children.length < games.length) node[newestFirst ? "prepend" : "append"](el("section"));
  const sections = node.querySelectorAll("section");
  for (const [index, game] of inOrder(games).entries()) {
    showIfChanged(sections[index], [game, match.names, match.colours], () => [
      el("h3", {}, game.title),
      inOrder(game.rows).map((row) =>
        typeof row === "string" ? el("p", { class: "notice small decided" }, row) : line(row, match, onOpen),
      ),
      game.times.length > 0 && otherTimes(game, match),
    ]);
  }
}

// Disables a node's buttons for a moment. An answer brings the next question under the finger, and a double tap
// must not answer both.
/** @param {HTMLElement} node */
function holdStill(node) {
  const buttons = [...node.querySelectorAll("button")];
  for (const each of buttons) each.disabled = true;
  setTimeout(() => {
    for (const each of buttons) each.disabled = false;
  }, HOLD_STILL_MS);
}

// `onDone` follows each tap, with whether it was taken. With `newestOnly` the rest are a link to Review.
/**
 * @param {HTMLElement} node
 * @param {SheetMatch} match
 * @param {OnOpen} onOpen
 * @param {{newestOnly?: boolean, onDone?: (isTaken: boolean) => unknown}} [options]
 */
export function drawQuestions(node, match, onOpen, { newestOnly = false, onDone = () => {} } = {}) {
  const questions = match.questions.slice(newestOnly ? -1 : 0);
  const flags = match.flags.slice(0, newestOnly ? 1 - questions.length : undefined);
  const others = match.questions.length + match.flags.length - questions.length - flags.length;
  const send = actionSender(node, match);
  /** @param {Action} action */
  const act = async (action) => onDone(await send(action));
  /** @param {string} label @param {string | null} key */
  const open = (label, key) => key && button(label, () => onOpen(key), { class: "quiet" });
  /** @param {import("../api.js").QuestionJson} question @param {number | null} choice */
  const answer = (question, choice) => act({ action: "answer", question: question.id, choice });
  /** @param {import("../api.js").QuestionJson} question */
  const asked = (question) =>
    el(
      "section",
      { class: "card question", "data-key": `question-${question.id}` },
      el(
        "div",
        { class: "asked" },
        el("p", { class: "grow" }, question.text),
        question.photo && photo(question.photo, _("What the camera saw")),
      ),
      el(
        "div",
        { class: "row" },
        question.choices.map((label, index) => button(label, () => answer(question, index))),
        open(_("Other"), question.entry),
        button(_("Skip"), () => answer(question, null), { class: "quiet" }),
      ),
    );
  /** @param {SheetMatch["flags"][number]} flag @param {number} index */
  const flagged = (flag, index) =>
    el(
      "div",
      { class: "notice bad row small", "data-key": `flag-${flag.text}` },
      el("p", { class: "grow" }, flag.text),
      open(_("Open"), flag.entry),
      flag.is_stray && button(_("Dismiss"), () => act({ action: "dismiss", flag: index }), { class: "quiet" }),
    );
  const first = node.firstChild;
  showIfChanged(node, [match.id, questions, flags, others], () => [
    questions.map(asked),
    flags.map(flagged),
    others > 0 &&
      el(
        "a",
        { class: "small", href: `/matches/${match.id}` },
        _("{count} more to look at in Review", { count: others }),
      ),
  ]);
  if (first && first !== node.firstChild) holdStill(node);
}
