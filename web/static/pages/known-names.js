// Offers the players who are known, once somebody is about to type a name.

import { call } from "../lib/api.js";
import { $, el, isWithin, show } from "../lib/dom.js";

let isAsked = false;

document.addEventListener("focusin", async (event) => {
  if (isAsked || !isWithin(event, '[list="known-names"]')) return;
  isAsked = true;
  const key = new URLSearchParams(location.search).get("key");
  const known = await call("GET /api/players", { query: key ? { key } : {} }).catch(() => null);
  isAsked = Boolean(known);
  show(
    $("#known-names"),
    known?.names.map((value) => el("option", { value })),
  );
});
