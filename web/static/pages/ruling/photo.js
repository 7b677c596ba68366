// A position from a picture: the player says whose turn it is and where home is, and settles doubtful points.

import { CHECKERS, PLAYERS } from "../../components/moves.js";
import { dice, token } from "../../components/pieces.js";
import { call, jpegUrl, reason } from "../../lib/api.js";
import { $, button, el, rich, show, svg } from "../../lib/dom.js";
import { _, ngettext } from "../../lib/words.js";
import { BAR_SLOT, checkersOf, homeChoices, onBoard, outline, pointAt, SLOTS } from "./photo-slots.js";

const UPLOAD_LIMIT_MS = 120_000;
const VIDEO_ENDING = /\.(mp4|m4v|mov|mkv|webm|avi|mts|m2ts|ts)$/i; // Browsers give some of these no type.

/**
 * @typedef {object} RulingPage
 * @property {() => RulingCase} now
 * @property {(part: Partial<RulingCase>) => void} change
 * @property {(isThrown: boolean) => void} setThrown
 */

export class PhotoPanel {
  #page;
  /** @type {PhotoReport | null} */
  #report = null;
  /** @type {Layout | null} */
  #saidLayout = null; // Once the player has said where home is.
  /** @type {number[]} */
  #doubts = [];
  /** @type {number | null} */
  #chosen = null;
  #latest = 0;

  /** @param {RulingPage} page */
  constructor(page) {
    this.#page = page;
    for (const input of $("#photo-sources").querySelectorAll("input")) {
      input.addEventListener("change", () => {
        this.#read(input.files?.[0]);
        input.value = ""; // Or the same file could not be chosen again.
      });
    }
    /** @param {Event} event @param {DataTransfer | null} data */
    const take = (event, data) => {
      if (!data?.files.length) return;
      event.preventDefault();
      this.#read(data.files[0]);
    };
    document.addEventListener("paste", (event) => {
      // A program that copies a position gives its ID as text, and may give a picture of it too.
      if (!event.clipboardData?.getData("text")) take(event, event.clipboardData);
    });
    document.addEventListener("drop", (event) => take(event, event.dataTransfer));
    document.addEventListener("dragover", (event) => {
      if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
    });
  }

  get isOpen() {
    return this.#report !== null;
  }

  get isSettled() {
    return !this.wanted && !this.#doubts.length;
  }

