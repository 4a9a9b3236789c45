// From a place in the text that the service read to the same words in the text as it is now.

import { select, source } from "./editor.js";
import { say, sayMeanwhile } from "./status.js";

let readText = "";
/** @type {number[][]} */
let places = [];

/** @type {(text: string, itsPlaces: number[][]) => void} */
export function setPlaces(text, itsPlaces) {
  readText = text;
  places = itsPlaces;
}

/** The service counts bytes of UTF-8, and a textarea units of UTF-16.
 * @type {(text: string, offsets: number[]) => number[]} */
function inUnits(text, offsets) {
  const bytes = new TextEncoder().encode(text);
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  return offsets.map((offset) => decoder.decode(bytes.subarray(0, offset)).length);
}

/** Returns how far a range has moved, or nothing unless all the edits lie on one side of it.
 * @type {(before: string, now: string, start: number, end: number) => number | undefined} */
function shiftOf(before, now, start, end) {
  if (now.startsWith(before.slice(0, end))) return 0;
  if (now.endsWith(before.slice(start))) return now.length - before.length;
  return undefined;
}

/** Selects a place in the source, and says something of it.
 * @type {(place: number, remark?: string) => void} */
export function reveal(place, remark = "") {
  const [start, end] = inUnits(readText, places[place]);
  const shift = shiftOf(readText, source.value, start, end);
  if (shift === undefined) return sayMeanwhile("That part of the page has changed since this result was made.");
  say(remark);
  select(start + shift, end + shift);
}
