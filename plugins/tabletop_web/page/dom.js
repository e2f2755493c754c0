// Elements are only ever built from nodes and text, so no name or rule can become markup.

/**
 * @typedef {Node | string | number | false | null | undefined | Children} Child
 * @typedef {Array<Child>} Children
 * @typedef {Record<string, unknown>} Attributes
 */

const SVG = "http://www.w3.org/2000/svg";

/**
 * `el("p.note", {title: "x", "--size": 2, is: {wide: true}, onclick}, ...children)`.
 * @param {string} tag @param {(Attributes | Child)[]} rest The attributes are optional.
 */
export function el(tag, ...rest) {
  const [name, ...classes] = tag.split(".");
  const node = document.createElement(name);
  node.classList.add(...classes);
  return filled(node, rest);
}

/** @param {string} name @param {(Attributes | Child)[]} rest */
export const svg = (name, ...rest) => filled(document.createElementNS(SVG, name), rest);

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} selector @param {ParentNode} within */
export const all = (selector, within = document) =>
  /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);

/** @param {EventTarget | null} target @param {string} selector @returns {HTMLElement | null} */
export const closest = (target, selector) =>
  target instanceof Element ? target.closest(selector) : null;

/** @template {Element} T @param {T} node @param {Children} children */
export function fill(node, ...children) {
  node.replaceChildren(...children.flatMap(flattened));
  return node;
}

/** @param {unknown} value */
const isAbsent = (value) => value === null || value === undefined || value === false;

/** @param {Child} child @returns {(Node | string)[]} */
function flattened(child) {
  if (Array.isArray(child)) return child.flatMap(flattened);
  return isAbsent(child) ? [] : [child instanceof Node ? child : String(child)];
}

/** @template {HTMLElement | SVGElement} T @param {T} node @param {(Attributes | Child)[]} rest */
function filled(node, rest) {
  const attributes = rest[0] && rest[0].constructor === Object ? rest.shift() : null;
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (isAbsent(value)) continue;
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) node.style.setProperty(name, value);
    else if (name === "is") node.classList.add(...Object.keys(value).filter((key) => value[key]));
    else node.setAttribute(name, value);
  }
  return fill(node, /** @type {Children} */ (rest));
}
