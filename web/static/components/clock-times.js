// A player's time, counting down by itself, as the table, the scoreboard and the director's page show it.

import { runTo, timeText, wholeSeconds } from "../lib/clock-reading.js";
import { el } from "../lib/dom.js";

/** @typedef {import("../api.js").ClockJson} Reading */

const TICK_MS = 100;

/** @type {WeakMap<Reading, number>} */
const heardAt = new WeakMap();

// A node with the player's reserve, and the delay while it runs. It counts for as long as it is on the page.
/** @param {Reading} reading @param {number} player */
export function clockTime(reading, player) {
  const heard = heardAt.get(reading) ?? performance.now();
  heardAt.set(reading, heard);
  const [delay, left] = [el("span", { class: "delay" }), el("span", { class: "left" })];
  const node = el("div", { class: reading.running === player ? "time running" : "time", role: "timer" }, left, delay);
  const draw = () => {
    const now = runTo(reading, reading.now_ms + performance.now() - heard);
    left.textContent = timeText(now.left_s[player]);
    delay.textContent = now.running === player && now.delay_left_s ? `+${wholeSeconds(now.delay_left_s)}` : "";
    node.classList.toggle("out", now.left_s[player] === 0);
  };
  draw();
  if (reading.running === player) {
    const ticking = setInterval(() => (node.isConnected ? draw() : clearInterval(ticking)), TICK_MS);
  }
  return node;
}
