// Undo and redo. The browser has the typing since the last replacement. What it remembers from before that would be
// applied to the wrong text, so there the replacements take over.

import { byId } from "./dom.js";
import { source } from "./editor.js";
import { isAsPlaced, redo, undo, work } from "./work.js";

let hasTyped = false;

/** @type {(event: Event, inputType: string) => void} */
function takeOver(event, inputType) {
  const undoes = inputType === "historyUndo" && isAsPlaced();
  const redoes = inputType === "historyRedo" && !hasTyped;
  if (!undoes && !redoes) return;
  event.preventDefault();
  if (undoes) undo();
  else redo();
}

/** @type {(event: KeyboardEvent) => string} */
function inputTypeOf({ key, ctrlKey, metaKey, shiftKey, altKey }) {
  if (!(ctrlKey || metaKey) || altKey) return "";
  if (key.toLowerCase() === "z") return shiftKey ? "historyRedo" : "historyUndo";
  return key === "y" && ctrlKey ? "historyRedo" : "";
}

/** A button that has done its last step is hidden, and hands the focus to the other.
 * @type {(id: string, action: () => void, otherId: string) => void} */
function wire(id, action, otherId) {
  byId(id).addEventListener("click", () => {
    action();
    if (byId(id).hidden) byId(otherId).focus();
  });
}

export function offerUndo() {
  wire("undo", undo, "redo");
  wire("redo", redo, "undo");
  work.addEventListener("replace", () => (hasTyped = false));
  source.addEventListener("input", () => (hasTyped = true));
  source.addEventListener("beforeinput", (event) => takeOver(event, event.inputType));
  addEventListener("keydown", (event) => {
    if (!(event.target instanceof HTMLInputElement)) takeOver(event, inputTypeOf(event));
  });
}
