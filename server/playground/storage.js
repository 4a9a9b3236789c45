// Keeps work in the browser. Each tab has its own copy, and a new tab starts from the one that was last left.

const prefix = `itemgraph ${location.pathname} `;

/** The keys whose latest values the tab could not keep.
 * @type {Set<string>} */
const unkept = new Set();

/** A browser may refuse even to name a store, so each is a function.
 * @typedef {() => Storage} Store */

/** @type {Store} */
const ofTab = () => sessionStorage;
/** @type {Store} */
const ofBrowser = () => localStorage;

/** @type {(store: Store, key: string, value: unknown) => boolean} */
function write(store, key, value) {
  try {
    store().removeItem(prefix + key); // if the new value does not fit, the old one must not pass for it
    store().setItem(prefix + key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** @type {(store: Store, key: string) => any} */
function read(store, key) {
  try {
    return JSON.parse(store().getItem(prefix + key) ?? "null");
  } catch {
    return null;
  }
}

/** Keeps a value for this tab, and reports whether it could.
 * @type {(key: string, value: unknown) => boolean} */
export function keep(key, value) {
  if (write(ofTab, key, value)) unkept.delete(key);
  else unkept.add(key);
  return !unkept.has(key);
}

/** @type {(key: string, value: unknown) => void} */
export const keepForNewTabs = (key, value) => void write(ofBrowser, key, value);

/** @type {(key: string) => any} */
export const recall = (key) => read(ofTab, key) ?? read(ofBrowser, key);

export const isAllKept = () => unkept.size === 0;
