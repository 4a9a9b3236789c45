// Measures each edit that the user makes, whether by key, paste, drag or undo.

import { source } from "./editor.js";
import { recordedText } from "./work.js";

/** @typedef {object} Edit
 * @property {number} removed characters
 * @property {boolean} isAnotherPage little or nothing of the text is from the page before
 * @property {string} excerpt the text around its end */

const excerpt = { before: 50, after: 20 }; // characters
const block = 1024;

/** Counts how many characters two texts share, taking their parts from one end. Whole blocks compare far faster.
 * @type {(a: string, b: string, most: number, part: (text: string, from: number, to: number) => string) => number} */
function shared(a, b, most, part) {
  let n = 0;
  for (const step of [block, 1]) {
    while (n + step <= most && part(a, n, n + step) === part(b, n, n + step)) n += step;
  }
  return n;
}

/** Two pages of one template have much in common, so an edit of the whole selected text keeps nothing.
 * @type {(before: string, now: string, wasAllSelected: boolean) => Edit} */
function measure(before, now, wasAllSelected) {
  const most = wasAllSelected ? 0 : Math.min(before.length, now.length);
  const head = shared(before, now, most, (text, from, to) => text.slice(from, to));
  const tail = shared(before, now, most - head, (text, from, to) => text.slice(text.length - to, text.length - from));
  const end = now.length - tail;
  return {
    removed: before.length - head - tail,
    isAnotherPage: head + tail === 0 || head + tail < now.length / 2,
    excerpt: now.slice(Math.max(0, end - excerpt.before), end + excerpt.after).replace(/\s+/g, " ").trim(),
  };
}

/** @type {(action: (edit: Edit) => void) => void} */
export function onEdit(action) {
  let wasAllSelected = false;
  source.addEventListener("beforeinput", ({ inputType }) => {
    const replacesSelection = !inputType.startsWith("history");
    wasAllSelected = replacesSelection && source.selectionEnd - source.selectionStart === source.textLength;
  });
  source.addEventListener("input", () => {
    const edit = measure(recordedText(), source.value, wasAllSelected);
    wasAllSelected = false;
    action(edit);
  });
}
