// The controls that edit one entry of the score sheet, fill a gap, or put a turn in before an entry.

import { button, el } from "../lib/dom.js";
import { _, ngettext } from "../lib/words.js";
import { opponent } from "./moves.js";
import { dice as diceFaces } from "./pieces.js";
import { PlayEntry } from "./play-entry.js";
import { rollEntry } from "./roll-entry.js";

/** @type {Record<string, (name: string) => string>} */
const DOUBLED = {
  take: (name) => _("{name}'s double, taken", { name }),
  pass: (name) => _("{name}'s double, passed", { name }),
  beaver: (name) => _("{name}'s double, beavered", { name }),
};
/** @type {Record<string, string>} */
const ANSWERED = { take: _("It was a take"), pass: _("It was a pass"), beaver: _("It was a beaver") };

const FEW = 4;

/** @param {string} title @param {Child[]} children */
const part = (title, ...children) => el("div", { class: "stack" }, el("h3", {}, title), children);
/** @param {Child} buttons */
const choices = (buttons) => el("div", { class: "plays" }, buttons);
/** @param {Child[]} parts */
const columns = (...parts) => el("div", { class: "corrections" }, parts);
/** @param {string} roll */
const diceOf = (roll) => roll.split("-").map(Number);
/** @param {string} label @param {Child[]} buttons */
const folded = (label, buttons) => buttons.length > 0 && el("details", {}, el("summary", {}, label), choices(buttons));
/** @param {(dice: Pair) => unknown} onRoll */
const rollPad = (onRoll) => rollEntry([_("Tap both dice"), _("And the other die")], onRoll, { hasKeys: false });

/** @param {{dice: number[], play: string}} turn @param {OnTurn} onTurn */
const turnButton = ({ dice, play }, onTurn) =>
  button([diceFaces(dice), play || _("no move")], () => onTurn(dice, play), {
    "aria-label": `${dice.join("-")}: ${play || _("no move")}`,
  });

// The board is the way to give a play. The list is for those who would rather find it there.
/** @param {OpenedEntry} entry @param {HTMLElement | null} board @param {(play: string) => unknown} onPlay */
function playPart(entry, board, onPlay) {
  if (!board || !entry.before) return null;
  // An empty field is no correction. "No move" is among the legal plays where it is one, and can be typed.
  const typed = new PlayEntry(board, entry.before, (play) => play.trim() && onPlay(play), {
    idleBoard: entry.board ?? undefined,
  });
  for (const name of ["click", "keydown"]) board.addEventListener(name, () => typed.form.classList.add("tapped"));
  const offered = (entry.plays ?? []).map((play) => button(play || _("no move"), () => onPlay(play)));
  const isShort = offered.length <= FEW && !entry.likeliest?.length;
  return part(
    _("The play was"),
    typed.form,
    isShort ? choices(offered) : folded(_("Legal plays of {roll}", { roll: entry.roll ?? "" }), offered),
  );
}

// Whose turn it was, then its roll, then its play.
/** @param {OpenedEntry} entry @param {HTMLElement | null} board @param {Editor} editor @param {OnTurn} onTurn */
function newTurnParts(entry, board, editor, onTurn) {
  /** @param {string} name @param {number} player */
  const pick = (name, player) =>
    button(name, () => editor.draft({ player: String(player) }), { "aria-pressed": String(player === entry.mover) });
  const { roll } = entry;
  return columns(
    part(
      _("The roll was"),
      el("div", { class: "row" }, entry.names.map(pick)),
      rollPad((dice) => editor.draft({ dice: dice.join("") })),
    ),
    roll && playPart(entry, board, (play) => onTurn(diceOf(roll), play)),
  );
}

