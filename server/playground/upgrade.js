// Turns work that was stored in format 1 into versions. That format had two keys in each of the small stores:
// "state" for the page in the editor, and "replaced" for the pages under Undo and Redo.

import { digestOf } from "./labels.js";
import { ofBrowser, ofTab } from "./storage.js";
import { keep, save } from "./versions.js";

/** @typedef {import("./labels.js").State} State */

const stores = [ofTab, ofBrowser];

/** It follows from the content, so two tabs that upgrade at once make one version.
 * @type {(state: State) => string} */
const idOf = (state) => `0-${digestOf(JSON.stringify(state))}`;

/** Returns the id of the version that this tab had in its editor, if it had one.
 * @type {() => Promise<string | undefined>} */
export async function upgrade() {
  const replaced = stores.map((store) => store.read("replaced") ?? {});
  const [ofThisTab, lastLeft] = stores.map((store) => store.read("state"));
  const oldestFirst = [...replaced.flatMap(({ past, future }) => [past, future].flat()), ofThisTab, lastLeft]
    .filter((state) => typeof state?.page === "string");
  const start = Date.now() - oldestFirst.length; // the format had no times
  oldestFirst.forEach((state, i) =>
    keep({ id: idOf(state), revision: start + i, time: start + i, remark: "Kept from an earlier release", state }));
  if (await save()) {
    for (const store of stores) ["state", "replaced"].forEach(store.remove);
  }
  return ofThisTab ? idOf(ofThisTab) : undefined;
}
