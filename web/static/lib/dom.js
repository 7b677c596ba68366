// Building elements. Text always goes in as text, never as markup.

export const $ = (selector) => document.querySelector(selector);

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : value);
  }
  node.append(...present(children));
  return node;
}

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

export const el = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const button = (label, onclick, attributes = {}) =>
  el("button", { type: "button", onclick, ...attributes }, label);

// Replace a node's children, and leave the keyboard's focus on the control that had it.
export function show(node, ...children) {
  const controls = () => [...node.querySelectorAll("button, a, [tabindex]")];
  const focused = controls().indexOf(document.activeElement);
  node.replaceChildren(...present(children));
  if (focused >= 0) controls()[focused]?.focus({ preventScroll: true });
}

const shown = new WeakMap();

// Redraw only when the data differs, so that a tap never lands on a button being replaced.
export function showIfChanged(node, data, build) {
  const key = JSON.stringify(data);
  if (shown.get(node) === key) return;
  shown.set(node, key);
  show(node, build(data));
}

// A choice that this browser remembers.
export const preference = {
  get: (name) => JSON.parse(localStorage.getItem(`tableside.${name}`)),
  set: (name, value) => localStorage.setItem(`tableside.${name}`, JSON.stringify(value)),
};
