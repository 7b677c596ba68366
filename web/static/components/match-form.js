// The form for a match's names, length, starting score and house rules: at set-up, and afterwards.

import { $, fieldOf, inputOf } from "../lib/dom.js";
import { PresetChoices } from "./preset-choices.js";

const USUAL_LENGTH = 5;

/** @param {HTMLInputElement | HTMLSelectElement} field */
function ruleValue(field) {
  if (field instanceof HTMLSelectElement || field.type === "hidden") return field.value;
  return field.type === "checkbox" ? field.checked : field.valueAsNumber;
}

export class MatchForm {
  #matchLength = USUAL_LENGTH; // To go back to once the money preset is left.

  /** @param {HTMLFormElement} form */
  constructor(form) {
    this.form = form;
    /** @type {import("../api.js").Embedded["presets"]} */
    this.presets = JSON.parse(form.dataset.presets ?? "");
    /** @type {RuleValues} */
    this.anywhere = JSON.parse($("[data-anywhere]").dataset.anywhere ?? "");
    this.rules = [...$("#rules", HTMLFieldSetElement).elements].filter(
      (field) => field instanceof HTMLInputElement || field instanceof HTMLSelectElement,
    );
    this.preset = fieldOf(form, "preset");
    this.choices = new PresetChoices(form);
    form.addEventListener("input", ({ target }) => {
      if (target === this.preset) this.#choose(this.preset.value);
      if (target === this.#input("anywhere")) this.#placeDice(this.#input("anywhere").checked);
      this.#changed();
    });
  }

  // With no argument, fills in the settings that came with the page.
  /** @param {import("../api.js").Embedded["form"]} [settings] */
  fill(
    { given_names: names, length, score, post_crawford: isPastCrawford, rules } = JSON.parse(
      this.form.dataset.form ?? "",
    ),
  ) {
    for (const [side, shade] of ["light", "dark"].entries()) {
      this.#input(shade).value = names[side];
      this.#input(`${shade}_score`).valueAsNumber = score[side];
    }
    this.#input("length").valueAsNumber = length;
    this.#input("post_crawford").checked = isPastCrawford;
    this.#showRules({ ...rules });
    this.#changed();
  }

  read() {
    return {
      names: [this.#input("light").value, this.#input("dark").value],
      length: this.#input("length").valueAsNumber,
      score: [this.#input("light_score").valueAsNumber, this.#input("dark_score").valueAsNumber],
      post_crawford: this.#input("post_crawford").checked,
      rules: this.#readRules(),
    };
  }

  /** @param {string} name */
  #input(name) {
    return inputOf(this.form, name);
  }

  #readRules() {
    return Object.fromEntries(this.rules.map((field) => [field.name, ruleValue(field)]));
  }

  /** @param {RuleValues} rules */
  #showRules(rules) {
    for (const field of this.rules) {
      if (field.type === "checkbox") this.#input(field.name).checked = Boolean(rules[field.name]);
      else field.value = String(rules[field.name]);
    }
  }

  /** @param {string} preset */
  #choose(preset) {
    const length = this.#input("length");
    if (preset === "money") length.valueAsNumber = 0;
    else if (this.wasMoney && !length.valueAsNumber) length.valueAsNumber = this.#matchLength;
    const isAnywhere = this.#input("anywhere").checked && this.presets[preset].book === "none";
    this.#showRules({ ...this.presets[preset], ...(isAnywhere && this.anywhere) });
  }

  /** @param {boolean} isAnywhere */
  #placeDice(isAnywhere) {
    /** @type {RuleValues} */
    const source = isAnywhere ? this.anywhere : { ...this.presets[this.preset.value || "traditional"] };
    const places = Object.keys(this.anywhere).map((rule) => [rule, source[rule]]);
    this.#showRules({ ...this.#readRules(), ...Object.fromEntries(places) });
  }

  #changed() {
    const { length, score, rules } = this.read();
    /** @param {RuleValues} some */
    const includes = (some) => Object.keys(some).every((rule) => rules[rule] === some[rule]);
    const isAnywhere = includes(this.anywhere);
    /** @param {string} name */
    const isChosen = (name) => {
      const chosen = Object.fromEntries(this.choices.rulesOf(name).map((rule) => [rule, rules[rule]]));
      return includes({ ...this.presets[name], ...(isAnywhere && this.anywhere), ...chosen });
    };
    const hasBook = rules.book !== "none";
    this.#input("anywhere").checked = isAnywhere;
    $("[data-anywhere]").hidden = hasBook;
    $("#no-aids").hidden = Boolean(rules.aids);
    this.preset.value = hasBook ? String(rules.book) : (Object.keys(this.presets).find(isChosen) ?? "");
    this.choices.show(this.preset.value);
    this.wasMoney = this.preset.value === "money";
    if (length > 0) this.#matchLength = length;
    const pastCrawford = this.#input("post_crawford");
    pastCrawford.disabled = !score.includes(length - 1);
    pastCrawford.checked &&= !pastCrawford.disabled;
  }
}