/** @param {OpenedEntry} entry @param {HTMLElement | null} board @param {Editor} editor */
export function insertControls(entry, board, editor) {
  const player = entry.mover ?? 0;
  /** @param {Omit<ActionDetails<"insert">, "player">} details */
  const insert = async (details) => (await editor.send({ action: "insert", player, ...details })) && editor.finish();
  /** @param {import("../api.js").TurnKind} answer */
  const doubled = (answer) => button(DOUBLED[answer](entry.names[player]), () => insert({ answer }));
  return [
    newTurnParts(entry, board, editor, (dice, play) => insert({ dice, play })),
    el(
      "div",
      { class: "row" },
      entry.answers?.map(doubled),
      button(_("Back"), () => editor.stay(), { class: "quiet" }),
    ),
  ];
}

// The gap stays open for its next turn, until it is filled.
/** @param {OpenedEntry} entry @param {HTMLElement | null} board @param {Editor} editor */
function gapParts(entry, board, editor) {
  /** @param {number[]} dice @param {string} play */
  const fill = async (dice, play) =>
    (await editor.send({ action: "correct", player: entry.mover, dice, play })) && editor.stay();
  const fillings = entry.fillings ?? [];
  const offered = fillings.map((filling) => turnButton(filling, fill));
  const turns = fillings[0]?.turns_left + 1;
  const name = entry.names[entry.mover ?? 0];
  return [
    fillings.length > 0 &&
      part(
        turns > 1
          ? ngettext(
              "{count} turn leads to this position. First {name} played",
              "{count} turns lead to this position. First {name} played",
              turns,
              { name },
            )
          : _("To reach this position, {name} played", { name }),
        choices(offered.slice(0, FEW)),
        folded(_("{count} more", { count: offered.length - FEW }), offered.slice(FEW)),
      ),
    newTurnParts(entry, board, editor, fill),
  ];
}

/** @param {OpenedEntry} entry @param {HTMLElement | null} board @param {Editor} editor */
export function editControls(entry, board, editor) {
  /** @param {OpenedEntry["can"][number]} what */
  const can = (what) => entry.can.includes(what);
  /** @param {ActionDetails<"correct">} details */
  const send = (details) => editor.send({ action: "correct", ...details });
  const strike = async () => (await editor.send({ action: "strike" })) && editor.finish();
  /** @param {ActionDetails<"correct">} details */
  const correct = async (details) => (await send(details)) && editor.finish();
  // A new roll usually wants a new play too, so a turn that has one stays open.
  const isPlayed = (can("play") || entry.is_roll_unknown) && entry.is_played;
  /** @param {Pair} dice */
  const correctRoll = async (dice) => (await send({ dice })) && (isPlayed ? editor.stay() : editor.finish());
  const other = opponent(entry.player ?? 0);
  const ruling = `/ruling?match=${entry.match}&entry=${entry.key}`;
  const likeliest = (entry.likeliest ?? []).map((turn) => turnButton(turn, (dice, play) => correct({ dice, play })));
  const heading = entry.is_roll_unknown
    ? _("These rolls allow the play. Which was it?")
    : _("If it was misread, most likely");
  return [
    likeliest.length > 0 && el("div", { class: "likeliest" }, part(heading, choices(likeliest))),
    entry.is_gap
      ? gapParts(entry, board, editor)
      : columns(
          can("play") && playPart(entry, board, (play) => correct({ play })),
          can("roll") && part(_("The roll was"), rollPad(correctRoll)),
          can("result") &&
            part(
              _("The result was"),
              choices(entry.results?.map(({ label, ...result }) => button(label, () => correct(result)))),
            ),
        ),
    el(
      "div",
      { class: "row" },
      entry.answers?.map((answer) => button(ANSWERED[answer], () => correct({ answer }))),
      can("player") && button(_("It was {name}'s", { name: entry.names[other] }), () => correct({ player: other })),
      can("insert") && button(_("Add a turn before this"), () => editor.draft({ insert: "" })),
      can("dispute") && el("a", { class: "button", href: ruling }, _("Ask for a ruling")),
      can("strike") && button(_("This never happened"), strike, { class: "danger" }),
    ),
  ];
}
