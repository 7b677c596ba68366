// The cards of the director's page: a table, something that waits, and a call.

import { drawBoard } from "../../components/board.js";
import { clockTime } from "../../components/clock-times.js";
import { entryPictures } from "../../components/proof.js";
import { origin } from "../../components/score-sheet.js";
import { button, el } from "../../lib/dom.js";
import { _, language, ngettext } from "../../lib/words.js";
import { KINDS, openDecision } from "./form.js";

/** @typedef {import("../../api.js").DirectorTableJson} DirectorTable */
/** @typedef {import("../../api.js").CalledLineJson} CalledLine */
/** @typedef {{names: string[], latest: () => Revision}} Seated */

/** @param {number} at */
export const timeOfDay = (at) => new Date(1000 * at).toLocaleTimeString(language, { timeStyle: "short" });

// The address of this page for one table, or with none for them all.
/** @param {number | null} table */
export function addressOf(table) {
  const query = new URLSearchParams(location.search);
  if (table === null) query.delete("table");
  else query.set("table", String(table));
  return `?${query}`;
}

/** @param {DirectorTable["camera"]} camera */
export const cameraState = ({ state, text }) => el("p", { class: `small soft camera-state ${state}` }, text);

/** @param {DirectorTable} table */
export function tableCard({ id, name, camera, match }) {
  /** @param {number} player */
  const standing = (player) =>
    match &&
    el(
      "div",
      { class: "standing" },
      el("span", { class: "grow" }, match.names[player]),
      match.clock && clockTime(match.clock, player),
      match.score && el("b", {}, match.score[player]),
    );
  return el(
    "a",
    { class: "card table-card", href: addressOf(id), "data-key": `table-${id}` },
    el(
      "div",
      { class: "row" },
      el("h2", { class: "grow" }, name),
      match?.lapses ? el("span", { class: "tag bad" }, _("silence lifted")) : null,
      match?.calls ? el("span", { class: "tag" }, ngettext("{count} call", "{count} calls", match.calls)) : null,
    ),
    [0, 1].map(standing),
    el(
      "p",
      { class: "small soft" },
      match ? [match.terms[0], match.clock?.text ?? match.headline].join(" · ") : _("No match"),
    ),
    cameraState(camera),
  );
}

/** @param {Seated} match @param {CalledLine} line */
const lineTitle = ({ names }, line) =>
  [line.player !== null && names[line.player], line.dice, line.is_play && line.text].filter(Boolean).join(" · ");

/** @param {Seated} match @param {CalledLine} line */
const overruleButton = ({ names, latest }, line) =>
  line.may_overrule &&
  button(KINDS.overrule_call.title, () =>
    openDecision("overrule_call", {
      match: latest,
      names,
      about: line.sentences,
      given: { entry: line.key },
      isPlay: line.is_play,
    }),
  );

/** @param {Seated} match @param {CalledLine} line */
const proofOf = (match, line) => [
  line.sentences.map((sentence) => el("p", { class: "notice bad" }, sentence)),
  line.rests_on && el("p", { class: "small soft" }, line.rests_on),
  entryPictures(match.latest().id, line.key, "director", location.search),
];

/** @param {Seated} match @param {CalledLine} line */
export const callCard = (match, line) =>
  el(
    "section",
    { class: "card stack" },
    el(
      "div",
      { class: "row" },
      el("h3", { class: "grow called" }, lineTitle(match, line)),
      line.marks.map(({ text }) => el("span", { class: "tag bad" }, text)),
      !line.may_overrule && el("span", { class: "tag" }, _("overruled")),
      origin(line),
    ),
    proofOf(match, line),
    el("div", { class: "row" }, overruleButton(match, line)),
  );

// With one table there is no `tableName`.
/** @param {Seated} match @param {import("../../api.js").QueuedJson} queued @param {string | null} tableName */
export function queuedCard(match, { kind, table, at, title, entry, board }, tableName) {
  const drawn = el("div", { class: "board" });
  if (board) drawBoard(drawn, board);
  const close = () => {
    const opened = match.latest();
    openDecision("attend", { match: () => opened, names: match.names });
  };
  return el(
    "section",
    { class: "card stack queued" },
    el(
      "div",
      { class: "row" },
      el("h2", { class: "grow" }, [tableName, title].filter(Boolean).join(" · ")),
      at && el("span", { class: "soft small" }, _("since {time}", { time: timeOfDay(at) })),
    ),
    entry && [el("p", {}, lineTitle(match, entry) || entry.text), proofOf(match, entry)],
    board && el("details", {}, el("summary", {}, _("The board before it")), drawn),
    el(
      "div",
      { class: "row" },
      kind === "summons" && button(KINDS.attend.title, close, { class: "primary" }),
      entry && overruleButton(match, entry),
      tableName && el("a", { class: "button", href: addressOf(table) }, _("Open the table")),
    ),
  );
}
