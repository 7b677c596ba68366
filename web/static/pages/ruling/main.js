// Disputes: any position, set up by hand, pasted as an ID or photographed, and the referee's answers about it.

import { reason, request, send, toast } from "../../lib/api.js";
import { BAR, OFF, drawBoard } from "../../components/board.js";
import { $, button, el, show } from "../../lib/dom.js";
import { Photo } from "./photo.js";
import { token } from "../../components/pieces.js";
import { tap } from "../../lib/actions.js";

const CHECKERS = 15;
const TYPING_PAUSE_MS = 250;
const REMOVE = 2;
// The house rules that bear on a ruling, by the name of the tick for each.
const RULES = { has_cube: "cube", triple_win: "triple_win", jacoby: "jacoby" };

const form = $("#case");
const field = (name) => form.elements.namedItem(name);
let given = JSON.parse(form.dataset.case);
let brush = 0;
let latest = 0;
let timer;
const photo = new Photo({
  now: () => ({ ...asked(), names: given.names }),
  change: (part) => fill({ ...asked(), ...part }),
});

function fill(situation) {
  given = { ...given, ...situation };
  for (const name of ["player", "dice", "play", "length", "cube", "owner"])
    field(name).value = given[name] ?? "";
  [field("light_score").value, field("dark_score").value] = given.score;
  for (const name of ["crawford", "doubled"]) field(name).checked = given[name];
  for (const [name, rule] of Object.entries(RULES)) field(name).checked = given.rules[rule];
  changed();
}

function asked() {
  const number = (name) => (field(name).value === "" ? null : Number(field(name).value));
  const ticked = Object.entries(RULES).map(([name, rule]) => [rule, field(name).checked]);
  return {
    checkers: given.checkers,
    cube_limit: given.cube_limit,
    dice: field("dice").value,
    play: field("play").value,
    score: [number("light_score"), number("dark_score")],
    crawford: field("crawford").checked,
    doubled: field("doubled").checked,
    rules: { ...given.rules, ...Object.fromEntries(ticked) },
    ...Object.fromEntries(["player", "length", "cube", "owner"].map((name) => [name, number(name)])),
  };
}

// Checkers come from and go to each side's borne-off pile, so there are always fifteen.
function paint(point) {
  if (photo.isOpen) return photo.choose(point);
  if (point === OFF) return;
  const onRoll = asked().player;
  const own = (side) => (side === onRoll || point === BAR ? point : BAR - point);
  const move = (side, count) => {
    given.checkers[side][own(side)] += count;
    given.checkers[side][OFF] -= count;
  };
  const there = [onRoll, 1 - onRoll].find((side) => given.checkers[side][own(side)]);
  if (brush !== REMOVE && (point === BAR || there !== 1 - brush)) {
    if (given.checkers[brush][OFF]) move(brush, 1);
  } else if (there !== undefined) {
    move(there, -1);
  }
  changed();
}

function changed() {
  const { player, cube, owner, rules, score, length } = asked();
  const { checkers, names } = given;
  const look = photo.isOpen ? photo.look : given.look;
  drawBoard(
    $("#board"),
    { checkers, names, look, player: player ?? 0, cube: rules.cube && { value: cube, owner } },
    paint,
  );
  photo.draw();
  $("#stakes").textContent = length ? `${score.map(Number).join("–")} to ${length}` : "money";
  if ($("#play-on")) $("#play-on").disabled = Boolean(photo.wanted);
  const brushes = [...names.map((name, side) => [token(side, look.colours), `Add ${name}`]), "Remove"];
  const pick = (index) => {
    brush = index;
    changed();
  };
  show(
    $("#brushes"),
    brushes.map((label, index) =>
      button(label, () => pick(index), { "aria-pressed": String(index === brush) }),
    ),
  );
  latest++; // An answer that is on its way is about the case as it was.
  clearTimeout(timer);
  timer = setTimeout(ask, TYPING_PAUSE_MS);
}

function answers({ play, plays, double, worth }) {
  const card = (kind, ...children) => el("section", { class: `card answer ${kind}` }, children);
  const tryPlay = (text) => {
    field("play").value = text;
    changed();
  };
  return [
    play &&
      card(
        play.legal ? "legal" : "illegal",
        el("h2", {}, play.legal ? "✓ Legal" : "✗ Illegal"),
        el("p", {}, play.sentence),
      ),
    plays &&
      card(
        "",
        el("h3", {}, `Legal plays: ${plays.length || "none"}`),
        el(
          "div",
          { class: "plays" },
          plays.map((text) => button(text, () => tryPlay(text))),
        ),
      ),
    card(
      "",
      el("h3", {}, "May I double now?"),
      el("p", {}, el("b", {}, double.allowed ? "Yes. " : "No. "), double.sentence),
    ),
    card("", el("h3", {}, "What is this game worth?"), el("p", {}, worth)),
  ];
}

async function ask() {
  const ticket = ++latest;
  if (photo.wanted) {
    show($("#ids"));
    return show($("#answers"), el("p", { class: "notice" }, photo.wanted));
  }
  const options = {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(asked()),
  };
  const ruling = await request("/api/ruling", options)
    .then((response) => response.json())
    .catch((error) => ({ error: reason(error) }));
  if (ticket !== latest) return;
  const said = ruling.error ? el("p", { class: "notice" }, ruling.error) : answers(ruling);
  show($("#answers"), photo.notes(), said);
  show(
    $("#ids"),
    ruling.ids?.map((id) => el("p", {}, el("code", {}, id))),
  );
}

// An ID is a whole case: nothing of the one before it is kept, unless it is given as `kept`.
async function load(text, kept = {}) {
  const situation = await send("/api/position", { text });
  if (!situation) return;
  photo.close();
  fill({ ...situation, ...kept });
}

form.addEventListener("input", changed);
form.addEventListener("submit", (event) => event.preventDefault());
$("#load").addEventListener("submit", (event) => {
  event.preventDefault();
  load(event.target.elements.text.value);
});
$("#reset").addEventListener("click", () => load("start", { rules: asked().rules }));
$("#clear").addEventListener("click", () => {
  given.checkers = [0, 1].map(() => [CHECKERS, ...Array(BAR).fill(0)]);
  photo.close();
  fill({ ...asked(), player: asked().player ?? 0 });
});
// The question that follows names the match, and the tap is tied to the match as it stood when asked.
$("#play-on")?.addEventListener("click", async ({ target }) => {
  const { match } = await (await request("/api/table")).json();
  if (match?.id !== Number(target.dataset.match))
    toast("Another match is at the table now. Reload this page.");
  else if (await tap(match, { ...asked(), action: "position" })) location.assign("/");
});

fill(given);
