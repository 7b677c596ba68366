// Putting the board back: the offer at the table, and the arrows on the live picture.

import { drawBoard } from "../../components/board.js";
import { token } from "../../components/pieces.js";
import { send } from "../../lib/actions.js";
import { fetchFrame, pause } from "../../lib/api.js";
import { remarkAloud } from "../../lib/caller.js";
import { button, el, preference, showIfChanged, svg } from "../../lib/dom.js";
import { _, ngettext } from "../../lib/words.js";
import { pictureMarks } from "./put-back-arrows.js";

const FRAME_MS = 125;

/** @param {number} matchId @param {string | null} [entry] */
export const putBack = (matchId, entry) =>
  send("POST /api/matches/<match_id>/put-back", { path: { match_id: matchId }, body: { entry } });

const stop = () => send("DELETE /api/put-back");

/** @param {Guidance} guidance @param {Colours | null} colours */
function moveList({ arrows, unseen_px: unseen, cube }, colours) {
  /** @param {Guidance["arrows"][number]} each @param {number} index */
  const line = (each, index) =>
    el(
      "li",
      { class: each.is_done ? "done" : `player-${each.player}` },
      el("b", each.is_done ? { role: "img", "aria-label": _("Done") } : {}, each.is_done ? "✓" : index + 1),
      token(each.player, colours),
      each.text,
    );
  const lines = arrows.map(line).sort((a, b) => a.classList.length - b.classList.length);
  return [
    lines.length > 0 && el("ol", { class: "plain-list" }, lines),
    unseen.length > 0 &&
      el("p", { class: "notice small" }, _("The points marked ? are hidden. Move whatever covers them.")),
    el("p", { class: "soft small" }, cube),
  ];
}

/** @param {Guidance} guidance @param {boolean} isBlind @param {boolean} [isVideo] */
export function headline({ arrows, is_right: isRight }, isBlind, isVideo = false) {
  const left = arrows.filter((each) => !each.is_done).length;
  if (isRight) return _("The board is right");
  if (isBlind) return _("Set the board up as drawn");
  if (!left && isVideo) return _("The video is paused, with nothing to move");
  if (!left) return _("Take your hands away for a moment");
  if (left < arrows.length) return ngettext("Move {count} more checker", "Move {count} more checkers", left);
  return ngettext("Move {count} checker", "Move {count} checkers", left);
}

/** @param {Guidance} guidance @param {TableMatch} match */
function choices(guidance, match) {
  const { entry, roll, is_right: isRight, turns_lost: lost, score } = guidance;
  if (guidance.is_over) return button(_("Close"), stop, { class: "primary" });
  /** @param {string} label @param {boolean} keepRoll @param {boolean} [isFirst] */
  const playOn = (label, keepRoll, isFirst) =>
    button(
      label,
      () =>
        send("POST /api/matches/<match_id>/put-back/play-on", {
          path: { match_id: match.id },
          body: { entry, revision: match.revision, keep_roll: keepRoll },
        }),
      { class: isFirst && isRight && "primary" },
    );
  const isEarlier = entry !== "now";
  const isThrownAgain = isEarlier && roll && entry.startsWith("play");
  const loss = [
    lost > 0 &&
      ngettext(
        "Playing on takes {count} turn off the record, until you undo it.",
        "Playing on takes {count} turns off the record, until you undo it.",
        lost,
      ),
    String(score) !== String(match.score) && _("The score goes back to {score}.", { score: score.join("–") }),
  ];
  return [
    el("p", { class: "grow soft small" }, loss.filter(Boolean).join(" ")),
    isThrownAgain
      ? [playOn(_("Play {roll} again", { roll }), true, true), playOn(_("Roll again"), false)]
      : playOn(isRight ? _("Play on from here") : _("It is right: play on"), true, true),
    lost > 0 && button(_("Back to now"), () => putBack(match.id, "now")),
    guidance.box_px && button(_("Turn it round"), () => send("POST /api/put-back/turn"), { class: "quiet" }),
    button(_("Leave the board as it is"), stop, { class: "quiet" }),
  ];
}

// The offer is drawn in a node of the page. The guidance covers the page, on every screen at the table.
export class PutBackGuide {
  #photo = svg("image", { preserveAspectRatio: "none" });
  #marks = svg("g");
  #picture = svg("svg", { role: "img", "aria-label": _("The board, with an arrow for each checker to move") });
  #heading = el("div", { class: "grow", "aria-live": "polite" });
  #stepper = el("div", { class: "row stepper" });
  #list = el("div", { class: "stack checker-moves", role: "group", "aria-label": _("What to move"), tabindex: 0 });
  #diagram = el("div", { class: "board" });
  #answers = el("div", { class: "row answers" });
  #dialog = el("dialog", { id: "put-back", "aria-label": _("Put the board back") });
  #declined = "";
  #isFilming = false;

