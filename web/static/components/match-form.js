// The form for a match's names, length, starting score and house rules: at set-up, and afterwards.

const USUAL_LENGTH = 5;
const SHADES = ["Light", "Dark"];

const valueOf = (input) =>
  input.type === "checkbox" ? input.checked : input.type === "number" ? input.valueAsNumber : input.value;

export class MatchForm {
  #matchLength = USUAL_LENGTH; // To go back to once the money preset is left.

  constructor(form) {
    this.form = form;
    this.presets = JSON.parse(form.dataset.presets);
    this.anywhere = JSON.parse(form.querySelector("[data-anywhere]").dataset.anywhere);
    this.rules = [...form.querySelector("#rules").elements];
    form.addEventListener("input", ({ target }) => {
      if (target.name === "preset") this.#choose(target.value);
      if (target.name === "anywhere") this.#placeDice(target.checked);
      this.#changed();
    });
  }

  fill({ names, length, score, post_crawford: isPastCrawford, rules }) {
    SHADES.forEach((shade, side) => {
      this.#field(shade.toLowerCase()).value = names[side] === shade ? "" : names[side];
      this.#field(`${shade.toLowerCase()}_score`).value = score[side];
    });
    this.#field("length").value = length;
    this.#field("post_crawford").checked = isPastCrawford;
    this.#showRules(rules);
    this.#changed();
  }

  value(name) {
    return valueOf(this.#field(name));
  }

  read() {
    return {
      names: [this.value("light"), this.value("dark")],
      length: this.value("length"),
      score: [this.value("light_score"), this.value("dark_score")],
      post_crawford: this.value("post_crawford"),
      rules: Object.fromEntries(this.rules.map((input) => [input.name, valueOf(input)])),
    };
  }

  #field(name) {
    return this.form.elements.namedItem(name);
  }

  #showRules(rules) {
    for (const input of this.rules) input[input.type === "checkbox" ? "checked" : "value"] = rules[input.name];
  }

  #choose(preset) {
    if (preset === "money") this.#field("length").value = 0;
    else if (this.wasMoney && !this.value("length")) this.#field("length").value = this.#matchLength;
    this.#showRules({ ...this.presets[preset], ...(this.value("anywhere") && this.anywhere) });
  }

  #placeDice(isAnywhere) {
    const usual = this.presets[this.value("preset") || "traditional"];
    const places = Object.keys(this.anywhere).map((rule) => [rule, (isAnywhere ? this.anywhere : usual)[rule]]);
    this.#showRules({ ...this.read().rules, ...Object.fromEntries(places) });
  }

  #changed() {
    const { length, score, rules } = this.read();
    const includes = (some) => Object.keys(some).every((rule) => rules[rule] === some[rule]);
    const isAnywhere = (this.#field("anywhere").checked = includes(this.anywhere));
    const isChosen = (name) => includes({ ...this.presets[name], ...(isAnywhere && this.anywhere) });
    const preset = Object.keys(this.presets).find(isChosen) ?? "";
    this.#field("preset").value = preset;
    this.wasMoney = preset === "money";
    if (length > 0) this.#matchLength = length;
    const pastCrawford = this.#field("post_crawford");
    pastCrawford.disabled = !score.includes(length - 1);
    pastCrawford.checked &&= !pastCrawford.disabled;
  }
}
