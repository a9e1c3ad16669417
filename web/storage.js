// What this browser keeps between visits: each book and its files in IndexedDB, and short texts beside them.

/** Two servers may share an origin behind a proxy. */
const NAME = `givens:${location.pathname}`;
const STORE = "manuscript";
/** The one book of a page that kept no others. Its texts have no prefix. */
const ONLY_BOOK = "manuscript";
const tabs = new BroadcastChannel(NAME);

/**
 * What the list of books needs to know of one.
 * @typedef {object} Spine
 * @property {string} book
 * @property {string} name
 * @property {number} count Its puzzles.
 * @property {number} time
 * @property {number} revision
 * @property {string[]} files The keys of all that it or its history holds.
 */

// `crypto.randomUUID` needs HTTPS, which a server on an office network may lack.
export const newKey = () => crypto.getRandomValues(new BigUint64Array(1)).join();

/** The book of this tab. A reload keeps it, and a new tab starts another. @type {string} */
let book = history.state?.book ?? newKey();
history.replaceState({ book }, "");
/** That of the book as this tab has last read or written it. */
let revision = 0;

export const currentBook = () => book;

/** @param {string} other */
export function turnTo(other) {
  [book, revision] = [other, 0];
  history.replaceState({ book }, "");
}

/** The texts, for a browser that refuses to store them. @type {Map<string, string>} */
const unstored = new Map();

const prefixOf = (/** @type {string} */ own) => (own === ONLY_BOOK ? `${NAME}:` : `${NAME}:${own}:`);
const addressOf = (/** @type {string} */ key) => (key === "language" ? `${NAME}:` : prefixOf(book)) + key;

/** @param {string} key */
export function recall(key) {
  try {
    return unstored.get(addressOf(key)) ?? localStorage.getItem(addressOf(key)) ?? undefined;
  } catch {
    return undefined;
  }
}

/**
 * @param {string} key
 * @param {string | undefined} text Nothing forgets it.
 */
export function remember(key, text) {
  const address = addressOf(key);
  unstored.delete(address);
  try {
    if (text === undefined) localStorage.removeItem(address);
    else localStorage.setItem(address, text);
  } catch {
    if (text !== undefined) unstored.set(address, text);
  }
}

/** @type {Promise<IDBDatabase> | undefined} */
let database;

/**
 * Does some requests, and gives the result of the one that `ask` returns once all are safely written.
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => IDBRequest} ask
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
  await new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  return request.result;
}

const get = (/** @type {string} */ key) => transact("readonly", (store) => store.get(key)).catch(() => undefined);

/** @returns {Promise<Spine[]>} */
export const spines = () =>
  transact("readonly", (store) => store.getAll(IDBKeyRange.bound("spine ", "spine!"))).catch(() => []);

/**
 * What is stored of this tab's book. A tab without one takes up a book that is on no list yet.
 * It fails if the book is on the list and cannot be read.
 */
export async function load() {
  if (!(await get(book)) && !(await get(`spine ${ONLY_BOOK}`)) && (await get(ONLY_BOOK))) turnTo(ONLY_BOOK);
  const spine = await get(`spine ${book}`);
  const stored = await (spine ? transact("readonly", (store) => store.get(book)) : get(book));
  revision = spine?.revision ?? 0;
  return stored;
}

/**
 * @param {object} value
 * @param {Pick<Spine, "name" | "count" | "files">} about
 * @returns {Promise<"stored" | "refused" | "outdated">} The last, if another tab has saved the book meanwhile.
 */
export async function save(value, about) {
  const spine = { ...about, book, time: Date.now(), revision: revision + 1 };
  try {
    /** @type {Spine | undefined} */
    const before = await transact("readwrite", (store) => {
      const request = store.get(`spine ${book}`);
      request.onsuccess = () => {
        if ((request.result?.revision ?? revision) !== revision) return;
        for (const key of about.files.filter((own) => !request.result?.files.includes(own))) {
          if (files.has(key)) store.put(files.get(key), `file ${key}`);
        }
        store.put(value, book);
        store.put(spine, `spine ${book}`);
      };
      return request;
    });
    if ((before?.revision ?? revision) !== revision) return "outdated";
    revision++;
    tabs.postMessage(book);
    return "stored";
  } catch {
    return "refused";
  }
}

/** The files that this tab has had in hand. Each is stored once, with the first book that holds it. @type {Map<string, Blob>} */
const files = new Map();

/**
 * Keeps a copy of `file`, which may change on its disk, and gives its key.
 * @param {Blob} file
 */
export async function keepFile(file) {
  const key = newKey();
  files.set(key, new Blob([await file.arrayBuffer()]));
  return key;
}

/**
 * @param {string} key
 * @returns {Promise<Blob>}
 */
export async function fileOf(key) {
  const file = files.get(key) ?? (await get(`file ${key}`));
  if (!file) throw new Error("this browser has lost a file of the book");
  return file;
}

/** @param {string} start */
function forgetTexts(start) {
  for (const key of [...unstored.keys()].filter((own) => own.startsWith(start))) unstored.delete(key);
  for (const key of Object.keys(localStorage)) {
    if (key.startsWith(start) && key !== `${NAME}:language`) localStorage.removeItem(key);
  }
}

/**
 * Removes a book, and the files that no other holds.
 * @param {string} gone
 */
export async function forget(gone) {
  const all = await spines();
  const shared = new Set(all.flatMap((spine) => (spine.book === gone ? [] : spine.files)));
  const own = all.find((spine) => spine.book === gone)?.files.filter((key) => !shared.has(key)) ?? [];
  await transact("readwrite", (store) => {
    for (const key of [...own.map((file) => `file ${file}`), `spine ${gone}`]) store.delete(key);
    return store.delete(gone);
  });
  if (gone !== ONLY_BOOK) forgetTexts(prefixOf(gone));
  tabs.postMessage(gone);
}

/** Forgets all but the choice of language. */
export async function clear() {
  await transact("readwrite", (store) => store.clear());
  files.clear();
  forgetTexts(`${NAME}:`);
  tabs.postMessage(undefined);
}

/** @param {(isOwn: boolean) => void} follow Called when another tab has changed a book, be it this tab's or not. */
export const watchOtherTabs = (follow) =>
  tabs.addEventListener("message", ({ data }) => follow((data ?? book) === book));