  /** @param {HTMLElement} offerNode */
  constructor(offerNode) {
    this.offerNode = offerNode;
    this.#picture.append(this.#photo, this.#marks);
    this.#dialog.append(
      el("header", { class: "row" }, this.#heading, this.#stepper),
      el("div", { class: "stage" }, this.#picture),
      el("div", { class: "beside stack" }, this.#list, this.#diagram),
      this.#answers,
    );
    this.#dialog.addEventListener("cancel", (event) => {
      event.preventDefault();
      stop();
    });
  }

  /** @param {SeatedView} view */
  draw(view) {
    const [{ guidance }, dialog] = [view.put_back, this.#dialog];
    this.#drawOffer(view);
    remarkAloud("put-back", guidance?.is_right ? [headline(guidance, false)] : []);
    if (!guidance) return dialog.close();
    if (!dialog.isConnected) document.body.append(dialog);
    this.#drawGuidance(guidance, view);
    if (!dialog.open) {
      for (const other of document.querySelectorAll("dialog")) other.close();
      dialog.showModal();
    }
    if (!this.#isFilming) this.#film();
  }

  /** @param {SeatedView} view */
  #drawOffer(view) {
    const { offer, offer_code: code } = view.put_back;
    const { id, revision, games } = view.match;
    const key = `${id} ${revision} ${code}`;
    const isOffered = offer && this.#declined !== key;
    const decline = () => {
      this.#declined = key;
      this.#drawOffer(view);
    };
    showIfChanged(
      this.offerNode,
      [key, isOffered && offer],
      () =>
        isOffered &&
        el(
          "div",
          { class: "notice row offer" },
          el("p", { class: "grow" }, offer),
          button(games.length ? _("Put the board back") : _("Guide the set-up"), () => putBack(id), {
            class: "primary",
          }),
          button(_("Not now"), decline, { class: "quiet" }),
        ),
    );
  }

  /** @param {Guidance} guidance @param {SeatedView} view */
  #drawGuidance(guidance, { match, camera }) {
    const { arrows, unseen_px: unseen, box_px: box, ...rest } = guidance;
    const { title, earlier, later, is_over: isOver } = guidance;
    // The last frame of a video is still its board, but that of a lost camera is not.
    const isBlind = !box || (Boolean(camera.problem) && camera.source !== "file");
    const words = headline(guidance, isBlind, camera.source === "file");
    /** @param {string} text @param {string | null} key */
    const step = (text, key) => button(text, () => putBack(match.id, key), { disabled: !key });
    const view = { isTurned: preference.get("isTurned"), isMirrored: preference.get("isMirrored") };
    this.#dialog.classList.toggle("right", guidance.is_right);
    this.#dialog.classList.toggle("blind", isBlind);
    if (box) this.#picture.setAttribute("viewBox", [box[0], box[1], box[2] - box[0], box[3] - box[1]].join(" "));
    showIfChanged(this.#heading, [words, title, guidance.next], () => [
      el("h1", {}, words),
      el("p", { class: "soft" }, isOver ? `${guidance.next}.` : `${title}. ${guidance.next}.`),
    ]);
    showIfChanged(this.#stepper, [match.id, earlier, later], () => [
      step(`← ${_("Earlier")}`, earlier),
      step(`${_("Later")} →`, later),
    ]);
    showIfChanged(this.#marks, [arrows, box, unseen], () => pictureMarks(guidance));
    showIfChanged(this.#list, [arrows, unseen, guidance.cube], () => moveList(guidance, match.colours));
    showIfChanged(this.#answers, [rest, Boolean(box), match.id, match.revision], () => choices(guidance, match));
    drawBoard(this.#diagram, { ...guidance.board, ...view });
  }

  async #film() {
    this.#isFilming = true;
    for (let after = ""; this.#dialog.open; ) {
      const next = pause(FRAME_MS);
      const frame = document.hidden ? null : await fetchFrame(after).catch(() => null);
      if (frame) {
        const [previous, href] = [this.#photo.href.baseVal, URL.createObjectURL(frame.jpeg)];
        const [width, height] = frame.seen.size;
        await el("img", { src: href })
          .decode()
          .catch(() => {}); // Or the picture would blink.
        for (const [name, value] of Object.entries({ href, width, height }))
          this.#photo.setAttribute(name, String(value));
        URL.revokeObjectURL(previous);
        after = frame.version;
      } else await pause(500);
      await next;
    }
    this.#isFilming = false;
  }
}
