// The source pane: its text, and the selection of a part of it.

import { byId } from "./dom.js";
import { numberLines } from "./gutter.js";

/** @type {HTMLTextAreaElement} */
export const source = byId("source");

/** Where Escape goes back to.
 * @type {Element | null} */
let origin = null;

/** @type {(text: string) => void} */
export function setText(text) {
  source.value = text;
  source.setSelectionRange(0, 0);
  source.scrollTo(0, 0);
  numberLines();
}

/** @type {(start: number, end: number) => void} */
export function select(start, end) {
  if (document.activeElement !== source) origin = document.activeElement;
  source.inputMode = "none"; // a phone's keyboard would cover the result
  source.focus();
  source.setSelectionRange(start, end);

  const lines = source.value.slice(0, start).split("\n");
  const style = getComputedStyle(source);
  const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
  ruler.font = `${style.fontSize} ${style.fontFamily}`;
  const left = ruler.measureText(lines[lines.length - 1]).width;
  source.scrollTop = (lines.length - 1) * parseFloat(style.lineHeight) - source.clientHeight / 3;
  source.scrollLeft = left < source.clientWidth / 2 ? 0 : left - source.clientWidth / 4;
}

source.addEventListener("pointerdown", () => source.removeAttribute("inputmode"));
source.addEventListener("blur", () => source.removeAttribute("inputmode"));
source.addEventListener("keydown", (event) => {
  if (event.key !== "Escape") return;
  const back = origin?.isConnected && origin !== document.body ? origin : byId("view");
  back.focus();
});
