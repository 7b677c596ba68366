// Disputes: any position, set up by hand, pasted as an ID or photographed, and the referee's answers about it.

import { drawBoard } from "../../components/board.js";
import { BAR, CHECKERS, PLAYERS } from "../../components/moves.js";
import { restsOn, token } from "../../components/pieces.js";
import { send, sendAction } from "../../lib/actions.js";
import { call, reason } from "../../lib/api.js";
import { $, button, el, fieldOf, inputOf, show } from "../../lib/dom.js";
import { toast } from "../../lib/toast.js";
import { _ } from "../../lib/words.js";
import { painted } from "./painting.js";
import { PhotoPanel } from "./photo.js";

const TYPING_PAUSE_MS = 250;
const TYPED = /** @type {const} */ (["player", "dice", "play", "length", "cube", "owner"]);
// The house rules that bear on a ruling, each after the name of its tick.
const RULES = /** @type {const} */ ([
  ["has_cube", "cube"],
  ["triple_win", "triple_win"],
  ["jacoby", "jacoby"],
  ["no_hit_and_run", "no_hit_and_run"],
  ["no_wasted_pips", "no_wasted_pips"],
]);

const form = $("#case", HTMLFormElement);
const playOn = document.querySelector("#play-on");
/** @param {string} name */
const field = (name) => fieldOf(form, name);
/** @param {string} name */
const tick = (name) => inputOf(form, name);
/** @type {import("../../api.js").Embedded["presets"]} */
const presets = JSON.parse(form.dataset.presets ?? "");
/** @type {RulingCase} */
let given = JSON.parse(form.dataset.case ?? "");
/** @type {string | undefined} */
let opening;
let brush = 0;
let latest = 0;
let timer = 0;
const photo = new PhotoPanel({
  now: () => ({ ...given, ...asked() }),
  change: (part) => fill({ ...asked(), ...part }),
  setThrown: (isThrown) => {
    tick("thrown").checked = isThrown;
  },
});

/** @param {Partial<RulingCase>} situation */
function fill(situation) {
  given = { ...given, ...situation };
  for (const name of TYPED) field(name).value = String(given[name] ?? "");
  [field("light_score").value, field("dark_score").value] = given.score.map(String);
  [tick("crawford").checked, tick("doubled").checked] = [given.crawford, given.doubled];
  for (const [name, rule] of RULES) tick(name).checked = given.rules[rule];
  changed();
}

// The case as the form now has it. An empty number is NaN, which is sent as null.
function asked() {
  /** @param {string} name */
  const number = (name) => inputOf(form, name).valueAsNumber;
  /** @param {string} name */
  const player = (name) => PLAYERS.find((each) => String(each) === field(name).value) ?? null;
  const ticked = RULES.map(([name, rule]) => /** @type {const} */ ([rule, tick(name).checked]));
  return {
    checkers: given.checkers,
    cube_limit: given.cube_limit,
    dice: field("dice").value,
    play: field("play").value,
    score: /** @type {Pair} */ ([number("light_score"), number("dark_score")]),
    crawford: tick("crawford").checked,
    doubled: tick("doubled").checked,
    thrown: tick("thrown").checked,
    rules: { ...given.rules, ...Object.fromEntries(ticked) },
    player: player("player"),
    length: number("length"),
    cube: number("cube"),
    owner: player("owner"),
  };
}

// The same, with Light on roll where nobody is yet.
const completeCase = () => ({ ...asked(), player: asked().player ?? 0 });

/** @param {number} point */
function paint(point) {
  if (photo.isOpen) return photo.choose(point);
  const after = painted(given.checkers, completeCase().player, point, brush);
  if (typeof after === "string") return refuse(after);
  given.checkers = after;
  changed();
}

/** @param {"all_on_board" | "occupied"} cause */
function refuse(cause) {
  const textContent =
    cause === "occupied"
      ? _("{name} is on that point. Choose Remove, and take those checkers off first.", {
          name: given.names[1 - brush],
        })
      : _("{name} has all {count} on the board. Choose Remove and take one off first, or Clear.", {
          name: given.names[brush],
          count: CHECKERS,
        });
  Object.assign($("#brush-refusal"), { textContent, hidden: false }).scrollIntoView({ block: "nearest" });
}

// Keeps the case with this entry of the browser's history, so that a reload brings it back. One that the page
// opened with is not kept, since the table may have moved on; nor is a photo's, until it is settled.
function keep() {
  const now = { ...asked(), look: photo.isOpen ? photo.look : given.look };
  opening ??= JSON.stringify(now);
  if (photo.isSettled && (history.state || JSON.stringify(now) !== opening)) history.replaceState(now, "");
}

/** @param {RuleValues} rules */
function presetOf(rules) {
  /** @param {string} name */
  const isSame = (name) => Object.entries(presets[name]).every(([rule, value]) => rules[rule] === value);
  return rules.book === "none" ? (Object.keys(presets).find(isSame) ?? "") : String(rules.book);
}

