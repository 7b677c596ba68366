// For pages that stay open: waiting for news with one open request, and keeping the screen on.

import { call, pause, Refusal, WAIT_LIMIT_MS } from "./api.js";
import { $ } from "./dom.js";
import { _ } from "./words.js";

const RETRY_MS = 1000;

// Calls `onNews` with each new version of a view for as long as the page is open, and reconnects by itself.
/** @template {FollowedRoute} R @param {R} route @param {(view: Answer<R>) => void} onNews @param {string} search */
export async function follow(route, onNews, search = "") {
  const offline = $("#offline");
  let version = "";
  let asking = new AbortController();
  // A request left open while the device slept is dead, so a page that comes back asks afresh.
  document.addEventListener("visibilitychange", () => asking.abort());
  for (;;) {
    // A browser has six connections to us for all its tabs, so a hidden one does not hold any open.
    const query = new URLSearchParams(search);
    if (version && offline.hidden && !document.hidden) query.set("after", version);
    asking = new AbortController();
    const timer = setTimeout(() => asking.abort(new Error("no answer")), WAIT_LIMIT_MS);
    const view = await call(route, { query, signal: asking.signal }).catch((error) => {
      offline.hidden &&= error.name === "AbortError";
      const why = error instanceof Refusal ? error.message : _("Reconnecting to Tableside…");
      offline.textContent = (offline.dataset.prefix ?? "") + why;
      return null;
    });
    clearTimeout(timer);
    if (view) offline.hidden = true;
    if (view && view.version !== version) {
      version = view.version;
      onNews(view);
    } else if (!asking.signal.aborted) {
      await pause(RETRY_MS); // A busy server answers at once instead of waiting.
    }
  }
}

// Keeps the screen on. The lock ends whenever the page is hidden, and Safari grants the first only within a tap.
export function stayAwake() {
  /** @type {WakeLockSentinel | null} */
  let lock = null;
  const ask = async () => {
    if (document.hidden || lock?.released === false) return;
    lock = (await navigator.wakeLock?.request("screen").catch(() => null)) ?? lock;
  };
  for (const occasion of ["visibilitychange", "click"]) document.addEventListener(occasion, ask);
  ask();
}
