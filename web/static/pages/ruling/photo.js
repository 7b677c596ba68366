// A position from a picture: the player says whose turn it is and where home is, and settles doubtful points.

import { reason, request } from "../../lib/api.js";
import { $, button, el, show, svg } from "../../lib/dom.js";
import {
  BAR_SLOT,
  CHECKERS,
  HOMES,
  SLOTS,
  checkersOf,
  isFar,
  onBoard,
  outline,
  pointAt,
} from "./photo-slots.js";
import { dice, token } from "../../components/pieces.js";

const UPLOAD_LIMIT_MS = 120_000;
const UNTIL_SAID = 12; // Light's ace slot.

// `page` gives the case as it stands (`now`), and takes changes to it (`change`).
export class Photo {
  #page;
  #report = null;
  #ace = null; // Light's ace slot, once the player has said where home is.
  #doubts = [];
  #chosen = null;
  #latest = 0;

  constructor(page) {
    this.#page = page;
    for (const input of document.querySelectorAll(".photo-source input")) {
      input.addEventListener("change", () => {
        this.#read(input.files[0]);
        input.value = ""; // Or the same file could not be chosen again.
      });
    }
    const take = (event, { files }) => {
      if (!files.length) return;
      event.preventDefault();
      this.#read(files[0]);
    };
    document.addEventListener("paste", (event) => {
      // A program that copies a position gives its ID as text, and may give a picture of it too.
      if (!event.clipboardData.getData("text")) take(event, event.clipboardData);
    });
    document.addEventListener("drop", (event) => take(event, event.dataTransfer));
    document.addEventListener("dragover", (event) => {
      if (event.dataTransfer.types.includes("Files")) event.preventDefault();
    });
  }

  get isOpen() {
    return this.#report !== null;
  }

  // How the diagram must lie to match the picture.
  get look() {
    const ace = this.#ace ?? UNTIL_SAID;
    return {
      near: Number(isFar(ace)),
      home_right: ace === 11 || ace === 12,
      colours: this.#report.view.colours,
    };
  }

  // What the player has still to say before there can be a ruling.
  get wanted() {
    const missing = [
      this.#page.now().player === null && "whose turn it is",
      this.#ace === null && "where home is",
    ].filter(Boolean);
    return this.isOpen && missing.length ? `Say ${missing.join(" and ")}, and the ruling follows.` : null;
  }

  // What should be said above a ruling: the verdict on the dice, and the points that it takes on trust.
  notes() {
    if (!this.isOpen || this.wanted) return [];
    const roller = this.#page.now().player === this.look.near ? "near" : "far";
    const { verdict, sentence } = this.#report.view.throws[roller];
    const count = this.#doubts.length;
    return [
      count > 0 &&
        el(
          "p",
          { class: "notice" },
          `This holds only if the ${count > 1 ? `${count} marked points are` : "marked point is"} right.`,
        ),
      verdict &&
        el(
          "section",
          { class: `card answer ${verdict === "invalid" ? "illegal" : ""}`, id: "throw" },
          el("h3", {}, "The throw in the picture"),
          el(
            "p",
            { class: "row" },
            this.#report.roll && dice(this.#report.roll),
            verdict === "valid" ? "It is a valid throw." : sentence,
          ),
        ),
    ];
  }

  close() {
    this.#latest++;
    this.#report = null;
    this.#doubts = [];
    this.#say("");
  }

  // A tap on the diagram, which asks what is on that point.
  choose(point) {
    this.#select(SLOTS.find((slot) => this.#pointOf(slot) === point) ?? null);
  }

