// The page's error message. It stays until it is dismissed, or a later request succeeds.

import { reason } from "./api.js";
import { $, button, show } from "./dom.js";
import { _ } from "./words.js";

// Moves the message to the open dialog, or else to the page's place for it, so that it covers nothing.
function place() {
  const dialog = [...document.querySelectorAll("dialog[open]")].at(-1);
  (dialog ?? document.querySelector("[data-messages]") ?? document.body).append($("#toast"));
}

export const clearToast = () => $("#toast").replaceChildren();

/** @param {string} text */
export function toast(text) {
  const message = $("#toast");
  document.addEventListener("close", place, { capture: true }); // Adding the same listener again does nothing.
  message.addEventListener("click", clearToast);
  place();
  show(message, text, button([], clearToast, { "aria-label": _("Dismiss this message") }));
  message.scrollIntoView({ block: "nearest" });
}

/** @param {unknown} error */
export const showError = (error) => toast(reason(error));
