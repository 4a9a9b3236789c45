// The browser's two small stores. They hold a few million characters and a crash may lose their latest changes, but
// unlike the database they can be written to while a tab closes.

const prefix = `itemgraph ${location.pathname} `;

/** Any use of a store may throw, even naming it.
 * @type {<T>(action: () => T, otherwise: T) => T} */
function attempt(action, otherwise) {
  try {
    return action();
  } catch {
    return otherwise;
  }
}

/** @param {() => Storage} store */
const access = (store) => ({
  /** @type {(key: string) => any} */
  read: (key) => attempt(() => JSON.parse(store().getItem(prefix + key) ?? "null"), null),

  /** Reports whether it could.
   * @type {(key: string, value: unknown) => boolean} */
  write: (key, value) => attempt(() => {
    store().setItem(prefix + key, JSON.stringify(value));
    return true;
  }, false),

  /** @type {(key: string) => void} */
  remove: (key) => attempt(() => store().removeItem(prefix + key), undefined),

  /** @type {(start: string) => string[]} */
  keysFrom: (start) => attempt(() => Object.keys(store()), [])
    .filter((key) => key.startsWith(prefix + start))
    .map((key) => key.slice(prefix.length)),
});

export const ofTab = access(() => sessionStorage);
export const ofBrowser = access(() => localStorage);
