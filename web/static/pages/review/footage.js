// In Review: the open turn in the footage. Where the browser cannot play that, a slider runs through stills.

import { request } from "../../lib/api.js";
import { $, el, show } from "../../lib/dom.js";
import { clock } from "../../components/video-text.js";

const LEAD_S = 2; // From before the throw.
const LONGEST_TURN_S = 120;
const [box, player, still, slider] = ["", "video", "img", "input"].map((part) => $(`#footage ${part}`));
let [parts, entries, key] = [[], [], null];
let part = null;

// A turn that was put in by hand has no time of its own, and lies between its neighbours'.
function span() {
  const at = entries.findIndex((entry) => entry.key === key);
  const from = entries.findLast((entry, index) => index <= at && entry.t !== null)?.t ?? 0;
  const to = entries.find((entry, index) => index > at && entry.t > from)?.t ?? Infinity;
  return [from, Math.min(to, from + LONGEST_TURN_S)];
}

function showStill() {
  $("#stills span").textContent = clock(part.start + slider.valueAsNumber);
  const address = `${part.url}/${Math.round(1000 * slider.valueAsNumber)}.jpg`;
  if (still.complete && still.getAttribute("src") !== address) still.src = address;
}

function seek() {
  if (!box.open || !parts.length) return;
  const [from, to] = span();
  part = parts.findLast((each) => each.start <= from) ?? parts[0];
  const start = Math.max(from - part.start - LEAD_S, 0);
  if (player.hidden) {
    const end = Math.min(to - part.start, (part.seconds || Infinity) - 0.2);
    Object.assign(slider, { min: start, max: end, value: from - part.start });
    return showStill();
  }
  if (player.getAttribute("src") !== part.url) Object.assign(player, { preload: "auto", src: part.url });
  player.currentTime = start;
}

function useStills() {
  player.pause();
  [player.hidden, $("#stills").hidden] = [true, false];
  seek();
}

player.addEventListener("error", useStills);
player.addEventListener("loadeddata", () => player.videoWidth || useStills()); // Only its sound is understood.
slider.addEventListener("input", showStill);
for (const name of ["load", "error"]) still.addEventListener(name, showStill);
box.addEventListener("toggle", () => (box.open ? seek() : player.pause()));
document.addEventListener("match", ({ detail }) => (entries = detail.games.flatMap((game) => game.entries)));
document.addEventListener("turn", ({ detail }) => {
  key = detail;
  seek();
});

const footage = await (await request(`/api/matches/${$(".review").dataset.match}/footage`)).json();
parts = footage.parts;
box.hidden = !parts.length;
show($("#footage-problems"), footage.problems.map((text) => el("p", { class: "notice small" }, text)));
