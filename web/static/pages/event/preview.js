// What was understood of the pairings, with the button that sets the tables.

import { button, el, show } from "../../lib/dom.js";
import { _, ngettext } from "../../lib/words.js";

/**
 * @typedef {object} Choices
 * @property {(spelling: string, name: string | null) => void} choose
 * @property {(spelling: string) => boolean} isChosen
 * @property {(line: number) => void} goToLine
 * @property {(replace: number[]) => Promise<void>} set
 */

/** @param {import("../../api.js").PairedNameJson} player @param {Choices} choices */
const playerRow = ({ pasted, name, is_known: isKnown, near }, { choose, isChosen }) =>
  el(
    "div",
    { class: "row", "data-key": pasted },
    el("b", {}, name),
    !isKnown && el("span", { class: near.length ? "tag doubt" : "tag" }, _("new name")),
    pasted !== name && el("span", { class: "soft small" }, _("pasted as {name}", { name: pasted })),
    isChosen(pasted) && button(_("Undo"), () => choose(pasted, null), { class: "quiet" }),
    near.map((known) => button(_("Is it {name}?", { name: known }), () => choose(pasted, known), { class: "near" })),
  );

/** @param {import("../../api.js").PairedMatchJson} match @param {Choices} choices */
const matchRow = (match, choices) =>
  el(
    "li",
    { class: "paired" },
    el(
      "div",
      { class: "row soft small" },
      el("b", {}, match.table_name),
      match.length ? _("Match to {length}", { length: match.length }) : _("Money session"),
      match.is_new_table && el("span", { class: "tag" }, _("new table")),
      match.match !== null && el("span", { class: "tag" }, _("set already")),
    ),
    match.players.map((player) => playerRow(player, choices)),
    match.notes.map((note) => el("p", { class: "notice small" }, note)),
  );

/** @param {import("../../api.js").LineProblemJson} problem @param {Choices} choices */
const problemRow = ({ line, text, problem }, { goToLine }) =>
  el(
    "div",
    { class: "notice bad" },
    line !== null &&
      button(_("Line {number}: {text}", { number: line, text }), () => goToLine(line), { class: "line" }),
    el("p", {}, problem),
  );

/** @param {import("../../api.js").RoundJson} round @param {Choices} choices */
function setting({ matches }, choices) {
  const replaced = matches.flatMap((match) => match.replaces ?? []);
  const agreement = el("input", { type: "checkbox", required: true });
  const submit = el("button", { class: "primary large" }, _("Set the tables"));
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    submit.disabled = true;
    choices.set(replaced);
  };
  const question = ngettext(
    "Take {count} unfinished match off its table",
    "Take {count} unfinished matches off their tables",
    replaced.length,
  );
  return el(
    "form",
    { class: "stack", onsubmit },
    replaced.length > 0 && el("label", { class: "tick" }, agreement, el("span", {}, question)),
    submit,
  );
}

/** @param {HTMLElement} node @param {import("../../api.js").RoundJson} round @param {Choices} choices */
export function drawPreview(node, round, choices) {
  const { event, matches, byes, left_out: leftOut, warnings, problems } = round;
  show(
    node,
    el(
      "h2",
      {},
      problems.length ? _("Nothing can be set until this is mended") : (event?.title ?? _("What was understood")),
    ),
    problems.map((problem) => problemRow(problem, choices)),
    warnings.map((warning) => el("p", { class: "notice" }, warning)),
    el(
      "ul",
      { class: "plain-list" },
      matches.map((match) => matchRow(match, choices)),
      byes.map((player) =>
        el("li", { class: "paired" }, el("b", { class: "soft small" }, _("Bye")), playerRow(player, choices)),
      ),
    ),
    leftOut.map((note) => el("p", { class: "soft small" }, note)),
    !problems.length && [
      el("p", { class: "soft small" }, _("The first player of each pair has the lighter checkers.")),
      setting(round, choices),
    ],
  );
}
