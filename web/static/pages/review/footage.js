// In Review: the open turn in the footage. Where the browser cannot play that, a slider runs through stills.

import { call } from "../../lib/api.js";
import { $, el, show } from "../../lib/dom.js";
import { clock } from "../../lib/units.js";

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
  #span = [0, LONGEST_TURN_S];

  /** @param {number} matchId */
  constructor(matchId) {
    this.#player.addEventListener("error", () => this.#useStills());
    // A video with no width is one of which only the sound is understood.
    this.#player.addEventListener("loadeddata", () => this.#player.videoWidth || this.#useStills());
    this.#slider.addEventListener("input", () => this.#showStill());
    for (const name of ["load", "error"]) this.#still.addEventListener(name, () => this.#showStill());
    this.#box.addEventListener("toggle", () => (this.#box.open ? this.#seek() : this.#player.pause()));
    this.#load(matchId);
  }

  /** @param {SheetLine[]} entries @param {string} key */
  showEntry(entries, key) {
    this.#span = spanOf(entries, key);
    this.#seek();
  }

  /** @param {number} matchId */
  async #load(matchId) {
    const { parts, problems } = await call("GET /api/matches/<match_id>/footage", { path: { match_id: matchId } });
    this.#parts = parts;
    this.#box.hidden = !parts.length;
    show(
      $("#footage-problems"),
      problems.map((text) => el("p", { class: "notice small" }, text)),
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
