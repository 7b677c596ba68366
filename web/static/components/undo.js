// The Undo button, which names what it takes back.

import { button, el, showIfChanged } from "../lib/dom.js";
import { tie } from "../lib/actions.js";

// `step` is the match's `last_step` or `last_edit`. `onDone` follows each tap.
export function drawUndo(node, match, step, onDone = () => {}) {
  const act = tie(node, match);
  const undo = async () => onDone(await act({ action: "undo", step: step.id }));
  showIfChanged(node, [match.id, step], () =>
    button(["Undo", step && el("small", { class: "soft" }, step.what)], undo, {
      class: "undo",
      disabled: !step,
      title: step && `Undo ${step.what}`,
    }),
  );
}
