// Keeps the second half of a double click from a control that the first half brought under the pointer.

const DOUBLE_TAP_MS = 350;
const SAME_SPOT_PX = 24;

/** @typedef {{label: string, x: number, y: number, ms: number}} Press */

// A mouse counts its own clicks. A finger's are judged by their time and place.
/** @param {Press | null} last @param {Press} press @param {number} clicks @param {boolean} isFinger */
export function isStray(last, press, clicks, isFinger) {
  if (!last || last.label === press.label) return false;
  const isNear = Math.hypot(press.x - last.x, press.y - last.y) < SAME_SPOT_PX;
  return isNear && (clicks > 1 || (isFinger && press.ms - last.ms < DOUBLE_TAP_MS));
}

export function ignoreStrayClicks() {
  /** @type {Press | null} */
  let last = null;
  let isFinger = false;
  document.addEventListener("pointerdown", (event) => (isFinger = event.pointerType === "touch"), true);
  document.addEventListener(
    "click",
    (event) => {
      const control = event.target instanceof Element && event.target.closest("button, a");
      if (!control || !event.detail) return; // No count: it came from a key.
      // `data-step` tells apart what a control does under one name.
      const label =
        control.getAttribute("data-step") ?? control.getAttribute("aria-label") ?? control.textContent ?? "";
      const press = { label, x: event.clientX, y: event.clientY, ms: event.timeStamp };
      if (isStray(last, press, event.detail, isFinger)) {
        event.preventDefault();
        event.stopPropagation();
      } else last = press;
    },
    true,
  );
}
