// The director's page: every call of the match at the table, the newest first.

import { follow, stayAwake } from "../lib/api.js";
import { $, el, show, showIfChanged } from "../lib/dom.js";
import { entryPictures } from "../components/proof.js";
import { drawScore } from "../components/score.js";
import { origin } from "../components/score-sheet.js";

let cards = new Map(); // Kept, so that a new call does not fetch the others' pictures again.

function card({ id, names }, call) {
  const address = (part) =>
    `${part.includes(".") ? "" : "/api"}/director/${id}/entries/${call.key}/${part}${location.search}`;
  return el(
    "section",
    { class: "card stack" },
    el(
      "div",
      { class: "row" },
      el("h2", { class: "grow" }, [names[call.player], call.dice].filter(Boolean).join(" · ")),
      call.tags.map((tag) => el("span", { class: "tag bad" }, tag)),
      origin(call),
    ),
    call.sentences.map((sentence) => el("p", { class: "notice bad" }, sentence)),
    entryPictures(id, call.key, address),
  );
}

function standing(match) {
  if (!match) return "No match is at the table.";
  const count = match.calls.length;
  const calls = count ? `${count} call${count > 1 ? "s" : ""} so far.` : "No calls so far.";
  return `${match.headline}. ${calls}${match.silent ? " The match is silent: the players see none of this." : ""}`;
}

document.addEventListener("click", stayAwake, { once: true });

follow(`/api/director${location.search}`, ({ match }) => {
  const keyed = (match?.calls ?? []).map((call) => [JSON.stringify([match.id, call]), call]);
  cards = new Map(keyed.map(([key, call]) => [key, cards.get(key) ?? card(match, call)]));
  if (match) drawScore($("#score"), match);
  else show($("#score"));
  $("#standing").textContent = standing(match);
  showIfChanged($("#doubts"), match?.doubts ?? [], (doubts) => doubts.map((text) => el("p", { class: "notice" }, `Unsure: ${text}`)));
  showIfChanged($("#calls"), [...cards.keys()], () => [...cards.values()]);
});
