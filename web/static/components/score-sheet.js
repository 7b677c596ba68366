// The score sheet and the open questions.

import { button, el, showIfChanged } from "../lib/dom.js";
import { token } from "./pieces.js";
import { tie } from "../lib/actions.js";

const HOLD_STILL_MS = 700;
const TAG_TONES = { illegal: "bad", invalid: "bad", "does not fit": "bad", gap: "doubt" };

export const photo = (url, description) =>
  el("a", { class: "photo", href: url, target: "_blank" }, el("img", { src: url, alt: description }));

const cameraTime = (t) => `${Math.floor(t / 60)}:${String(Math.floor(t % 60)).padStart(2, "0")}`;

// How an entry came to be on record, and when: the time of day, or else the time into the footage.
export function origin({ origin: how, t, at }, { withDate = false } = {}) {
  if (!how) return null;
  const style = withDate ? { dateStyle: "medium", timeStyle: "short" } : { timeStyle: "short" };
  const filmed = t !== null && how !== "edited" && `at ${cameraTime(t)}`;
  const when = at ? new Date(1000 * at).toLocaleString([], style) : filmed;
  return el("span", { class: `origin ${how}` }, [how.replace("_", " "), when].filter(Boolean).join(" "));
}

function line(entry, { names, colours }, onOpen) {
  const isByPlayer = entry.player !== null;
  const parts = [
    isByPlayer && [token(entry.player, colours), el("span", { class: "unseen" }, names[entry.player])],
    entry.dice && el("b", {}, entry.dice),
    el("span", { class: "what" }, entry.text),
    el(
      "span",
      { class: "marks" },
      // The origin says "worked out" already.
      entry.tags.map((tag) => tag !== "inferred" && el("span", { class: `tag ${TAG_TONES[tag] ?? ""}` }, tag)),
      origin(entry),
    ),
  ];
  return button(parts, () => onOpen(entry.key), {
    class: `entry ${entry.key.split("-")[0]}`,
    "data-key": entry.key,
  });
}

// Each game is redrawn only when it changes, so a long match costs no more than a short one.
export function drawSheet(node, match, onOpen, { newestFirst = false } = {}) {
  const inOrder = (items) => (newestFirst ? [...items].reverse() : items);
  while (node.children.length > match.games.length) node.firstChild.remove();
  while (node.children.length < match.games.length) node[newestFirst ? "prepend" : "append"](el("section"));
  inOrder(match.games).forEach((game, index) =>
    showIfChanged(node.children[index], [game, match.names, match.colours], () => [
      el("h3", {}, game.title),
      inOrder(game.entries).map((entry) => line(entry, match, onOpen)),
    ]),
  );
}

// An answer takes its question away, and the next slides under the finger. A double tap must not answer both.
function holdStill(node) {
  const buttons = [...node.querySelectorAll("button")];
  for (const each of buttons) each.disabled = true;
  setTimeout(() => buttons.forEach((each) => (each.disabled = false)), HOLD_STILL_MS);
}

// `onDone` follows each tap, with whether it was taken. With `newestOnly` the rest are a link to Review.
export function drawQuestions(node, match, onOpen, { newestOnly = false, onDone = () => {} } = {}) {
  const questions = match.questions.slice(newestOnly ? -1 : 0);
  const flags = match.flags.slice(0, newestOnly ? 1 - questions.length : undefined);
  const others = match.questions.length + match.flags.length - questions.length - flags.length;
  const tap = tie(node, match);
  const act = async (action) => onDone(await tap(action));
  const open = (label, key) => key && button(label, () => onOpen(key), { class: "quiet" });
  const answer = (question, choice) => act({ action: "answer", question: question.id, choice });
  const asked = (question) =>
    el(
      "section",
      { class: "card question" },
      el(
        "div",
        { class: "asked" },
        el("p", { class: "grow" }, question.text),
        question.photo && photo(question.photo, "What the camera saw"),
      ),
      el(
        "div",
        { class: "row" },
        question.choices.map((label, index) => button(label, () => answer(question, index))),
        open("Other", question.entry),
        button("Skip", () => answer(question, null), { class: "quiet" }),
      ),
    );
  const flagged = (flag, index) =>
    el(
      "div",
      { class: "notice bad row small" },
      el("p", { class: "grow" }, flag.text),
      open("Open", flag.entry),
      flag.is_stray && button("Dismiss", () => act({ action: "dismiss", flag: index }), { class: "quiet" }),
    );
  const first = node.firstChild;
  showIfChanged(node, [match.id, questions, flags, others], () => [
    questions.map(asked),
    flags.map(flagged),
    others > 0 && el("a", { class: "small", href: `/matches/${match.id}` }, `${others} more to look at in Review`),
  ]);
  if (first && first !== node.firstChild) holdStill(node);
}
