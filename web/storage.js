// What this browser keeps between visits: the manuscript in IndexedDB, and short texts beside it.

/** Two servers may share an origin behind a proxy. */
const NAME = `givens:${location.pathname}`;
const STORE = "manuscript";
const tabs = new BroadcastChannel(NAME);

/** The texts, for a browser that refuses to store them. @type {Map<string, string>} */
const unstored = new Map();

/** @param {string} key */
export function recall(key) {
  try {
    return unstored.get(key) ?? localStorage.getItem(`${NAME}:${key}`) ?? undefined;
  } catch {
    return undefined;
  }
}

/**
 * @param {string} key
 * @param {string | undefined} text Nothing forgets it.
 */
export function remember(key, text) {
  unstored.delete(key);
  try {
    if (text === undefined) localStorage.removeItem(`${NAME}:${key}`);
    else localStorage.setItem(`${NAME}:${key}`, text);
  } catch {
    if (text !== undefined) unstored.set(key, text);
  }
}

/** @type {Promise<IDBDatabase> | undefined} */
let database;

/**
 * Does one request, and gives its result once that is safely written.
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => IDBRequest} ask
 * @returns {Promise<unknown>}
 */
async function transact(mode, ask) {
  database ??= new Promise((resolve, reject) => {
    const opening = indexedDB.open(NAME);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => reject(opening.error);
  });
  const transaction = (await database).transaction(STORE, mode);
  const request = ask(transaction.objectStore(STORE));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

export const load = () => transact("readonly", (store) => store.get(STORE)).catch(() => undefined);

/**
 * @param {object} value
 * @returns {Promise<boolean>} Whether the browser took it.
 */
export async function save(value) {
  try {
    await transact("readwrite", (store) => store.put(value, STORE));
    tabs.postMessage("saved");
    return true;
  } catch {
    return false;
  }
}

/** Forgets all but the choice of language. */
export async function clear() {
  await transact("readwrite", (store) => store.clear());
  unstored.clear();
  for (const key of Object.keys(localStorage)) {
    if (key.startsWith(`${NAME}:`) && key !== `${NAME}:language`) localStorage.removeItem(key);
  }
  tabs.postMessage("cleared");
}

/** @param {() => void} follow Called when another tab has saved, so that neither overwrites the other. */
export const watchOtherTabs = (follow) => tabs.addEventListener("message", follow);
