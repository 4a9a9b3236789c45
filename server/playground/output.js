// The views that show the page in one of the service's formats.

import { html, note } from "./dom.js";
import { addressNote, noItems, onlyPart } from "./notes.js";
import { settings } from "./settings.js";
import { formatNamed } from "./setup.js";

const maxShown = 200_000; // characters
const placeholder = "https://page.invalid/";

/** @type {(name: string, text: string, summary: import("./model.js").Summary) => import("./dom.js").Child[]} */
export function outputView(name, text, summary) {
  if (text.trim() === "") {
    return [summary.types.length === 0 ? noItems() : note("The page has nothing that this format holds.")];
  }
  const isTidied = Boolean(formatNamed(name)?.tidy) && settings().reading === "strict";
  return [
    addressNote(summary, text.includes(placeholder) ? `${placeholder} stands in for it` : undefined),
    isTidied && note("This format is always tidy, so the strict reading does not apply."),
    text.length > maxShown && onlyPart(),
    html("pre", {}, text.slice(0, maxShown)),
  ];
}
