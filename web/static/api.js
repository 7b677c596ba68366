// Talking to the table. Pages wait for news with one open request each, and reconnect by themselves.

import { $ } from "./dom.js";

const WAIT_LIMIT_MS = 20_000; // The server answers within 12 s; silence beyond this is a dead connection.
const RETRY_MS = 1000;

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export class Refusal extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

export async function request(url, options = {}) {
  const response = await fetch(url, { signal: AbortSignal.timeout?.(WAIT_LIMIT_MS), ...options });
  if (response.ok) return response;
  const body = await response.json().catch(() => ({}));
  throw new Refusal(body.error ?? `Tableside refused that (${response.status}).`, response.status);
}

export const reason = (error) => (error instanceof Refusal ? error.message : "Tableside cannot be reached.");

let toastTimer;

export function toast(text) {
  const node = $("#toast");
  node.textContent = text;
  // Shown afresh, a popover lies above any dialog that is open.
  node.togglePopover?.(false);
  node.togglePopover?.(true);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => node.replaceChildren(), 6000);
}

// Resolves to the answer, or to null once the player has been told why there is none.
export async function send(url, body = {}, method = "POST") {
  const isFile = body instanceof Blob;
  const headers = { "Content-Type": isFile ? "application/octet-stream" : "application/json" };
  try {
    return await (await request(url, { method, headers, body: isFile ? body : JSON.stringify(body) })).json();
  } catch (error) {
    toast(reason(error));
    return null;
  }
}

// Call onNews with each new version of a view, for as long as the page is open.
export async function follow(url, onNews) {
  const offline = $("#offline");
  let version = null;
  let asking;
  // A request left open while the device slept is dead, so a page that comes back asks afresh.
  document.addEventListener("visibilitychange", () => asking.abort());
  for (;;) {
    // A browser has six connections to us for all its tabs, so a hidden one does not hold any open.
    const address = new URL(url, location.href);
    if (version && offline.hidden && !document.hidden) address.searchParams.set("after", version);
    asking = new AbortController();
    const timer = setTimeout(() => asking.abort(new Error("no answer")), WAIT_LIMIT_MS);
    const view = await request(address, { signal: asking.signal })
      .then((response) => response.json())
      .catch((error) => {
        offline.hidden &&= error.name === "AbortError";
        offline.textContent = error instanceof Refusal ? error.message : "Reconnecting to Tableside…";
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

// Keep the screen on. The lock ends whenever the page is hidden, so it is asked for again.
export function stayAwake() {
  const ask = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => {});
  document.addEventListener("visibilitychange", ask);
  ask();
}
