// The browser's database, which all tabs share and which outlasts a crash.
// It has each version's label apart from its state, so that listing the versions reads no page.

/** @typedef {{labels: IDBObjectStore, states: IDBObjectStore}} Stores */

const format = 2; // format 1 had no database; see upgrade.js

/** @type {(request: IDBRequest) => Promise<any>} */
export const resultOf = (request) => new Promise((resolve, reject) => {
  request.onsuccess = () => resolve(request.result);
  request.onerror = () => reject(request.error);
});

/** @type {() => Promise<IDBDatabase>} */
function open() {
  const request = indexedDB.open(`itemgraph ${location.pathname}`, format);
  request.onupgradeneeded = () => {
    request.result.createObjectStore("labels", { keyPath: "id" });
    request.result.createObjectStore("states");
  };
  return resultOf(request);
}

/** Does some work in one transaction, and returns its result once that is committed.
 * @type {<T>(mode: IDBTransactionMode, work: (stores: Stores) => Promise<T>) => Promise<T>} */
export async function transact(mode, work) {
  const database = await open();
  const transaction = database.transaction(["labels", "states"], mode);
  database.close(); // once the transaction ends, so that an idle tab holds up no other
  const committed = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  const stores = { labels: transaction.objectStore("labels"), states: transaction.objectStore("states") };
  const [result] = await Promise.all([work(stores), committed]);
  return result;
}
