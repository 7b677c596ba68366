// The language switch, which is on every page.

import { $, dialogOf } from "../lib/dom.js";

const YEAR_S = 365 * 24 * 3600;

// With no language, the device follows its browser again.
/** @param {string} language */
function choose(language) {
  // biome-ignore lint/suspicious/noDocumentCookie: Safari has no cookieStore before 18.4.
  document.cookie = `tableside-language=${language}; path=/; max-age=${language ? YEAR_S : 0}; samesite=lax`;
  const address = new URL(location.href);
  if (address.searchParams.has("language")) {
    address.searchParams.delete("language"); // It would overrule the choice.
    history.replaceState(history.state, "", address);
  }
  location.reload();
}

$("#language").addEventListener("click", () => dialogOf("#languages").showModal());
for (const choice of $("#languages").querySelectorAll("button[value]")) {
  choice.addEventListener("click", () => choose(choice.getAttribute("value") ?? ""));
}