  get #layout() {
    return this.#saidLayout ?? this.#page.now().layouts[0];
  }

  // How the diagram must lie to match the picture.
  get look() {
    const { near, home_right } = this.#layout;
    return { near, home_right, colours: this.#report?.view?.colours ?? null };
  }

  // What the player has still to say before there can be a ruling.
  get wanted() {
    if (!this.isOpen) return null;
    const hasPlayer = this.#page.now().player !== null;
    if (this.#saidLayout) return hasPlayer ? null : _("Say whose turn it is, and the ruling follows.");
    return hasPlayer
      ? _("Say where home is, and the ruling follows.")
      : _("Say whose turn it is and where home is, and the ruling follows.");
  }

  // What should be said above a ruling: the verdict on the dice, and the points that it takes on trust.
  notes() {
    if (!this.#report?.view || this.wanted) return [];
    const roller = this.#page.now().player === this.look.near ? "near" : "far";
    const { verdict, sentence } = this.#report.view.throws[roller];
    const count = this.#doubts.length;
    return [
      count > 0 &&
        el(
          "p",
          { class: "notice" },
          ngettext(
            "This holds only if the marked point is right.",
            "This holds only if the {count} marked points are right.",
            count,
          ),
        ),
      verdict &&
        el(
          "section",
          { class: `card answer ${verdict === "invalid" ? "illegal" : ""}`, id: "throw" },
          el("h2", { class: "minor" }, _("The throw in the picture")),
          el(
            "p",
            { class: "row" },
            this.#report.roll && dice(this.#report.roll),
            verdict === "valid" ? _("It is a valid throw.") : sentence,
          ),
        ),
      el("p", { class: "soft small" }, _("The score and the cube are not read from the picture. Set them above.")),
    ];
  }

  close() {
    this.#latest++;
    this.#report = null;
    this.#doubts = [];
    this.#say("");
  }

  // A tap on the diagram, which asks what is on that point.
  /** @param {number} point */
  choose(point) {
    this.#ask(SLOTS.find((slot) => this.#pointOf(slot) === point) ?? null, $("#board"));
  }

  // Called after the diagram is drawn, to mark it too.
  draw() {
    for (const part of ["#photo", "#photo-check"]) $(part).hidden = !this.isOpen;
    $("main").classList.toggle("with-photo", this.isOpen);
    if (!this.#report) return;
    for (const slot of SLOTS) {
      const target = $(`#board .target[data-point="${this.#pointOf(slot)}"]`, SVGElement);
      target.classList.add(...this.#marks(slot));
      if (this.#doubts.includes(slot)) target.ariaLabel += `, ${_("in doubt")}`;
    }
    show(
      $("#photo-marks", SVGElement),
      this.#saidLayout && svg("rect", { class: "home", ...outline(this.#saidLayout.slots[0], 6) }),
      SLOTS.map((slot) =>
        svg("rect", {
          class: this.#marks(slot).join(" "),
          "data-slot": slot,
          ...outline(slot),
          onclick: () => this.#ask(slot, $(".photo-frame")),
        }),
      ),
    );
    show($("#photo-questions"), this.#questions());
    const hint = el("p", { class: "soft small" }, _("If the diagram has a point wrong, tap that point."));
    show($("#photo-check"), this.#chosen === null ? hint : this.#choices(this.#chosen));
    const advice = [...this.#tally(), ...this.#report.advice];
    show(
      $("#photo-advice"),
      advice.map((text) => el("p", { class: "notice" }, text)),
    );
  }

  /** @param {File | undefined} file */
  async #read(file) {
    if (!file) return;
    if (file.type.startsWith("video/") || VIDEO_ENDING.test(file.name)) {
      const words = _("That is a video. To have its match read, drop it under <videos>Video</videos>.");
      return this.#say(rich(words, { videos: (text) => el("a", { href: "/videos" }, text) }), "notice");
    }
    const ticket = ++this.#latest;
    this.#say(_("Reading the picture…"), "soft");
    const asking = { query: "view", bytes: file, signal: AbortSignal.timeout?.(UPLOAD_LIMIT_MS) };
    const report = await call("POST /api/photo", asking).catch(reason);
    if (ticket !== this.#latest) return;
    if (typeof report === "string") return this.#say(report, "notice bad");
    this.#say("");
    const { view, light, dark, bar, roll, doubtful } = report;
    if (!view || !light || !dark || !bar) return;
    const image = $("#photo img", HTMLImageElement);
    URL.revokeObjectURL(image.src);
    image.src = jpegUrl(view.picture);
    [this.#report, this.#saidLayout, this.#doubts] = [report, null, doubtful ?? []];
    this.#chosen = this.#doubts[0] ?? null;
    const checkers = checkersOf(
      [
        [...light, bar.light],
        [...dark, bar.dark],
      ],
      this.#layout,
    );
    $(".photo-frame").after($("#photo-check"));
    this.#page.setThrown(!roll && view.throws.near.verdict !== null);
    this.#page.change({ checkers, player: null, dice: roll?.join("-") ?? "", play: "", doubled: false });
  }

  /** @param {Child} text @param {string} style */
  #say(text, style = "") {
    show(Object.assign($("#photo-status"), { className: style }), text);
  }

  /** @param {number} slot */
  #marks(slot) {
    return [...(this.#doubts.includes(slot) ? ["doubtful"] : []), ...(slot === this.#chosen ? ["chosen"] : [])];
  }

  /** @param {number} slot @param {number} side */
  #pointOf(slot, side = this.#page.now().player ?? 0) {
    return pointAt(slot, side, this.#layout);
  }

  #bySlot() {
    return this.#page.now().checkers.map((own, side) => SLOTS.map((slot) => own[this.#pointOf(slot, side)]));
  }

  // Asks what is on a point, right under the picture or diagram on which it was tapped.
  /** @param {number | null} slot @param {Element} tapped */
  #ask(slot, tapped) {
    tapped.after($("#photo-check"));
    this.#select(slot);
    $("#photo-check").scrollIntoView({ block: "nearest" });
  }

  /** @param {number | null} slot */
  #select(slot) {
    this.#chosen = slot;
    this.#page.change({});
  }

  #questions() {
    const { names, player, layouts } = this.#page.now();
    /** @param {string} id @param {string} legend @param {Child} buttons */
    const group = (id, legend, buttons) =>
      el("fieldset", { id }, el("legend", {}, legend), el("div", { class: "two-up" }, buttons));
    /** @param {boolean} is */
    const pressed = (is) => ({ "aria-pressed": String(is) });
    /** @param {Layout} layout */
    const setHome = (layout) => {
      const checkers = checkersOf(this.#bySlot(), layout);
      this.#saidLayout = layout;
      this.#page.change({ checkers });
    };
    /** @param {number} side */
    const named = (side) => [token(side, this.look.colours), names[side]];
    return [
      group(
        "photo-turn",
        _("Whose turn is it?"),
        PLAYERS.map((side) => button(named(side), () => this.#page.change({ player: side }), pressed(side === player))),
      ),
      group(
        "photo-home",
        _("Where is the lighter checkers' home board?"),
        homeChoices(layouts).map(({ layout, name }) =>
          button(name, () => setHome(layout), pressed(layout === this.#saidLayout)),
        ),
      ),
    ];
  }

  /** @param {number} slot */
  #whatIsOn(slot) {
    if (slot === BAR_SLOT) return _("What is on the bar?");
    if (this.wanted) return _("What is on the highlighted point?");
    return _("What is on the {number} point?", { number: this.#pointOf(slot) });
  }

  /** @param {number} slot */
  #choices(slot) {
    const { names } = this.#page.now();
    const held = this.#bySlot().map((counts) => counts[slot]);
    /** @param {string} label @param {number[]} counts @param {Attributes} attributes */
    const choice = (label, counts, attributes = {}) =>
      button(label, () => this.#settle(slot, counts), {
        "aria-pressed": String(counts.every((count, side) => count === held[side])),
        ...attributes,
      });
    /** @param {number} side */
    const row = (side) =>
      Array.from({ length: Math.min(CHECKERS, Math.max(6, held[side] + 1)) }, (_none, index) => {
        const counts = slot === BAR_SLOT ? [...held] : [0, 0]; // Only the bar holds both colours.
        counts[side] = index + 1;
        return choice(String(index + 1), counts, {
          "aria-label": _("{count} of {name}", { count: index + 1, name: names[side] }),
        });
      });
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
        this.#whatIsOn(slot),
        left > 0 && el("span", { class: "tag doubt" }, _("{count} to check", { count: left })),
      ),
      [0, 1].map((side) => el("div", { class: "row counts" }, token(side, this.look.colours), row(side))),
      el(
        "div",
        { class: "row spread" },
        choice(_("Nothing"), [0, 0]),
        left > 1 && button(_("All are right as drawn"), acceptAll, { class: "quiet" }),
      ),
    );
  }

  /** @param {number} slot @param {number[]} counts */
  #settle(slot, counts) {
    const bySlot = this.#bySlot();
    for (const side of PLAYERS) bySlot[side][slot] = counts[side];
    this.#doubts = this.#doubts.filter((doubt) => doubt !== slot);
    this.#chosen = this.#doubts.find((doubt) => doubt > slot) ?? this.#doubts[0] ?? null;
    this.#page.change({ checkers: checkersOf(bySlot, this.#layout) });
  }

  // Sentences about a side whose total is not fifteen. An overlooked or miscoloured checker shows only there.
  #tally() {
    const { checkers, names } = this.#page.now();
    return checkers.flatMap((own, side) => {
      const count = onBoard(own);
      const values = { name: names[side], count, off: CHECKERS - count };
      if (count > CHECKERS) return _("{name} has {count} on the board, which is too many.", values);
      return count < CHECKERS ? _("{name} has {count} on the board, so {off} must be borne off.", values) : [];
    });
  }
}
