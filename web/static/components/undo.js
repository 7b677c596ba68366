// The Undo button, which names what it takes back.

import { actionSender } from "../lib/actions.js";
import { button, el, showIfChanged } from "../lib/dom.js";
import { _ } from "../lib/words.js";

// `step` is the match's `last_step` or `last_edit`. `onDone` follows each tap.
/**
 * @param {HTMLElement} node
 * @param {Revision} match
 * @param {SheetMatch["last_step"]} step
 * @param {(isTaken: boolean) => unknown} [onDone]
 */
export function drawUndo(node, match, step, onDone = () => {}) {
  const act = actionSender(node, match);
  const undo = async () => step && onDone(await act({ action: "undo", step: step.id }));
  showIfChanged(node, [match.id, step], () =>
    button([_("Undo"), step && el("small", { class: "soft" }, step.what)], undo, {
      class: "undo",
      "data-key": "undo",
      disabled: !step,
      title: step && _("Undo {step}", { step: step.what }),
    }),
  );
}
