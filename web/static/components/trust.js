// How much of a record was seen: its summary, its warnings, and whether it has been checked.

import { el, showIfChanged } from "../lib/dom.js";
import { clock } from "../lib/units.js";
import { _, ngettext } from "../lib/words.js";

const MOST_UNFOLDED = 3;

/** @param {import("../api.js").WarningJson} warning @param {string} page */
function warningItem({ t, until, text, entry }, page) {
  const span =
    until === null
      ? _("From {time}", { time: clock(t) })
      : _("{start} to {end}", { start: clock(t), end: clock(until) });
  const link =
    entry && el("a", { href: `${page}#${entry}`, "aria-label": _("Go there: {span}", { span }) }, _("Go there"));
  return el("li", {}, el("b", {}, span), " ", text, " ", link);
}

// `page` is Review's address, from another page.
/** @param {ReviewMatch} match @param {string} [page] */
export function warningList({ warnings, checked }, page = "") {
  if (!warnings.length) return null;
  const items = warnings.map((warning) => warningItem(warning, page));
  const list = el("ul", { class: "plain-list warnings small" }, items);
  if (!checked && items.length <= MOST_UNFOLDED) return list;
  return el("details", {}, el("summary", {}, ngettext("{count} warning", "{count} warnings", items.length)), list);
}

/** @param {ReviewMatch} match */
export function detailsInWords({ details: { date, event, round, site, transcriber } }) {
  const parts = [
    event,
    round && _("Round: {round}", { round }),
    site,
    date,
    transcriber && _("Transcribed by {transcriber}", { transcriber }),
  ];
  return parts.filter(Boolean).join(" · ");
}

// Draws nothing for a record with no doubt that nobody has checked.
/** @param {HTMLElement} node @param {ReviewMatch} match */
export function drawTrust(node, match) {
  const { id, summary, checked, warnings, details } = match;
  const href = `/matches/${id}/check`;
  showIfChanged(
    node,
    [summary, checked, warnings, details],
    () =>
      summary &&
      el(
        "section",
        { class: checked ? "notice good trust" : "notice trust", "aria-label": _("How much was seen") },
        el(
          "div",
          { class: "grow" },
          checked ? el("p", {}, el("b", {}, _("Checked.")), " ", summary) : el("p", {}, el("b", {}, summary)),
          checked && el("p", { class: "small" }, detailsInWords(match)),
          warningList(match),
        ),
        el("a", { class: checked ? "button" : "button primary", href }, checked ? _("Details") : _("Check this match")),
      ),
  );
}
