// Talking to the table. Pages wait for news with one open request each, and reconnect by themselves.

import { $ } from "./dom.js";

const WAIT_LIMIT_MS = 20_000; // The server answers within 12 s; silence beyond this is a dead connection.
const RETRY_MS = 1000;
const MESSAGE_MS = 10_000;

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

const message = $("#toast");
let messageTimer;

// A message takes room of its own, in the open dialog or where the page has a place for it, and covers nothing.
function placeMessage() {
  const dialog = [...document.querySelectorAll("dialog[open]")].at(-1);
  (dialog ?? $("[data-messages]") ?? document.body).append(message);
}

export function toast(text) {
  placeMessage();
  message.textContent = text;
  message.scrollIntoView({ block: "nearest" });
  clearTimeout(messageTimer);
  messageTimer = setTimeout(() => message.replaceChildren(), MESSAGE_MS);
}

message.addEventListener("click", () => message.replaceChildren());
document.addEventListener("close", placeMessage, { capture: true });

// Resolves to the answer, or to null once the player has been told why there is none.
export async function send(url, body = {}, method = "POST") {
  const isFile = body instanceof Blob;
  const headers = { "Content-Type": isFile ? "application/octet-stream" : "application/json" };
  try {
    const response = await request(url, { method, headers, body: isFile ? body : JSON.stringify(body) });
    message.replaceChildren();
    return await response.json();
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
        const why = error instanceof Refusal ? error.message : "Reconnecting to Tableside…";
        offline.textContent = (offline.dataset.prefix ?? "") + why;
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

// Keep the screen on. The lock ends whenever the page is hidden, and Safari grants the first only within a tap.
export function stayAwake() {
  let lock = null;
  const ask = async () => {
    if (document.hidden || lock?.released === false) return;
    lock = (await navigator.wakeLock?.request("screen").catch(() => null)) ?? lock;
  };
  for (const occasion of ["visibilitychange", "click"]) document.addEventListener(occasion, ask);
  ask();
}
