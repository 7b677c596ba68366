// Dice and checkers, drawn the same way on the board and beside a name.

import { el, svg } from "../lib/dom.js";
import { _ } from "../lib/words.js";

/** @type {Record<number, number[]>} */
const PIPS = { 1: [4], 2: [2, 6], 3: [2, 4, 6], 4: [0, 2, 6, 8], 5: [0, 2, 4, 6, 8], 6: [0, 2, 3, 5, 6, 8] };

/** @type {Colours} */
export const PLAIN_COLOURS = {
  felt: [38, 84, 72],
  points: [
    [222, 205, 168],
    [166, 76, 56],
  ],
  checkers: [
    [246, 240, 226],
    [44, 38, 36],
  ],
};

/** @param {number[]} colour */
export const rgb = (colour) => `rgb(${colour.join(" ")})`;
/** @param {number[]} colour */
const brightness = ([red, green, blue]) => 0.299 * red + 0.587 * green + 0.114 * blue;
/** @param {number[]} colour */
export const inkOn = (colour) => (brightness(colour) > 140 ? "#241f1a" : "#fffaf0");

// A face 40 units square, centred on the origin. An unread die shows a question mark.
/** @param {number | null} value @param {Attributes} [attributes] */
export function dieFace(value, attributes = {}) {
  /** @param {number} cell */
  const pip = (cell) => svg("circle", { cx: (cell % 3) * 10.5 - 10.5, cy: Math.floor(cell / 3) * 10.5 - 10.5, r: 3.8 });
  return svg(
    "g",
    { class: "die-face", ...attributes },
    svg("rect", { x: -19, y: -19, width: 38, height: 38, rx: 8 }),
    PIPS[value ?? 0]?.map(pip) ?? svg("text", { y: 9 }, "?"),
  );
}

/** @param {number | null} value */
export const die = (value) =>
  svg("svg", { class: "die", viewBox: "-20 -20 40 40", "aria-hidden": "true" }, dieFace(value));

/** @param {(number | null)[]} values */
export const dice = (values) =>
  el(
    "span",
    { class: "dice", role: "img", "aria-label": values.map((value) => value ?? "?").join("-") },
    values.map(die),
  );

// One checker. The first player's carry a ring and the second's a dot, so colour is never the only sign.
/** @param {number} player @param {Colours} colours @param {number} x @param {number} y @param {number | null} count */
export function checker(player, colours, x = 0, y = 0, count = null) {
  const colour = colours.checkers[player];
  const ink = inkOn(colour);
  const mark = player === 0 ? { r: 13, fill: "none", stroke: ink, "stroke-width": 1.5 } : { r: 4.5, fill: ink };
  return svg(
    "g",
    { class: "checker", transform: `translate(${x} ${y})` },
    svg("circle", { r: 22, fill: rgb(colour), stroke: ink, "stroke-opacity": 0.55, "stroke-width": 1.5 }),
    count ? svg("text", { y: 8, fill: ink }, count) : svg("circle", { ...mark, opacity: 0.4 }),
  );
}

/** @param {number} player @param {Colours | null | undefined} colours */
export const token = (player, colours) =>
  svg(
    "svg",
    { class: "token", viewBox: "-24 -24 48 48", "aria-hidden": "true" },
    checker(player, colours ?? PLAIN_COLOURS),
  );

/** @param {number} value */
export const cube = (value) =>
  el("span", { class: "cube", role: "img", "aria-label": _("Cube at {value}", { value }) }, value);

// Text with each roll wrapped, so that no line breaks inside "5-5".
/** @param {string} text */
export const withWholeRolls = (text) =>
  text.split(/(\b[1-6]-[1-6]\b)/).map((part, index) => (index % 2 ? el("span", { class: "whole" }, part) : part));

/** @param {Score} match */
export const lastPlay = ({ last_play: last, names, colours }) =>
  last && [
    token(last.player, colours),
    el("span", { class: "soft" }, names[last.player]),
    last.dice && el("b", { class: "whole" }, last.dice.join("-")),
    el("span", {}, last.text),
  ];

// The rule that a call rests on.
/** @param {string | null} rule */
export const restsOn = (rule) => rule && el("p", { class: "rests-on small" }, rule);
