// One entry of the score sheet, opened: its board beside its photos, the ruling, and the corrections.

import { reason, request, toast } from "./api.js";
import { drawBoard } from "./board.js";
import { $, button, el, show } from "./dom.js";
import { PlayEntry } from "./play-entry.js";
import { rollGrid } from "./roll-entry.js";
import { photo } from "./sheet.js";

const part = (title, ...children) => el("div", { class: "stack" }, el("h3", {}, title), children);

function photos(shots) {
  const node = el("div", { class: "photos" });
  const pick = (shown) =>
    show(
      node,
      photo(shown.url, shown.caption),
      el(
        "div",
        { class: "row" },
        shots.map((shot) =>
          button(shot.caption, () => pick(shot), { "aria-pressed": String(shot === shown) }),
        ),
      ),
    );
  pick(shots[0]);
  return node;
}

export class TurnView {
  #latest = 0;

  // `act` sends a correction and resolves to whether it was made; `onCorrected` follows a finished one.
  constructor(act, onCorrected) {
    Object.assign(this, { act, onCorrected });
  }

  // Resolves to whether the entry is now shown.
  async open(matchId, key, gapDice = null) {
    const ticket = ++this.#latest;
    try {
      const response = await request(
        `/api/matches/${matchId}/entries/${key}${gapDice ? `?dice=${gapDice.join("")}` : ""}`,
      );
      const entry = await response.json();
      if (ticket === this.#latest) this.#draw(matchId, entry, gapDice);
      return true;
    } catch (error) {
      toast(reason(error));
      return false;
    }
  }

  #draw(matchId, entry, gapDice) {
    const can = (what) => entry.can.includes(what);
    const send = (details) => this.act({ action: "correct", entry: entry.key, ...details });
    const correct = async (details) => (await send(details)) && this.onCorrected();
    const correctPlay = (play) => correct({ play, dice: gapDice });
    // A new roll usually wants a new play too, so the turn stays open.
    const correctRoll = async (dice) => {
      if (entry.is_gap) return this.open(matchId, entry.key, dice);
      if (!can("play")) return correct({ dice });
      return (await send({ dice })) && this.open(matchId, entry.key);
    };

    const board = entry.board && el("div", { class: "board" });
    const typed = can("play") && new PlayEntry(board, entry.before, correctPlay, { idleBoard: entry.board });
    if (board && !typed) drawBoard(board, entry.board);
    const choices = (buttons) => el("div", { class: "plays" }, buttons);
    $("#turn-title").textContent = entry.title;
    show(
      $("#turn-body"),
      el("div", { class: "turn" }, board, entry.photos.length > 0 && photos(entry.photos)),
      entry.notes.map((note) => el("p", { class: entry.tags.length ? "notice" : "soft" }, note)),
    );
    show(
      $("#turn-corrections"),
      el(
        "div",
        { class: "corrections" },
        typed &&
          part(
            "The play was",
            choices((entry.plays ?? []).map((play) => button(play, () => correctPlay(play)))),
            typed.form,
          ),
        can("roll") && part("The roll was", rollGrid(entry.roll ?? entry.dice, correctRoll)),
        can("result") &&
          part(
            "The result was",
            choices(entry.results.map(({ label, ...result }) => button(label, () => correct(result)))),
          ),
      ),
      el(
        "div",
        { class: "row" },
        can("swap") &&
          button(entry.text === "takes" ? "It was a pass" : "It was a take", () =>
            correct({ action: "swap" }),
          ),
        can("dispute") &&
          el(
            "a",
            { class: "button", href: `/ruling?match=${matchId}&entry=${entry.key}` },
            "Ask for a ruling",
          ),
        can("strike") &&
          button("This never happened", () => correct({ action: "strike" }), { class: "danger" }),
      ),
    );
  }
}
