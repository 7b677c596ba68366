// A tap is tied to the match and the revision that its control was drawn for, never to the newest.

import { send } from "./api.js";
import { $, button, el, show, showIfChanged } from "./dom.js";

// Resolves to whether the players agree.
function agreeTo(sentences) {
  const dialog = $("#reach");
  dialog.returnValue = "";
  show(
    dialog,
    el(
      "div",
      { class: "stack" },
      el("h2", { id: "reach-title" }, "This changes more"),
      sentences.map((sentence) => el("p", {}, sentence)),
      el(
        "div",
        { class: "row" },
        button("Cancel", () => dialog.close()),
        button("Go ahead", () => dialog.close("agreed"), { class: "primary" }),
      ),
    ),
  );
  dialog.showModal();
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "agreed"), { once: true }),
  );
}

// Send an action, first asking about whatever else it would change. Resolves to whether it was taken.
export async function tap({ id, revision }, action) {
  const post = (asks) => send(`/api/matches/${id}/actions`, { ...action, revision, ask_first: asks });
  const answer = await post(true);
  if (!answer?.reach) return Boolean(answer);
  return (await agreeTo(answer.reach)) && Boolean(await post(false));
}

const drawnFor = new WeakMap();

// Say that what a node now shows is true of this match, and get the function for its controls to tap with.
export function tie(node, { id, revision }) {
  drawnFor.set(node, { id, revision });
  return (action) => tap(drawnFor.get(node), action);
}

// Redraw a node's controls if `data` differs. `build` is given the function for them to tap with.
export function drawTied(node, match, data, build) {
  const act = tie(node, match);
  showIfChanged(node, [match.id, data], () => build(act));
}
