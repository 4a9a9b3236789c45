// Every node is built here, from text. Nothing in the playground parses a string as markup.

/** @typedef {Record<string, string | number | boolean>} Attributes */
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

/** @type {(...children: Child[]) => HTMLElement} */
export const note = (...children) => html("p", { class: "note" }, ...children);

/** Text that is left out if it is empty.
 * @type {(className: string, text?: string) => HTMLElement | false} */
export const span = (className, text) => !!text && html("span", { class: className, dir: "auto" }, text);

/** @type {(text: string, aside?: string) => HTMLElement} */
export const heading = (text, aside) => html("h3", {}, text, " ", span("aside", aside));

/** @type {(attributes: Attributes, action: () => void, ...children: Child[]) => HTMLElement} */
export function button(attributes, action, ...children) {
  const node = html("button", { type: "button", ...attributes }, ...children);
  node.addEventListener("click", action);
  return node;
}

/** Replaces a node's children. The focus passes to the new element that has the same data-key.
 * @type {(parent: HTMLElement, children: Child[]) => void} */
export function redraw(parent, children) {
  const focused = parent.contains(document.activeElement) && document.activeElement?.getAttribute("data-key");
  parent.replaceChildren(...children.filter((child) => child !== false));
  if (focused) byKey(parent, focused)?.focus({ preventScroll: true });
}

/** @type {(parent: ParentNode, key: string) => HTMLElement | null} */
export const byKey = (parent, key) => parent.querySelector(`[data-key="${CSS.escape(key)}"]`);

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
