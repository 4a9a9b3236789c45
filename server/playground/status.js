// The status line. What it says is true of one moment, so the next change clears it.

import { byId } from "./dom.js";

/** @type {(node: HTMLElement, text: string) => void} */
function write(node, text) {
  if (node.textContent !== text) node.textContent = text; // or a screen reader would say it again
}

let endsWithAnswer = false;

/** @type {(text: string) => void} */
export function say(text) {
  endsWithAnswer = false;
  write(byId("status"), text);
}

/** Says what is true only until the service next answers.
 * @type {(text: string) => void} */
export function sayMeanwhile(text) {
  say(text);
  endsWithAnswer = true;
}

export function serviceAnswered() {
  sayOfService("");
  if (endsWithAnswer) say("");
}

/** Says how things stand with the service, above the result.
 * @type {(text: string) => void} */
export const sayOfService = (text) => write(byId("connection"), text);

/** Listens for an event, and reports a failure in the status line.
 * @type {(target: EventTarget, type: string, action: (event: any) => unknown) => void} */
export function on(target, type, action) {
  target.addEventListener(type, async (event) => {
    try {
      await action(event);
    } catch (error) {
      sayMeanwhile(`That did not work. ${error instanceof Error ? error.message : error}`);
    }
  });
}
