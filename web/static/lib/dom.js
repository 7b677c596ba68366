// Finding and building elements. Text always goes in as text, never as markup.

/** @template {Element} E @param {unknown} node @param {new () => E} kind @param {string} name @returns {E} */
function checked(node, kind, name) {
  if (node instanceof kind) return node;
  throw new TypeError(`The page has no ${kind.name} called ${name}.`);
}

// The element that a selector finds. Throws unless it is there, and of that kind.
/** @type {{(selector: string): HTMLElement, <E extends Element>(selector: string, kind: new () => E): E}} */
export const $ = (/** @type {string} */ selector, kind = HTMLElement) =>
  checked(document.querySelector(selector), kind, selector);

/** @param {string} selector */
export const dialogOf = (selector) => $(selector, HTMLDialogElement);

// A form's input, by its name.
/** @param {HTMLFormElement} form @param {string} name */
export const inputOf = (form, name) => checked(form.elements.namedItem(name), HTMLInputElement, name);

// A form's input, select or group of radio buttons, by its name.
/** @param {HTMLFormElement} form @param {string} name */
export function fieldOf(form, name) {
  const field = form.elements.namedItem(name);
  return field instanceof HTMLSelectElement || field instanceof RadioNodeList ? field : inputOf(form, name);
}

// Whether an event began in an element that matches the selector.
/** @param {Event} event @param {string} selector */
export const isWithin = ({ target }, selector) => target instanceof Element && target.closest(selector) !== null;

/** @template {Element} E @param {E} node @param {Attributes} attributes @param {Child} children */
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function")
      node.addEventListener(name.slice("on".length), /** @type {EventListener} */ (value));
    else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : String(value));
  }
  node.append(...present(children));
  return node;
}

// Flattens children, and leaves out those that are false, null or empty.
/** @param {Child} child @returns {(Node | string)[]} */
function present(child) {
  if (Array.isArray(child)) return child.flatMap(present);
  if (child instanceof Node) return [child];
  return child || child === 0 ? [String(child)] : [];
}

/** @type {<T extends keyof HTMLElementTagNameMap>(tag: T, attributes?: Attributes, ...children: Child[]) => HTMLElementTagNameMap[T]} */
export const el = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

/** @type {<T extends keyof SVGElementTagNameMap>(tag: T, attributes?: Attributes, ...children: Child[]) => SVGElementTagNameMap[T]} */
export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @param {Child} label @param {() => unknown} onclick @param {Attributes} [attributes] */
export const button = (label, onclick, attributes = {}) =>
  el("button", { type: "button", onclick, ...attributes }, label);

// Words with parts marked as `<name>…</name>`, each built by the function of that name. The rest stays text.
/** @param {string} words @param {Record<string, (text: string) => Child>} builders @returns {Child[]} */
export function rich(words, builders) {
  const parts = words.split(new RegExp(`<(${Object.keys(builders).join("|")})>(.*?)</\\1>`));
  return parts.map((part, index) => (index % 3 ? index % 3 === 2 && builders[parts[index - 1]](part) : part));
}

// What tells a control from the others across redraws: its own `data-key`, or its label and the key around it.
/** @param {Element} control */
function identity(control) {
  const keyed = control.closest("[data-key]");
  const label = keyed === control ? "" : (control.getAttribute("aria-label") ?? control.textContent);
  return `${keyed?.getAttribute("data-key")} ${label}`;
}

// Replaces a node's children. The keyboard's focus stays on the same control, or goes to the node if that is gone.
/** @param {HTMLElement | SVGElement} node @param {Child[]} children */
export function show(node, ...children) {
  const controls = () =>
    /** @type {(HTMLElement | SVGElement)[]} */ ([...node.querySelectorAll("button, a, [tabindex]")]);
  const focused = controls().find((control) => control === document.activeElement);
  const wanted = focused && identity(focused);
  node.replaceChildren(...present(children));
  if (!wanted) return;
  const same = controls().find((control) => identity(control) === wanted);
  if (!same) node.tabIndex = -1;
  (same ?? node).focus({ preventScroll: true });
}

/** @type {WeakMap<Element, string>} */
const shown = new WeakMap();

// Redraws only when the data differs, so that a tap never lands on a button being replaced.
/** @param {HTMLElement | SVGElement} node @param {unknown} data @param {() => Child} build */
export function showIfChanged(node, data, build) {
  const key = JSON.stringify(data);
  if (shown.get(node) === key) return;
  shown.set(node, key);
  show(node, build());
}

// Where a pointer event happened, in an SVG's own coordinates.
/** @param {SVGSVGElement} drawing @param {MouseEvent} event @returns {Pair} */
export function pointIn(drawing, { clientX, clientY }) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(drawing.getScreenCTM()?.inverse());
  return [x, y];
}

// A choice that this browser remembers.
export const preference = {
  /** @param {string} name @param {boolean} isUsual */
  get: (name, isUsual = false) => (localStorage.getItem(`tableside.${name}`) ?? String(isUsual)) === "true",
  /** @param {string} name @param {boolean} isOn */
  set: (name, isOn) => localStorage.setItem(`tableside.${name}`, String(isOn)),
};