function changed() {
  const { player, cube, owner, rules, score, length } = completeCase();
  const { checkers, names } = given;
  field("preset").value = presetOf(rules);
  const look = photo.isOpen ? photo.look : given.look;
  drawBoard(
    $("#board"),
    { checkers, names, look, player, cube: rules.cube && cube > 0 ? { value: cube, owner } : null },
    paint,
  );
  photo.draw();
  $("#brush-refusal").hidden = true;
  $("#stakes").textContent = length
    ? _("{score} to {length}", { score: score.map((points) => points || 0).join("–"), length })
    : _("money");
  playOn?.toggleAttribute("disabled", Boolean(photo.wanted));
  const brushes = [...names.map((name, side) => [token(side, look.colours), _("Add {name}", { name })]), _("Remove")];
  /** @param {number} index */
  const pick = (index) => {
    brush = index;
    changed();
  };
  show(
    $("#brushes"),
    brushes.map((label, index) => button(label, () => pick(index), { "aria-pressed": String(index === brush) })),
  );
  latest++; // An answer that is on its way is about the case as it was.
  clearTimeout(timer);
  timer = setTimeout(ask, TYPING_PAUSE_MS);
}

/** @param {Answer<"POST /api/ruling">} ruling */
function answers({ play, plays, double, worth }) {
  /** @param {string} kind @param {Child[]} children */
  const card = (kind, ...children) => el("section", { class: `card answer ${kind}` }, children);
  /** @param {string} text */
  const tryPlay = (text) => {
    field("play").value = text;
    changed();
  };
  return [
    play &&
      card(
        play.legal ? "legal" : "illegal",
        el("h2", {}, play.legal ? `✓ ${_("Legal")}` : `✗ ${_("Illegal")}`),
        el("p", {}, play.sentence),
        restsOn(play.rests_on),
      ),
    plays &&
      card(
        "",
        el(
          "h2",
          { class: "minor" },
          plays.length ? _("Legal plays: {count}", { count: plays.length }) : _("Legal plays: none"),
        ),
        el(
          "div",
          { class: "plays" },
          plays.map((text) => button(text, () => tryPlay(text))),
        ),
      ),
    card(
      "",
      el("h2", { class: "minor" }, _("May I double now?")),
      el("p", {}, el("b", {}, double.allowed ? _("Yes.") : _("No.")), " ", double.sentence),
      !double.allowed && restsOn(double.rests_on),
    ),
    card("", el("h2", { class: "minor" }, _("What is this game worth?")), el("p", {}, worth)),
  ];
}

async function ask() {
  const ticket = ++latest;
  keep();
  if (photo.wanted) {
    show($("#ids"));
    return show($("#answers"), el("p", { class: "notice" }, photo.wanted));
  }
  const ruling = await call("POST /api/ruling", { body: completeCase() }).catch(reason);
  if (ticket !== latest) return;
  const isRefused = typeof ruling === "string";
  const said = isRefused ? el("p", { class: "notice" }, ruling) : answers(ruling);
  show($("#answers"), photo.notes(), said);
  show($("#ids"), !isRefused && ruling.ids.map((id) => el("p", {}, el("code", {}, id))));
}

// Loads an ID as a whole case: nothing of the one before it is kept, unless it is given as `kept`.
/** @param {string} text @param {Partial<RulingCase>} kept */
async function load(text, kept = {}) {
  const situation = await send("POST /api/position", { body: { text } });
  if (!situation) return;
  photo.close();
  tick("thrown").checked = false;
  fill({ ...situation, ...kept });
}

form.addEventListener("input", ({ target }) => {
  if (target !== field("preset")) return changed();
  given.rules = presets[field("preset").value];
  for (const [name, rule] of RULES) tick(name).checked = given.rules[rule];
  changed();
});
form.addEventListener("submit", (event) => event.preventDefault());
$("#load").addEventListener("submit", (event) => {
  event.preventDefault();
  load($("#load input", HTMLInputElement).value);
});
$("#reset").addEventListener("click", () => load("start", { rules: asked().rules }));
$("#clear").addEventListener("click", () => {
  given.checkers = [0, 1].map(() => [CHECKERS, ...Array(BAR).fill(0)]);
  photo.close();
  tick("thrown").checked = false;
  fill(completeCase());
});
// The action carries the match's revision as of this tap, and the question that follows names the match.
playOn?.addEventListener("click", async () => {
  const { match } = await call("GET /api/table");
  const { thrown: _thrown, ...position } = completeCase();
  if (match?.id !== Number(playOn.getAttribute("data-match")))
    toast(_("Another match is at the table now. Reload this page."));
  else if (await sendAction(match, { ...position, action: "position" })) location.assign("/");
});

tick("thrown").checked = Boolean(history.state?.thrown);
fill(history.state ?? given);
keep();
addEventListener("beforeunload", keep);
