// Sending what a player asks for. An action carries the revision of the match that its control was drawn for,
// so the server refuses one that was meant for an earlier state.

import { call } from "./api.js";
import { $, button, el, show, showIfChanged } from "./dom.js";
import { clearToast, showError } from "./toast.js";
import { _ } from "./words.js";

// Resolves to a route's answer, or to null once the player has been told why there is none.
/** @template {Route} R @param {R} route @param {Asking<R>} [asking] @returns {Promise<Answer<R> | null>} */
export async function send(route, asking) {
  try {
    const answer = await call(route, asking);
    clearToast();
    return answer;
  } catch (error) {
    showError(error);
    return null;
  }
}

// Resolves to whether the players agree.
/** @param {string[]} sentences @returns {Promise<boolean>} */
function agreeTo(sentences) {
  const dialog = $("#reach", HTMLDialogElement);
  dialog.returnValue = "";
  show(
    dialog,
    el(
      "div",
      { class: "stack" },
      el("h2", { id: "reach-title" }, _("This changes more")),
      sentences.map((sentence) => el("p", {}, sentence)),
      el(
        "div",
        { class: "row" },
        button(_("Cancel"), () => dialog.close()),
        button(_("Go ahead"), () => dialog.close("agreed"), { class: "primary" }),
      ),
    ),
  );
  dialog.showModal();
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "agreed"), { once: true }),
  );
}

// Sends an action, first asking about whatever else it would change. Resolves to whether it was taken.
/** @param {Revision} match @param {Action} action @param {Record<string, string>} [query] */
export async function sendAction({ id, revision }, action, query) {
  /** @param {boolean} asks */
  const post = (asks) =>
    send("POST /api/matches/<match_id>/actions", {
      path: { match_id: id },
      query,
      body: { ...action, revision, ask_first: asks },
    });
  const answer = await post(true);
  if (!answer?.reach) return Boolean(answer);
  return (await agreeTo(answer.reach)) && Boolean(await post(false));
}

/** @type {WeakMap<Element, Revision>} */
const drawnFor = new WeakMap();

// Records the revision that a node now shows, and returns the function with which its controls send actions.
/** @param {Element} node @param {Revision} match @returns {Act} */
export function actionSender(node, { id, revision }) {
  drawnFor.set(node, { id, revision });
  return (action) => sendAction(drawnFor.get(node) ?? { id, revision }, action);
}

// Redraws a node's controls if `data` differs. `build` is given the function with which they send actions.
/** @param {HTMLElement} node @param {Revision} match @param {unknown} data @param {(act: Act) => Child} build */
export function drawControls(node, match, data, build) {
  const act = actionSender(node, match);
  showIfChanged(node, [match.id, data], () => build(act));
}