  // Called after the diagram is drawn, to mark it too.
  draw() {
    $("#photo").hidden = !this.isOpen;
    $("main").classList.toggle("with-photo", this.isOpen);
    if (!this.isOpen) return;
    for (const slot of SLOTS) {
      const target = $(`#board .target[data-point="${this.#pointOf(slot)}"]`);
      target.classList.add(...this.#marks(slot));
      if (this.#doubts.includes(slot)) target.ariaLabel += ", in doubt";
    }
    show(
      $("#photo-marks"),
      this.#ace !== null && svg("rect", { class: "home", ...outline(this.#ace, 6) }),
      SLOTS.map((slot) =>
        svg("rect", {
          class: this.#marks(slot).join(" "),
          "data-slot": slot,
          ...outline(slot),
          onclick: () => this.#select(slot),
        }),
      ),
    );
    show($("#photo-questions"), this.#questions());
    const hint = el("p", { class: "soft small" }, "If the diagram has a point wrong, tap that point.");
    show($("#photo-check"), this.#chosen === null ? hint : this.#choices(this.#chosen));
    const advice = [...this.#tally(), ...this.#report.advice];
    show(
      $("#photo-advice"),
      advice.map((text) => el("p", { class: "notice" }, text)),
    );
  }

  async #read(file) {
    if (!file) return;
    const ticket = ++this.#latest;
    this.#say("Reading the picture…", "soft");
    const options = { method: "POST", body: file, signal: AbortSignal.timeout?.(UPLOAD_LIMIT_MS) };
    const report = await request("/api/photo?view", options)
      .then((response) => response.json())
      .catch((error) => ({ error: reason(error) }));
    if (ticket !== this.#latest) return;
    this.#say(report.error ?? "", "notice bad");
    if (report.error) return;
    const image = $("#photo img");
    URL.revokeObjectURL(image.src);
    const bytes = Uint8Array.from(atob(report.view.picture), (letter) => letter.charCodeAt());
    image.src = URL.createObjectURL(new Blob([bytes], { type: "image/jpeg" }));
    [this.#report, this.#ace, this.#doubts] = [report, null, report.doubtful];
    this.#chosen = this.#doubts[0] ?? null;
    const bySlot = ["light", "dark"].map((shade) => [...report[shade], report.bar[shade]]);
    const checkers = checkersOf(bySlot, UNTIL_SAID);
    this.#page.change({ checkers, player: null, dice: report.roll?.join("-"), play: "", doubled: false });
  }

  #say(text, style = "") {
    Object.assign($("#photo-status"), { textContent: text, className: style });
  }

  #marks(slot) {
    return [this.#doubts.includes(slot) && "doubtful", slot === this.#chosen && "chosen"].filter(Boolean);
  }

  #pointOf(slot, side = this.#page.now().player ?? 0) {
    return pointAt(slot, side, this.#ace ?? UNTIL_SAID);
  }

  #bySlot() {
    return this.#page.now().checkers.map((own, side) => SLOTS.map((slot) => own[this.#pointOf(slot, side)]));
  }

  #select(slot) {
    this.#chosen = slot;
    this.#page.change({});
  }

  #questions() {
    const { names, player } = this.#page.now();
    const group = (id, legend, buttons) =>
      el("fieldset", { id }, el("legend", {}, legend), el("div", { class: "two-up" }, buttons));
    const pressed = (is) => ({ "aria-pressed": String(is) });
    const setHome = (ace) => {
      const checkers = checkersOf(this.#bySlot(), ace);
      this.#ace = ace;
      this.#page.change({ checkers });
    };
    const named = (side) => [token(side, this.look.colours), names[side]];
    return [
      group(
        "photo-turn",
        "Whose turn is it?",
        [0, 1].map((side) =>
          button(named(side), () => this.#page.change({ player: side }), pressed(side === player)),
        ),
      ),
      group(
        "photo-home",
        "Where is the lighter checkers' home board?",
        [...HOMES].map(([ace, label]) => button(label, () => setHome(ace), pressed(ace === this.#ace))),
      ),
    ];
  }

  #choices(slot) {
    const { names } = this.#page.now();
    const held = this.#bySlot().map((counts) => counts[slot]);
    const choice = (label, counts, attributes = {}) =>
      button(label, () => this.#settle(slot, counts), {
        "aria-pressed": String(counts.every((count, side) => count === held[side])),
        ...attributes,
      });
    const row = (side) =>
      Array.from({ length: Math.min(CHECKERS, Math.max(6, held[side] + 1)) }, (_, index) => {
        const counts = slot === BAR_SLOT ? [...held] : [0, 0]; // Only the bar holds both colours.
        counts[side] = index + 1;
        return choice(String(index + 1), counts, { "aria-label": `${index + 1} of ${names[side]}` });
      });
    const isNumbered = slot === BAR_SLOT || !this.wanted;
    const place =
      slot === BAR_SLOT
        ? "the bar"
        : isNumbered
          ? `the ${this.#pointOf(slot)} point`
          : "the highlighted point";
    const left = this.#doubts.length;
    const acceptAll = () => {
      this.#doubts = [];
      this.#select(null);
    };
    return el(
      "fieldset",
      { class: "stack" },
      el(
        "legend",
        {},
        `What is on ${place}?`,
        left > 0 && el("span", { class: "tag doubt" }, `${left} to check`),
      ),
      [0, 1].map((side) => el("div", { class: "row counts" }, token(side, this.look.colours), row(side))),
      el(
        "div",
        { class: "row spread" },
        choice("Nothing", [0, 0]),
        left > 1 && button("All are right as drawn", acceptAll, { class: "quiet" }),
      ),
    );
  }

  #settle(slot, counts) {
    const bySlot = this.#bySlot();
    counts.forEach((count, side) => (bySlot[side][slot] = count));
    this.#doubts = this.#doubts.filter((doubt) => doubt !== slot);
    this.#chosen = this.#doubts.find((doubt) => doubt > slot) ?? this.#doubts[0] ?? null;
    this.#page.change({ checkers: checkersOf(bySlot, this.#ace ?? UNTIL_SAID) });
  }

  // A checker that was overlooked, or given the wrong colour, shows only in the totals.
  #tally() {
    const { checkers, names } = this.#page.now();
    return checkers.flatMap((own, side) => {
      const count = onBoard(own);
      const has = `${names[side]} has ${count} on the board`;
      if (count > CHECKERS) return `${has}, which is too many.`;
      return count < CHECKERS ? `${has}, so ${CHECKERS - count} must be borne off.` : [];
    });
  }
}
