// What the user has opened and closed. It lasts through edits, and ends with the page.

import { html } from "./dom.js";

/** How many members each part shows, by its key: 0 if it is closed.
 * @type {Map<string, number>} */
export const folds = new Map();

/** A part that is closed at first, and is drawn only once it is open.
 * @type {(key: string, label: import("./dom.js").Child[], content: () => Node[]) => HTMLElement} */
export function fold(key, label, content) {
  const details = /** @type {HTMLDetailsElement} */ (html("details"));
  details.append(html("summary", { "data-key": key }, ...label));
  function fill() {
    folds.set(key, Number(details.open));
    if (details.open && details.children.length === 1) details.append(...content());
  }
  details.open = Boolean(folds.get(key));
  details.addEventListener("toggle", fill);
  fill();
  return details;
}
