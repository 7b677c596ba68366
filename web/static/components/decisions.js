// The players' side of the director: calling for them, and being told what they decide.

import { drawControls } from "../lib/actions.js";
import { button, el } from "../lib/dom.js";
import { _ } from "../lib/words.js";

// The open summons and the latest decisions.
/** @param {HTMLElement} node @param {TableMatch} match */
export function drawDecisions(node, match) {
  const news = match.decisions.filter((each) => each.is_news).slice(-2);
  drawControls(node, match, [match.summons, news], (act) => [
    match.summons &&
      el(
        "div",
        { class: "notice row" },
        el("p", { class: "grow" }, el("b", {}, _("The director has been called."))),
        button(_("Withdraw"), () => act({ action: "withdraw_summons" })),
      ),
    news.map(({ text }) => el("p", { class: "notice" }, text)),
  ]);
}

// There is a button only where a director is about. It stays in place once used, so a double tap hits no other.
/** @param {HTMLElement} node @param {TableMatch} match */
export function drawSummonButton(node, match) {
  const isCalled = Boolean(match.summons) && (match.clock?.running ?? null) === null;
  node.hidden = !match.has_director;
  drawControls(node, match, isCalled, (act) =>
    button(_("Call the director"), () => act({ action: "summon" }), { disabled: isCalled }),
  );
}
