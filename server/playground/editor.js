// The source pane: line numbers, and the selection of spans.

import { byId } from "./dom.js";

/** @type {HTMLTextAreaElement} */
export const source = byId("source");
const gutter = byId("gutter");

/** @type {Element | null} */
let origin = null;

export function numberLines() {
  const lines = source.value.split("\n").length;
  gutter.textContent = Array.from({ length: lines }, (_, i) => i + 1).join("\n");
  gutter.scrollTop = source.scrollTop;
}

/** Selects a span. The service counts bytes of UTF-8, and a textarea units of UTF-16.
 * @param {import("./dom.js").Span} span */
export function reveal(span) {
  const bytes = new TextEncoder().encode(source.value);
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  const before = decoder.decode(bytes.subarray(0, span.offset));
  const length = decoder.decode(bytes.subarray(span.offset, span.end)).length;
  origin = document.activeElement;
  source.focus();
  source.setSelectionRange(before.length, before.length + length);

  const style = getComputedStyle(source);
  const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
  ruler.font = `${style.fontSize} ${style.fontFamily}`;
  const left = ruler.measureText(before.slice(before.lastIndexOf("\n") + 1)).width;
  source.scrollTop = (span.line - 1) * parseFloat(style.lineHeight) - source.clientHeight / 3;
  source.scrollLeft = left < source.clientWidth / 2 ? 0 : left - source.clientWidth / 4;
}

source.addEventListener("scroll", () => (gutter.scrollTop = source.scrollTop));
source.addEventListener("keydown", (event) => {
  if (event.key !== "Escape") return;
  const back = origin?.isConnected && origin !== document.body && origin !== source ? origin : byId("view");
  back.focus();
});
