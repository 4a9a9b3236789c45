// The source pane: its text, and the selection of a part of it.

import { byId, html } from "./dom.js";
import { numberLines } from "./gutter.js";

/** @type {HTMLTextAreaElement} */
export const source = byId("source");

/** Where Escape goes back to.
 * @type {Element | null} */
let origin = null;

/** Puts in a new text, with nothing for Ctrl+Z to undo.
 * @type {(text: string) => void} */
export function setText(text) {
  if (text === source.value) return;
  const hadFocus = document.activeElement === source;
  // Chromium would apply the old text's undo steps to the new one. It drops them when their element leaves the page.
  byId("gutter").after(source);
  source.value = text;
  source.setSelectionRange(0, 0);
  if (hadFocus) source.focus();
  source.scrollTo(0, 0);
  numberLines();
}

/** Returns where a text ends in the editor. A textarea cannot tell, so a twin of it is laid out.
 * @type {(text: string) => {left: number, top: number}} */
function endOf(text) {
  const { whiteSpace, lineHeight } = getComputedStyle(source);
  const lines = text.split("\n");
  const skipped = whiteSpace === "pre" ? lines.length - 1 : 0; // lines that do not wrap need only be counted
  const end = html("span", {}, "\u200b");
  const twin = html("div", { id: "twin" }, lines.slice(skipped).join("\n"), end);
  twin.style.width = `${source.clientWidth}px`;
  source.after(twin);
  const place = { left: end.offsetLeft, top: end.offsetTop + skipped * parseFloat(lineHeight) };
  twin.remove();
  return place;
}

/** @type {(start: number, end: number) => void} */
export function select(start, end) {
  if (document.activeElement !== source) origin = document.activeElement;
  source.inputMode = "none"; // a phone's keyboard would cover the result
  source.focus();
  source.setSelectionRange(start, end);

  const { left, top } = endOf(source.value.slice(0, start));
  source.scrollTop = top - source.clientHeight / 3;
  source.scrollLeft = left < source.clientWidth / 2 ? 0 : left - source.clientWidth / 4;
}

byId("enlarge").addEventListener("click", () => {
  const isEnlarged = byId("input").classList.toggle("enlarged");
  byId("enlarge").textContent = isEnlarged ? "Shrink" : "Enlarge";
});
source.addEventListener("pointerdown", () => source.removeAttribute("inputmode"));
source.addEventListener("blur", () => source.removeAttribute("inputmode"));
source.addEventListener("keydown", (event) => {
  if (event.key !== "Escape") return;
  const back = origin?.isConnected && origin !== document.body ? origin : byId("view");
  back.focus();
});
