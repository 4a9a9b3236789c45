// A tree that is one Tab stop, is walked with the arrow keys, and draws only its open branches.
// https://www.w3.org/WAI/ARIA/apg/patterns/treeview/

import { byKey, html, redraw } from "./dom.js";
import { folds } from "./folds.js";

/**
 * @typedef {object} Branch
 * @property {string} key tells it from its siblings
 * @property {string} kind its class
 * @property {import("./dom.js").Child[]} label
 * @property {() => void} [choose]
 * @property {() => Branch[]} [children]
 * @property {boolean} [open] at first
 *
 * @typedef {{branch: Branch, key: string, parent: string, open: boolean, node: HTMLElement}} Line
 */

const batch = 100; // siblings
// Shared items can make a tree exponential in the page, so past this many lines nothing opens unasked.
const maxUnasked = 300;

/** @type {(name: string, roots: Branch[]) => HTMLElement} */
export function tree(name, roots) {
  const list = html("div", { class: "tree", role: "tree", "aria-label": name });
  /** @type {Line[]} */
  let lines = [];

  /** @type {(branches: Branch[], parent: string, level: number) => void} */
  function addLines(branches, parent, level) {
    const shown = branches.slice(0, folds.get(parent) || batch);
    if (shown.length < branches.length) shown.push(more(parent, shown.length, branches));
    shown.forEach((branch, i) => {
      const key = `${parent}/${branch.key}`;
      const wanted = folds.get(key) ?? (branch.open && lines.length < maxUnasked);
      const open = Boolean(branch.children && wanted);
      const position = { "aria-level": level, "aria-posinset": i + 1, "aria-setsize": shown.length };
      const node = html("div", { role: "treeitem", class: branch.kind, "data-key": key, tabindex: -1, ...position },
        html("span", { class: "twisty", "aria-hidden": true }),
        html("span", { class: "label" }, ...branch.label));
      node.style.setProperty("--level", String(level - 1));
      if (branch.children) node.ariaExpanded = String(open);
      lines.push({ branch, key, parent, open, node });
      if (open) addLines(branch.children?.() ?? [], key, level + 1);
    });
  }

  /** It has the key of the first sibling that it hides, which so takes over the focus.
   * @type {(parent: string, shown: number, all: Branch[]) => Branch} */
  const more = (parent, shown, all) => ({
    key: all[shown].key,
    kind: "more",
    label: [`Show more (${all.length - shown} left)`],
    choose: () => show(parent, shown + batch),
  });

  function draw() {
    lines = [];
    addLines(roots, name, 1);
    if (lines.length > 0) lines[0].node.tabIndex = 0;
    redraw(list, lines.map(({ node }) => node));
  }

  /** @type {(key: string, children: number) => void} */
  function show(key, children) {
    folds.set(key, children);
    draw();
  }

  /** @type {(line: Line) => void} */
  const toggle = ({ key, open }) => show(key, open ? 0 : batch);

  /** @type {(line: Line) => void} */
  function choose(line) {
    const { children, choose } = line.branch;
    if (children && !(line.open && choose)) toggle(line);
    choose?.();
  }

  /** @type {(event: Event) => number} */
  const indexOf = ({ target }) => lines.findIndex(({ node }) => node.contains(/** @type {Node} */ (target)));

  list.addEventListener("focusin", ({ target }) => {
    for (const { node } of lines) node.tabIndex = node === target ? 0 : -1;
  });
  list.addEventListener("click", (event) => {
    const line = lines[indexOf(event)];
    if (line?.branch.children && event.target === line.node.firstChild) toggle(line);
    else if (line) choose(line);
  });
  list.addEventListener("keydown", (event) => {
    const at = indexOf(event);
    const line = lines[at];
    /** @type {Record<string, () => void>} */
    const actions = {
      ArrowDown: () => lines[at + 1]?.node.focus(),
      ArrowUp: () => lines[at - 1]?.node.focus(),
      ArrowRight: () => (line.open ? lines[at + 1]?.node.focus() : line.branch.children && toggle(line)),
      ArrowLeft: () => (line.open ? toggle(line) : byKey(list, line.parent)?.focus()),
      Home: () => lines[0].node.focus(),
      End: () => lines.at(-1)?.node.focus(),
      Enter: () => choose(line),
      " ": () => (line.branch.children ? toggle(line) : choose(line)),
    };
    if (!actions[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    actions[event.key]();
  });

  draw();
  return list;
}
