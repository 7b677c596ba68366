// The one form with which the director makes any decision, or takes one back.

import { sendAction } from "../../lib/actions.js";
import { $, dialogOf, el, fieldOf, inputOf, show } from "../../lib/dom.js";
import { clearToast } from "../../lib/toast.js";
import { _ } from "../../lib/words.js";

/**
 * @typedef {object} Subject What a decision is about.
 * @property {() => Revision} match
 * @property {string[]} names
 * @property {string[]} [about] Sentences to read first.
 * @property {Record<string, unknown>} [given] Fields of the action that are not asked for.
 * @property {boolean} [isPlay]
 */

const NAME_KEY = "tableside.director";
const SIGNED = ["note", "by"];

// `who` asks for a player, and `fields` are the form's other inputs.
/** @type {Record<string, {title: string, send: string, who?: string, why?: string, fields: string[]}>} */
export const KINDS = {
  penalty: {
    title: _("Penalty"),
    send: _("Give the penalty"),
    who: _("Who is at fault?"),
    fields: ["points", ...SIGNED],
  },
  warn: { title: _("Warning"), send: _("Give the warning"), who: _("Who is warned?"), fields: SIGNED },
  break: {
    title: _("Break"),
    send: _("Start the break"),
    who: _("Whose break is it?"),
    fields: ["minutes", ...SIGNED],
  },
  add_time: {
    title: _("Add time"),
    send: _("Add the time"),
    who: _("To whose clock?"),
    fields: ["seconds", ...SIGNED],
  },
  impose_clock: { title: _("Clock"), send: _("Bring in the clock"), fields: ["delay_s", "reserve_minutes", ...SIGNED] },
  note: { title: _("Note"), send: _("Keep the note"), why: _("Note"), fields: SIGNED },
  forfeit: { title: _("Forfeit"), send: _("End the match"), who: _("Who loses the match?"), fields: SIGNED },
  overrule_call: { title: _("Overrule"), send: _("Overrule the call"), fields: ["play", ...SIGNED] },
  attend: { title: _("Settled"), send: _("Close the summons"), why: _("Your ruling, if any"), fields: SIGNED },
  take_back: { title: _("Take back"), send: _("Take it back"), fields: [] },
};

/** @param {string} value @param {string} label */
const choice = (value, label) =>
  el("label", { class: "tick" }, el("input", { type: "radio", name: "player", value, required: true }), label);

/** @param {HTMLFormElement} form @param {string[]} fields */
function entered(form, fields) {
  /** @param {string} name */
  const read = (name) => {
    const field = fieldOf(form, name);
    const isNumber = name === "player" || (field instanceof HTMLInputElement && field.type === "number");
    return isNumber ? (field.value === "" ? null : Number(field.value)) : field.value;
  };
  const { delay_s, reserve_minutes, ...values } = Object.fromEntries(fields.map((name) => [name, read(name)]));
  if (delay_s === undefined) return values;
  return { ...values, clock: { delay_s, reserve_s: reserve_minutes === null ? null : 60 * Number(reserve_minutes) } };
}

/** @param {string} action @param {Subject} subject */
export function openDecision(action, { match, names, about = [], given = {}, isPlay = false }) {
  const { title, send, who, why = _("Why"), fields: usual } = KINDS[action];
  const fields = [...(who ? ["player"] : []), ...usual.filter((name) => name !== "play" || isPlay)];
  const form = $("#decision-form", HTMLFormElement);
  const sendButton = $("#decision-send", HTMLButtonElement);
  form.reset();
  clearToast();
  $("#decision-title").textContent = title;
  $("#decision-who").textContent = who ?? "";
  $("#decision-why").textContent = why;
  sendButton.textContent = send;
  show(
    $("#decision-about"),
    about.map((sentence) => el("p", {}, sentence)),
  );
  show(
    $("#decision-players"),
    who && names.map((name, player) => choice(String(player), name)),
    action === "break" && choice("", _("Neither player's")),
  );
  for (const part of form.querySelectorAll("[data-field]")) {
    const isUsed = fields.includes(part.getAttribute("data-field") ?? "");
    part.toggleAttribute("hidden", !isUsed);
    for (const input of part.querySelectorAll("input")) input.disabled = !isUsed;
  }
  inputOf(form, "note").required = action === "note";
  inputOf(form, "by").value = localStorage.getItem(NAME_KEY) ?? "";
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (sendButton.disabled) return;
    sendButton.disabled = true;
    localStorage.setItem(NAME_KEY, inputOf(form, "by").value);
    const body = /** @type {Action} */ ({ action, ...given, ...entered(form, fields) });
    const isTaken = await sendAction(match(), body, { key: new URLSearchParams(location.search).get("key") ?? "" });
    sendButton.disabled = false;
    if (isTaken) dialogOf("#decision").close();
  };
  dialogOf("#decision").showModal();
}
