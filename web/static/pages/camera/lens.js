// Which of a phone's cameras films. Asked only for the back one, Android may give an ultra-wide or a telephoto.

import { $, el, show } from "../../lib/dom.js";
import { _ } from "../../lib/words.js";

const KEY = "tableside.lens";
const PICTURE = { width: { ideal: 1920 }, height: { ideal: 1080 }, frameRate: { ideal: 15 } };

// Opens the lens that was chosen. With none, or one that is gone, it opens a back camera.
export async function openLens() {
  const chosen = localStorage.getItem(KEY);
  if (chosen) {
    try {
      return await navigator.mediaDevices.getUserMedia({ video: { ...PICTURE, deviceId: { exact: chosen } } });
    } catch (error) {
      // In some browsers an OverconstrainedError is no Error, so only its name is looked at.
      if (!["OverconstrainedError", "NotFoundError"].includes(Object(error).name)) throw error;
      localStorage.removeItem(KEY);
    }
  }
  return navigator.mediaDevices.getUserMedia({ video: { ...PICTURE, facingMode: "environment" } });
}

// Shows the chooser where there are several lenses. A browser names them only once the camera is allowed.
/** @param {MediaStreamTrack | undefined} track */
export async function listLenses(track) {
  const devices = await navigator.mediaDevices.enumerateDevices();
  const lenses = devices.filter(({ kind, deviceId }) => kind === "videoinput" && deviceId);
  show(
    $("#lens"),
    lenses.map(({ deviceId, label }, index) =>
      el("option", { value: deviceId }, label || _("Camera {number}", { number: index + 1 })),
    ),
  );
  $("#lens", HTMLSelectElement).value = localStorage.getItem(KEY) ?? track?.getSettings().deviceId ?? "";
  $("#lens-choice").hidden = lenses.length < 2;
}

/** @param {() => void} changed */
export function onLensChosen(changed) {
  $("#lens").addEventListener("change", () => {
    localStorage.setItem(KEY, $("#lens", HTMLSelectElement).value);
    changed();
  });
}
