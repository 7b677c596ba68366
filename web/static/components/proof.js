// Marked pictures of a call or a turn, and the turn played back.

import { call, jpegUrl, pause } from "../lib/api.js";
import { button, el, show } from "../lib/dom.js";
import { showError } from "../lib/toast.js";
import { _, decimal, language, pgettext } from "../lib/words.js";

const FRAME_MS = 280;

// The time of day, or else the time into the footage.
/** @param {Shot} shot */
function when({ t, at }) {
  if (at) return new Date(1000 * at).toLocaleTimeString(language);
  return t === null ? "" : `${Math.floor(t / 60)}:${decimal(t % 60, 1).padStart(4, "0")}`;
}

// Frees a picture's object URL once the element that shows it is gone.
/** @type {FinalizationRegistry<string>} */
const addresses = new FinalizationRegistry((url) => URL.revokeObjectURL(url));

/** @param {Shot} shot @param {string} description */
function image({ jpeg }, description) {
  const src = jpegUrl(jpeg);
  const node = el("img", { src, alt: description });
  addresses.register(node, src);
  return node;
}

/** @param {Shot[]} pictures */
function enlarge(pictures) {
  /** @type {HTMLDialogElement} */
  const dialog = el(
    "dialog",
    {
      class: "enlarged",
      "aria-label": _("The pictures"),
      onclick: () => dialog.close(),
      onclose: () => dialog.remove(),
    },
    shots(pictures, false),
    button(_("Close"), () => {}),
  );
  document.body.append(dialog);
  dialog.showModal();
}

/** @param {Shot[]} pictures @param {boolean} mayEnlarge @returns {HTMLElement} */
function shots(pictures, mayEnlarge = true) {
  /** @param {Shot} shot */
  const figure = (shot) => {
    const picture = image(shot, shot.caption);
    const caption = el("figcaption", {}, el("b", {}, shot.caption), " ", when(shot));
    const node = el("figure", {}, mayEnlarge ? button(picture, () => enlarge(pictures)) : picture, caption);
    // Side by side they get the same height, whatever their shapes.
    picture.addEventListener("load", () =>
      node.style.setProperty("--shape", String(picture.naturalWidth / picture.naturalHeight)),
    );
    return node;
  };
  return el("div", { class: "shots" }, pictures.map(figure));
}

/** @param {import("../api.js").FilmJson} film @param {() => void} onClose */
function playback({ pictures, moments }, onClose) {
  const frames = pictures.map((shot) => image(shot, _("The turn, played back")));
  const [screen, caption] = [el("div", { class: "screen" }), el("p")];
  const slider = el("input", { type: "range", min: 0, max: frames.length - 1, value: 0, "aria-label": _("Picture") });
  /** @type {object | null} */
  let run = null;
  /** @param {number} index */
  const goTo = (index) => {
    const [t, previous] = [pictures[index].t ?? 0, pictures[index - 1]?.t ?? -Infinity];
    const since = t - (moments[0]?.t ?? pictures[0].t ?? 0);
    const moment = moments.findLast((each) => each.t !== null && each.t <= t + 0.05 && each.t > previous + 0.05);
    const offset = _("{seconds} s", { seconds: (since < -0.05 ? "−" : "+") + decimal(Math.abs(since), 1) });
    slider.valueAsNumber = index;
    show(screen, frames[index]);
    show(caption, el("b", {}, when(pictures[index])), " ", [offset, moment?.what].filter(Boolean).join(" · "));
  };
  const stop = () => {
    run = null;
    toggle.textContent = pgettext("a film", "Play");
  };
  const play = async () => {
    const mine = {};
    run = mine;
    toggle.textContent = _("Pause");
    for (let index = slider.valueAsNumber % (frames.length - 1); index < frames.length && run === mine; index++) {
      goTo(index);
      await pause(FRAME_MS);
    }
    if (run === mine) stop();
  };
  const toggle = button(pgettext("a film", "Play"), () => (run ? stop() : play()));
  slider.addEventListener("input", () => {
    stop();
    goTo(slider.valueAsNumber);
  });
  play();
  const leave = () => {
    stop();
    onClose();
  };
  const close = button(_("Marked pictures"), leave, { class: "quiet" });
  return el("div", { class: "playback" }, screen, slider, caption, el("div", { class: "row spread" }, toggle, close));
}

const ROUTES = /** @type {const} */ ({
  matches: "GET /api/matches/<match_id>/entries/<key>",
  director: "GET /api/director/<match_id>/entries/<key>",
});

// Draws an entry's pictures, with the ways to play it back and to save it.
/**
 * @param {HTMLElement} node
 * @param {import("../api.js").EntryPicturesJson} found
 * @param {{matchId: number, key: string, under: keyof typeof ROUTES, search: string}} source
 */
function drawProof(node, found, source) {
  const { matchId, key, under, search } = source;
  const playBack = () =>
    call(`${ROUTES[under]}/film`, { path: { match_id: matchId, key }, query: search }).then(
      (film) =>
        film.pictures.length > 1 &&
        show(
          node,
          playback(film, () => drawProof(node, found, source)),
        ),
      showError,
    );
  const page = `/${under}/${matchId}/entries/${key}/ruling.html${search}`;
  const tools = [
    found.has_film && button(_("Play it back"), playBack),
    found.has_page && el("a", { class: "button", href: page, download: true }, _("Save as a page")),
  ].filter(Boolean);
  show(
    node,
    found.pictures.length > 0 && shots(found.pictures),
    tools.length > 0 && el("div", { class: "row" }, tools),
  );
}

// The proof of the call that is now being made. The element stays empty if there are no pictures.
/** @param {number} matchId */
export function callPictures(matchId) {
  const node = el("div", { class: "proof", "aria-live": "off" }); // Or they would be read out after the call.
  call("GET /api/matches/<match_id>/call/pictures", { path: { match_id: matchId } }).then(
    (found) =>
      found.pictures.length &&
      drawProof(node, found, { matchId, key: found.entry ?? "", under: "matches", search: "" }),
    () => {}, // The call stands without them, and the page says when it is offline.
  );
  return node;
}

// The pictures of an entry. The director has routes of their own, and a key in `search`.
/** @param {number} matchId @param {string} key @param {keyof typeof ROUTES} under @param {string} search */
export function entryPictures(matchId, key, under = "matches", search = "") {
  const node = el("div", { class: "proof" });
  call(`${ROUTES[under]}/pictures`, { path: { match_id: matchId, key }, query: search }).then(
    (found) => drawProof(node, found, { matchId, key, under, search }),
    () => {},
  );
  return node;
}
