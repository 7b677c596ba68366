// The scripts' fixed words and numbers, in the page's language. The page carries their translations.

/** @typedef {Record<string, string | number>} Values */

const page = globalThis.document; // A unit test has none.
// `forms` gives the plural form of each count below 200, by the catalogue's rule.
/** @type {{forms?: number[], words?: Record<string, string[]>}} */
const { forms = [], words = {} } = JSON.parse(page?.querySelector("#words")?.textContent ?? "{}");
const translations = new Map(Object.entries(words));

const tag = page?.documentElement.lang ?? "en";
// The page's language, with the device's own region if it has one for it.
export const language = (page && navigator.languages.find((own) => own.startsWith(`${tag}-`))) || tag;

/** @param {string} template @param {Values} values */
const filled = (template, values) => template.replace(/\{(\w+)\}/g, (_all, name) => String(values[name]));

/** @param {string} english @param {Values} [values] */
export const _ = (english, values = {}) => filled(translations.get(english)?.[0] ?? english, values);

// For English that has several senses.
/** @param {string} context @param {string} english @param {Values} [values] */
export const pgettext = (context, english, values = {}) =>
  filled(translations.get(`${context}|${english}`)?.[0] ?? english, values);

/** @param {string} one @param {string} several @param {number} count @param {Values} [values] */
export const ngettext = (one, several, count, values = {}) => {
  const translated = translations.get(one)?.[forms[count < 100 ? count : 100 + (count % 100)]];
  return filled(translated ?? (count === 1 ? one : several), { ...values, count });
};

/** @param {number} value @param {number} digits */
export const decimal = (value, digits) =>
  value.toLocaleString(tag, { minimumFractionDigits: digits, maximumFractionDigits: digits, useGrouping: false });

/** @param {number} share */
export const percent = (share) => share.toLocaleString(tag, { style: "percent" });
