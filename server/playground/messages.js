// The Lint view, and the count on its tab.

import { button, byId, html, note } from "./dom.js";
import { fold } from "./folds.js";
import { grouped } from "./model.js";
import { reveal } from "./places.js";

/** @typedef {import("./model.js").Message} Message */

/** @type {(message: Message) => boolean} */
const isError = ({ severity }) => severity === "error";

/** @type {(messages: Message[]) => void} */
export function showCount(messages) {
  const badge = byId("lint-count");
  const count = String(messages.length);
  if (badge.textContent !== count) badge.textContent = count;
  badge.toggleAttribute("hidden", messages.length === 0);
  badge.classList.toggle("error", messages.some(isError));
}

/** @type {(message: Message) => HTMLElement} */
export const messageEntry = ({ severity, position, rule, problem, effect, fix, place }) =>
  button({ class: "message", "data-key": `message ${place}` }, () => reveal(place),
    html("span", { class: "aside" }, html("b", { class: severity }, severity), ` at ${position} · ${rule}`),
    html("span", {}, problem),
    html("span", { class: "detail" }, `Effect: ${effect}`),
    html("span", { class: "detail" }, `Fix: ${fix}`));

/** Errors come first, and the repeats of a problem are folded under it.
 * @type {(messages: Message[]) => Node[]} */
export function messageList(messages) {
  if (messages.length === 0) return [note("No faults found.")];
  const errorsFirst = messages.toSorted((a, b) => Number(isError(b)) - Number(isError(a)));
  const entries = grouped(errorsFirst, ({ problem }) => problem).map(([problem, [first, ...repeats]]) =>
    html("li", {},
      messageEntry(first),
      repeats.length > 0 &&
        fold(`lint ${problem}`, [`${repeats.length} more like it`], () => repeats.map(messageEntry))));
  return [html("ul", { class: "messages" }, ...entries)];
}
