// The end of the walk: what still stands in the way, the players' own score, the details, and the exports.

import { detailsInWords, warningList } from "../../components/trust.js";
import { sendAction } from "../../lib/actions.js";
import { call } from "../../lib/api.js";
import { $, button, el, inputOf, show } from "../../lib/dom.js";
import { showError } from "../../lib/toast.js";
import { _ } from "../../lib/words.js";
import { firstOpen } from "./stops.js";

const PANELS = ["stop", "held-up", "scoring", "signing", "checked"];
const SHADES = ["light", "dark"];

// Shows one of the page's panels, and brings the keyboard to it.
/** @param {string} shown */
export function showPanel(shown) {
  const isNew = $(`#${shown}`).hidden;
  for (const name of PANELS) $(`#${name}`).hidden = name !== shown;
  if (isNew) $(`#${shown} h2`).focus();
}

export class WalkEnding {
  #scoreForm = $("#scoring form", HTMLFormElement);
  #detailsForm = $("#signing form", HTMLFormElement);
  /** @type {Walk | null} */
  #walk = null;

  // `onChanged` loads the match again, and `onGo` opens a stop.
  /**
   * @param {import("./options.js").Options} options
   * @param {{onChanged: () => Promise<unknown>, onGo: (stop: import("./stops.js").Stop) => unknown}} handlers
   */
  constructor(options, { onChanged, onGo }) {
    this.options = options;
    this.onChanged = onChanged;
    this.onGo = onGo;
    this.#scoreForm.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#remember(SHADES.map((shade) => inputOf(this.#scoreForm, shade).valueAsNumber));
      onChanged();
    });
    $("#change-details").addEventListener("click", () => this.#walk?.score && this.#sign(this.#walk, this.#walk.score));
  }

  /** @param {Walk} walk */
  async draw(walk) {
    this.#walk = walk;
    if (walk.checked) {
      this.#remember(null);
      $("#details").textContent = detailsInWords(walk);
      return showPanel("checked");
    }
    if (walk.obstacle) return this.#drawObstacle(walk);
    const theirs = JSON.parse(sessionStorage.getItem(this.#storageKey) ?? "null");
    show($("#difference"));
    return theirs ? this.#compare(walk, theirs).catch(showError) : showPanel("scoring");
  }

  get #storageKey() {
    return `tableside.score.${this.#walk?.id}`;
  }

  // The score is kept for this tab, since finding a difference leads to Review and back.
  /** @param {number[] | null} score */
  #remember(score) {
    sessionStorage.setItem(this.#storageKey, JSON.stringify(score));
  }

  /** @param {Walk} walk */
  #drawObstacle(walk) {
    const open = firstOpen(walk.stops);
    show(
      $("#obstacle"),
      el("p", {}, walk.obstacle),
      open
        ? button(_("Go to the first that is left"), () => this.onGo(open), { class: "primary" })
        : warningList(walk, `/matches/${walk.id}`),
    );
    showPanel("held-up");
  }

  /** @param {Walk} walk @param {number[]} score */
  async #compare(walk, score) {
    const asking = { path: { match_id: walk.id }, body: { score } };
    const { agrees, verdict, hints, games } = await call("POST /api/matches/<match_id>/score-comparison", asking);
    for (const [player, shade] of SHADES.entries()) inputOf(this.#scoreForm, shade).valueAsNumber = score[player];
    if (agrees) return this.#sign(walk, score, verdict);
    const items = games.map((game) => this.#gameItem(walk, game));
    show(
      $("#difference"),
      el("p", { class: "notice bad" }, el("b", {}, verdict), " ", _("Hold these games against their score card.")),
      el("ol", { class: "plain-list compared" }, items),
      hints.map((hint) => el("p", { class: "soft" }, hint)),
      warningList(walk, `/matches/${walk.id}`),
    );
    return showPanel("scoring");
  }

  /** @param {Walk} walk @param {import("../../api.js").ComparedGameJson} game */
  #gameItem({ id }, { number, key, result, score, hint, mend }) {
    return el(
      "li",
      { class: hint || mend ? "row suspect" : "row" },
      el("a", { href: `/matches/${id}#${key}` }, _("Game {number}", { number })),
      el("span", { class: "grow" }, result),
      el("b", {}, score.join("–")),
      hint && el("p", { class: "small" }, hint),
      mend && el("p", {}, this.options.button(mend)),
    );
  }

  /** @param {Walk} walk @param {number[]} score @param {string} verdict */
  #sign(walk, score, verdict = "") {
    const fields = [...this.#detailsForm.querySelectorAll("input")];
    for (const field of fields) {
      const stated = walk.details[field.name] ?? "";
      field.defaultValue = field.type === "date" ? stated.replaceAll(".", "-") : stated;
    }
    $("#agreement").textContent = verdict;
    this.#detailsForm.onsubmit = async (event) => {
      event.preventDefault();
      // A file's date, such as 2024.??.??, may be one that the field cannot hold.
      const held = fields.filter((field) => field.value || field.type !== "date" || !field.defaultValue.includes("?"));
      const details = Object.fromEntries(held.map(({ name, value }) => [name, value]));
      $("#signing button", HTMLButtonElement).disabled = true;
      await sendAction(walk, { action: "check", score, ...details });
      await this.onChanged();
      $("#signing button", HTMLButtonElement).disabled = false;
    };
    showPanel("signing");
  }
}
