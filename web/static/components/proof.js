// Marked pictures of a call or a turn, and the turn played back.

import { pause, reason, request, toast } from "../lib/api.js";
import { button, el, show } from "../lib/dom.js";

const FRAME_MS = 280;

const load = async (url) => (await request(url)).json();

// The time of day, or else the time into the footage.
function when({ t, at }) {
  if (at) return new Date(1000 * at).toLocaleTimeString();
  return t === null ? "" : `${Math.floor(t / 60)}:${(t % 60).toFixed(1).padStart(4, "0")}`;
}

// A picture's address lasts as long as the element that shows it.
const addresses = new FinalizationRegistry((url) => URL.revokeObjectURL(url));

function image({ jpeg }, description) {
  const bytes = Uint8Array.from(atob(jpeg), (character) => character.charCodeAt(0));
  const src = URL.createObjectURL(new Blob([bytes], { type: "image/jpeg" }));
  const node = el("img", { src, alt: description });
  addresses.register(node, src);
  return node;
}

function enlarge(pictures) {
  const dialog = el(
    "dialog",
    { class: "enlarged", "aria-label": "The pictures", onclick: () => dialog.close(), onclose: () => dialog.remove() },
    shots(pictures, false),
    button("Close", () => {}),
  );
  document.body.append(dialog);
  dialog.showModal();
}

function shots(pictures, mayEnlarge = true) {
  const figure = (shot) => {
    const picture = image(shot, shot.caption);
    const caption = el("figcaption", {}, el("b", {}, shot.caption), " ", when(shot));
    const node = el("figure", {}, mayEnlarge ? button(picture, () => enlarge(pictures)) : picture, caption);
    // Side by side they get the same height, whatever their shapes.
    picture.addEventListener("load", () => node.style.setProperty("--shape", picture.naturalWidth / picture.naturalHeight));
    return node;
  };
  return el("div", { class: "shots" }, pictures.map(figure));
}

function playback({ pictures, moments }, onClose) {
  const frames = pictures.map((shot) => image(shot, "The turn, played back"));
  const [screen, caption] = [el("div", { class: "screen" }), el("p")];
  const slider = el("input", { type: "range", min: 0, max: frames.length - 1, value: 0, "aria-label": "Picture" });
  let run = null;
  const goTo = (index) => {
    const { t } = pictures[index];
    const since = t - (moments[0]?.t ?? pictures[0].t);
    const isNew = (moment) => moment.t <= t + 0.05 && (index === 0 || moment.t > pictures[index - 1].t + 0.05);
    const offset = `${since < -0.05 ? "−" : "+"}${Math.abs(since).toFixed(1)} s`;
    slider.value = index;
    show(screen, frames[index]);
    show(caption, el("b", {}, when(pictures[index])), " ", [offset, moments.findLast(isNew)?.what].filter(Boolean).join(" · "));
  };
  const stop = () => ([run, toggle.textContent] = [null, "Play"]);
  const play = async () => {
    const mine = (run = {});
    toggle.textContent = "Pause";
    for (let index = slider.valueAsNumber % (frames.length - 1); index < frames.length && run === mine; index++) {
      goTo(index);
      await pause(FRAME_MS);
    }
    if (run === mine) stop();
  };
  const toggle = button("Play", () => (run ? stop() : play()));
  slider.addEventListener("input", () => stop() && goTo(slider.valueAsNumber));
  play();
  const close = button("Marked pictures", () => stop() && onClose(), { class: "quiet" });
  return el("div", { class: "playback" }, screen, slider, caption, el("div", { class: "row spread" }, toggle, close));
}

// The call that is now being made. The element stays empty if there is no picture of it.
export function callPictures(matchId) {
  const node = el("div", { class: "proof" });
  load(`/api/matches/${matchId}/call/pictures`).then(
    ({ pictures }) => pictures.length && show(node, shots(pictures)),
    () => {}, // The call stands without them, and the page says when it is offline.
  );
  return node;
}

// `address` gives the URL of one of the entry's parts, for the director, whose routes are others.
export function entryPictures(matchId, key, address = null) {
  const players = (part) => `${part.includes(".") ? "" : "/api"}/matches/${matchId}/entries/${key}/${part}`;
  const [node, url] = [el("div", { class: "proof" }), address ?? players];
  const explain = (error) => toast(reason(error));
  const draw = (found) => {
    const playBack = () => load(url("film")).then((film) => film.pictures.length > 1 && show(node, playback(film, () => draw(found))), explain);
    const tools = [
      found.has_film && button("Play it back", playBack),
      found.has_page && el("a", { class: "button", href: url("ruling.html"), download: true }, "Save as a page"),
    ].filter(Boolean);
    show(node, found.pictures.length > 0 && shots(found.pictures), tools.length > 0 && el("div", { class: "row" }, tools));
  };
  load(url("pictures")).then(draw, () => {});
  return node;
}
