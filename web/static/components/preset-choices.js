// The short form of what a preset leaves to the organiser. Each rule has one field, which is moved there and back.

/** @param {HTMLElement} group */
const rulesIn = (group) => group.dataset.rules?.split(" ") ?? [];

export class PresetChoices {
  /** @type {string | null} */
  #shown = null;
  /** @type {Map<Element, Comment>} */
  #homes = new Map();

  /** @param {HTMLFormElement} form */
  constructor(form) {
    this.form = form;
    this.groups = [...form.querySelectorAll("fieldset")].filter((group) => group.dataset.preset);
  }

  /** @param {string} preset */
  rulesOf(preset) {
    return this.groups.filter((group) => group.dataset.preset === preset).flatMap(rulesIn);
  }

  /** @param {string} preset */
  show(preset) {
    if (preset === this.#shown) return; // A field that is moved loses the focus.
    this.#shown = preset;
    for (const [label, home] of this.#homes) home.replaceWith(label);
    this.#homes.clear();
    for (const group of this.groups) {
      group.hidden = group.dataset.preset !== preset;
      for (const rule of group.hidden ? [] : rulesIn(group)) this.#move(rule, group);
    }
  }

  /** @param {string} rule @param {HTMLElement} group */
  #move(rule, group) {
    const [label, home] = [this.form.querySelector(`label:has([name="${rule}"])`), new Comment()];
    if (!label) return;
    label.replaceWith(home);
    group.append(label);
    this.#homes.set(label, home);
  }
}
