// The score sheet and the open questions.

import { button, el, showIfChanged } from "./dom.js";
import { token } from "./pieces.js";

const TAG_TONES = { illegal: "bad", invalid: "bad", "does not fit": "bad", gap: "doubt", inferred: "doubt" };

export const photo = (url, description) =>
  el("a", { class: "photo", href: url, target: "_blank" }, el("img", { src: url, alt: description }));

function line(entry, { names, colours }, onOpen) {
  const isByPlayer = entry.player !== null;
  const parts = [
    isByPlayer && [token(entry.player, colours), el("span", { class: "unseen" }, names[entry.player])],
    entry.dice && el("b", {}, entry.dice),
    el("span", { class: "what" }, entry.text),
    entry.tags.map((tag) => el("span", { class: `tag ${TAG_TONES[tag] ?? ""}` }, tag)),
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

export function drawQuestions(node, questions, flags, act, onOpen) {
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
  const flagged = (flag) =>
    el(
      "div",
      { class: "notice bad row small" },
      el("p", { class: "grow" }, flag.text),
      open("Open", flag.entry),
    );
  showIfChanged(node, [questions, flags], () => [questions.map(asked), flags.map(flagged)]);
}
