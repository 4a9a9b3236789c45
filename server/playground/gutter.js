// Line numbers. Only those in sight exist, so a long page costs no more than a short one.

import { byId } from "./dom.js";

/** @type {HTMLTextAreaElement} */
const source = byId("source");
const numbers = byId("numbers");
const lineHeight = parseFloat(getComputedStyle(source).lineHeight);

// These are kept, since asking for them after a key would lay the text out once more.
let scrolled = 0;
let height = 0;

/** @type {(text: string, most: number) => number} */
function countLines(text, most) {
  let lines = 1;
  for (let at = text.indexOf("\n"); at >= 0 && lines < most; at = text.indexOf("\n", at + 1)) lines++;
  return lines;
}

export function numberLines() {
  const above = Math.max(0, Math.floor(scrolled / lineHeight) - 1);
  const last = countLines(source.value, Math.ceil((scrolled + height) / lineHeight) + 1);
  const text = Array.from({ length: last - above }, (_, i) => above + i + 1).join("\n");
  if (numbers.textContent !== text) numbers.textContent = text;
  numbers.style.translate = `0 ${above * lineHeight - scrolled}px`;
}

source.addEventListener("input", numberLines);
source.addEventListener("scroll", () => {
  scrolled = source.scrollTop;
  numberLines();
});
new ResizeObserver(([{ contentRect }]) => {
  height = contentRect.height;
  numberLines();
}).observe(source);
