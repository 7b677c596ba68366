// In Review: the open turn in the footage. Where the browser cannot play that, a slider runs through stills.

import { send } from "../../lib/actions.js";
import { call } from "../../lib/api.js";
import { $, button, el, show } from "../../lib/dom.js";
import { clock } from "../../lib/units.js";
import { _ } from "../../lib/words.js";

const LEAD_S = 2; // From before the throw.
const LONGEST_TURN_S = 120;

// The seconds of footage between which an entry lies. One put in by hand has no time, and lies between its neighbours.
/** @param {SheetLine[]} entries @param {string} key */
export function spanOf(entries, key) {
  const at = entries.findIndex((entry) => entry.key === key);
  const from = entries.findLast((entry, index) => index <= at && entry.t !== null)?.t ?? 0;
  const to = entries.find((entry, index) => index > at && (entry.t ?? 0) > from)?.t ?? Infinity;
  return [from, Math.min(to, from + LONGEST_TURN_S)];
}

export class FootagePanel {
  #box = $("#footage", HTMLDetailsElement);
  #player = $("#footage video", HTMLVideoElement);
  #still = $("#footage img", HTMLImageElement);
  #slider = $("#footage input", HTMLInputElement);
  /** @type {Answer<"GET /api/matches/<match_id>/footage">["parts"]} */
  #parts = [];
  #matchId;
  #revision = -1;
  #span = [0, LONGEST_TURN_S];

  /** @param {number} matchId */
  constructor(matchId) {
    this.#player.addEventListener("error", () => this.#useStills());
    // A video with no width is one of which only the sound is understood.
    this.#player.addEventListener("loadeddata", () => this.#player.videoWidth || this.#useStills());
    this.#slider.addEventListener("input", () => this.#showStill());
    for (const name of ["load", "error"]) this.#still.addEventListener(name, () => this.#showStill());
    this.#box.addEventListener("toggle", () => (this.#box.open ? this.#seek() : this.#player.pause()));
    this.#matchId = matchId;
    this.#load();
  }

  /** @param {SheetLine[]} entries @param {string} key */
  showEntry(entries, key) {
    this.#span = spanOf(entries, key);
    this.#seek();
  }

  // Call it with each new revision of the match, since its settings may have changed.
  /** @param {number} revision */
  refresh(revision) {
    if (this.#revision >= 0 && revision !== this.#revision) this.#load();
    this.#revision = revision;
  }

  async #load() {
    const footage = await call("GET /api/matches/<match_id>/footage", { path: { match_id: this.#matchId } });
    const video = footage.video ?? "";
    this.#parts = footage.parts;
    this.#box.hidden = !footage.parts.length;
    $("#footage-page", HTMLAnchorElement).href = `/videos/${video}`;
    const apply = async () =>
      (await send("POST /api/videos/<video>/change", { path: { video } })) && location.assign(`/videos/${video}`);
    show(
      $("#footage-problems"),
      footage.unplaced.map((text) => el("p", { class: "notice small" }, text)),
      footage.is_unread && el("a", { class: "button", href: `/videos/${video}` }, _("Read the rest of the footage")),
      footage.is_outdated &&
        el(
          "p",
          { class: "notice small stack" },
          _("The footage was followed and split with another length or other rules. Your corrections are kept."),
          button(_("Follow it again with these"), apply),
        ),
    );
  }

  get #part() {
    return this.#parts.findLast((part) => part.start <= this.#span[0]) ?? this.#parts[0];
  }

  #showStill() {
    const [{ start, url }, seconds] = [this.#part, this.#slider.valueAsNumber];
    $("#stills span").textContent = clock(start + seconds);
    const address = `${url}/${Math.round(1000 * seconds)}.jpg`;
    if (this.#still.complete && this.#still.getAttribute("src") !== address) this.#still.src = address;
  }

  #seek() {
    if (!this.#box.open || !this.#parts.length) return;
    const [[from, to], part, player] = [this.#span, this.#part, this.#player];
    const start = Math.max(from - part.start - LEAD_S, 0);
    if (player.hidden) {
      const end = Math.min(to - part.start, (part.seconds || Infinity) - 0.2);
      Object.assign(this.#slider, { min: start, max: end, value: from - part.start });
      return this.#showStill();
    }
    if (player.getAttribute("src") !== part.url) Object.assign(player, { preload: "auto", src: part.url });
    player.currentTime = start;
  }

  #useStills() {
    this.#player.pause();
    [this.#player.hidden, $("#stills").hidden] = [true, false];
    this.#seek();
  }
}
