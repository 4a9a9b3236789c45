// Every node is built here, from text. Nothing in the playground parses a string as markup.

/** @typedef {{offset: number, end: number, line: number, column: number}} Span */
/** @typedef {(span: Span) => void} Reveal */
/** @typedef {Record<string, string | number>} Attributes */
/** @typedef {Node | string | false} Child */

/**
 * @template {Element} T
 * @param {T} node
 * @param {Attributes} attributes
 * @param {Child[]} children
 * @returns {T}
 */
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.append(...children.filter((child) => child !== false));
  return node;
}

/** @type {(tag: string, attributes?: Attributes, ...children: Child[]) => HTMLElement} */
export const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes?: Attributes, ...children: Child[]) => SVGElement} */
export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @type {(id: string) => any} */
export const byId = (id) => document.getElementById(id);

/** @type {(text: string) => HTMLElement} */
export const note = (text) => html("p", { class: "note" }, text);

/** A full-width button that selects a span of the source.
 * @type {(className: string, span: Span, reveal: Reveal, ...children: Child[]) => HTMLElement} */
export function sourceButton(className, span, reveal, ...children) {
  const button = html("button", { type: "button", class: `row ${className}` }, ...children);
  button.addEventListener("click", () => reveal(span));
  return button;
}
