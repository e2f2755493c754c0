// What this site keeps in its visitor's browser. Later releases must read `tables`.

import { STORE_NAME } from "./places.js";

/** @typedef {"tables" | "cache"} Shelf The second holds only what can be worked out again. */

/** @type {Promise<IDBDatabase> | undefined} */
let opened;

/** @returns {Promise<IDBDatabase>} */
const open = () =>
  new Promise((resolve, reject) => {
    const request = indexedDB.open(STORE_NAME, 1);
    request.onupgradeneeded = () => {
      for (const shelf of ["tables", "cache"]) request.result.createObjectStore(shelf);
    };
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @template T @param {Shelf} shelf @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => IDBRequest<T>} ask @returns {Promise<T>} */
async function use(shelf, mode, ask) {
  const transaction = (await (opened ??= open())).transaction(shelf, mode);
  const request = ask(transaction.objectStore(shelf));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

/** A browser that allows no storage has nothing. @param {Shelf} shelf @param {string} key */
export const get = (shelf, key) =>
  use(shelf, "readonly", (store) => store.get(key)).catch(() => undefined);

/** @param {Shelf} shelf */
export const getAll = (shelf) => use(shelf, "readonly", (store) => store.getAll()).catch(() => []);

/** Whether it was kept. @param {Shelf} shelf @param {string} key @param {unknown} value */
export const put = (shelf, key, value) =>
  use(shelf, "readwrite", (store) => store.put(value, key)).then(
    () => true,
    () => false,
  );

/** @param {Shelf} shelf @param {string} key */
export const remove = (shelf, key) => use(shelf, "readwrite", (store) => store.delete(key));
