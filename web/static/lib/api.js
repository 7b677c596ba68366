// Requests to the server. A route is named as in api.d.ts, which gives the types of its body and its answer.

import { _ } from "./words.js";

export const WAIT_LIMIT_MS = 20_000; // The server answers within 12 s; silence beyond this is a dead connection.

/** @param {number} ms @returns {Promise<void>} */
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export class Refusal extends Error {
  /** @param {string} message @param {number} [status] @param {string} [code] */
  constructor(message, status, code) {
    super(message);
    this.status = status;
    this.code = code;
  }
}

/** @param {unknown} error @param {number} status */
export const isRefusal = (error, status) => error instanceof Refusal && error.status === status;

/** @param {unknown} error */
export const reason = (error) => (error instanceof Refusal ? error.message : _("Tableside cannot be reached."));

// With several tables, the server sees to it that a page's address names its table.
const table = new URLSearchParams(globalThis.location?.search).get("table");

// The address, about this page's table unless it names one.
/** @param {string} url */
function aboutThisTable(url) {
  if (table === null || /[?&]table=/.test(url)) return url;
  return `${url}${url.includes("?") ? "&" : "?"}${new URLSearchParams({ table })}`;
}

// Resolves to a successful response. Any other is thrown as a Refusal.
/** @param {string} url @param {RequestInit} [options] */
export async function request(url, options = {}) {
  const signal = options.signal ?? AbortSignal.timeout?.(WAIT_LIMIT_MS);
  const response = await fetch(aboutThisTable(url), { ...options, signal });
  if (response.ok) return response;
  /** @type {{error?: string, code?: string}} */
  const body = await response.json().catch(() => ({}));
  throw new Refusal(
    body.error ?? _("Tableside refused that ({status}).", { status: response.status }),
    response.status,
    body.code,
  );
}

// Resolves to a route's JSON answer.
/** @template {Route} R @param {R} route @param {Asking<R>} [asking] @returns {Promise<Answer<R>>} */
export async function call(route, { path, query, body, bytes, signal, keepalive } = {}) {
  const [method, pattern] = route.split(" ");
  const values = new Map(Object.entries(path ?? {}));
  const search = String(new URLSearchParams(query));
  const url = pattern.replace(/<(\w+)>/g, (_all, name) => encodeURIComponent(String(values.get(name))));
  const headers = { "Content-Type": bytes ? "application/octet-stream" : "application/json" };
  const content = method !== "GET" && { headers, body: bytes ?? JSON.stringify(body ?? {}) };
  return (await request(search ? `${url}?${search}` : url, { method, signal, keepalive, ...content })).json();
}

// Resolves to the camera's next frame and what was seen in it, or to null if there is none newer than `after`.
/** @param {string} after */
export async function fetchFrame(after) {
  const response = await request(`/api/picture?after=${after}`);
  if (response.status === 204) return null;
  /** @type {Seen} */
  const seen = JSON.parse(response.headers.get("Tableside-Seen") ?? "");
  return { seen, jpeg: await response.blob(), version: response.headers.get("Tableside-Version") ?? "" };
}

// An object URL for a JPEG that came as base64.
/** @param {string} base64 */
export function jpegUrl(base64) {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  return URL.createObjectURL(new Blob([bytes], { type: "image/jpeg" }));
}
