// Keeps the recent versions of the user's pages. Only the visit that began a version ever changes it.
//
// A change waits in memory for a moment, and then goes to the database. A tab that is left before then parks it in
// the browser's small store, and the next visit takes it from there.

import { resultOf, transact } from "./database.js";
import { labelOf, newestFirst, surplus } from "./labels.js";
import { say } from "./status.js";
import { ofBrowser } from "./storage.js";

/** @typedef {import("./database.js").Stores} Stores */
/** @typedef {import("./labels.js").Label} Label */
/** @typedef {import("./labels.js").Version} Version */

const parked = "parked ";

/** The versions that the database does not have yet, by their ids.
 * @type {Map<string, Version>} */
const waiting = new Map();
let timer = 0;

/** A long page takes longer to store, and waits longer.
 * @type {(version: Version) => void} */
export function keep(version) {
  waiting.set(version.id, version);
  timer ||= setTimeout(save, Math.min(100 + String(version.state.page).length / 500, 1500));
}

/** @type {(stores: Stores, id: string) => void} */
function remove({ labels, states }, id) {
  labels.delete(id);
  states.delete(id);
}

/** @type {(stores: Stores, versions: Version[]) => Promise<void>} */
async function write(stores, versions) {
  for (const version of versions) {
    const stored = await resultOf(stores.labels.get(version.id));
    if (stored?.revision >= version.revision) continue; // it was parked, and its tab has saved it since
    stores.labels.put(labelOf(version));
    stores.states.put(version.state, version.id);
  }
  for (const { id } of surplus(await resultOf(stores.labels.getAll()))) remove(stores, id);
}

/** Reports whether all that waits could be parked. */
const park = () => [...waiting.values()].every((version) => ofBrowser.write(parked + version.id, version));

/** Stores what waits, and reports whether the database took it.
 * @type {() => Promise<boolean>} */
export async function save() {
  clearTimeout(timer);
  timer = 0;
  const versions = [...waiting.values()];
  if (versions.length === 0) return true;
  try {
    await transact("readwrite", (stores) => write(stores, versions));
  } catch {
    if (!park()) say("The browser cannot store this page, so a reload would lose it.");
    return false;
  }
  for (const version of versions) {
    if (waiting.get(version.id) === version) waiting.delete(version.id);
    if (ofBrowser.read(parked + version.id)?.revision <= version.revision) ofBrowser.remove(parked + version.id);
  }
  return true;
}

export function takeParked() {
  for (const version of ofBrowser.keysFrom(parked).map(ofBrowser.read)) {
    const isKnown = !version || (waiting.get(version.id)?.revision ?? 0) >= version.revision;
    if (!isKnown) keep(version);
  }
}

/** Returns the labels of all versions, the newest first.
 * @type {() => Promise<Label[]>} */
export async function allLabels() {
  const unsaved = [...waiting.values()].map(labelOf);
  /** @type {Label[]} */
  const stored = await transact("readonly", ({ labels }) => resultOf(labels.getAll())).catch(() => []);
  return newestFirst([...unsaved, ...stored.filter(({ id }) => !unsaved.some((label) => label.id === id))]);
}

/** @type {(id: string) => Promise<import("./labels.js").State | undefined>} */
export const stateOf = async (id) =>
  waiting.get(id)?.state ?? transact("readonly", ({ states }) => resultOf(states.get(id))).catch(() => undefined);

/** @type {(spared: string) => Promise<void>} */
export async function deleteAllBut(spared) {
  const ids = (await allLabels()).map(({ id }) => id).filter((id) => id !== spared);
  for (const id of ids) {
    waiting.delete(id);
    ofBrowser.remove(parked + id);
  }
  await transact("readwrite", async (stores) => ids.forEach((id) => remove(stores, id)));
}

// A phone may close a hidden tab with no further event.
document.addEventListener("visibilitychange", () => {
  if (!document.hidden) return;
  park();
  save();
});
addEventListener("pagehide", park);
addEventListener("beforeunload", (event) => {
  if (!park()) event.preventDefault();
});
