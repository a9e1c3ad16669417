// What a released page kept in a browser opens, whole. `tests/stored/README.md` tells where it is from.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";

import { click, idle, mendedFile, rows, summary } from "./actions.js";
import { startSuite } from "./support.js";

const { pageTest } = await startSuite();

/**
 * Puts the work back into the browser. A file stands in it as `{blob: text}`.
 * @param {{database: string, texts: Record<string, string>}} stored
 */
async function restore({ database, texts }) {
  const value = JSON.parse(database, (_, own) => (own?.blob === undefined ? own : new Blob([own.blob])));
  Object.assign(localStorage, texts);
  const opening = indexedDB.open("givens:/");
  await new Promise((resolve) => (opening.onsuccess = resolve));
  const transaction = opening.result.transaction("manuscript", "readwrite");
  transaction.objectStore("manuscript").put(value, "manuscript");
  await new Promise((resolve) => (transaction.oncomplete = resolve));
  opening.result.close();
}

/**
 * What a row of the list shows of the stored work: its label, its rating, its changes and its file. Its number and
 * its verdict are the service's, which checks more with each release.
 * @param {string} row
 */
function keptOf(row) {
  const [, , label, rating, verdict = "", file] = row.split("\n");
  return [label, rating, /Repaired.*/.exec(verdict)?.[0], file];
}

pageTest("the work of format version 2 opens with its parts and its history", async (page) => {
  const stored = JSON.parse(await readFile(new URL("../stored/2/page.json", import.meta.url), "utf8"));
  await page.evaluate(restore, { database: JSON.stringify(stored.database), texts: stored.texts });
  await page.reload();
  await idle(page);
  // The ratings come later, and are not stored.
  await rows(page)
    .filter({ hasText: /\d\.\d/ })
    .nth(5)
    .waitFor();
  assert.deepEqual((await rows(page).allInnerTexts()).map(keptOf), stored.rows.map(keptOf));
  assert.match(await page.locator("#parts").innerText(), /published\.csv/);
  assert.match(await rows(page).nth(1).innerText(), /Repeat/, "the catalogue holds");
  assert.equal(await page.getByLabel("Correct what the file says").inputValue(), "half done");
  await click(page, "Undo");
  assert.equal(parseInt(await summary(page)), parseInt(stored.summaryAfterUndo));
  assert.deepEqual(JSON.parse(await mendedFile(page)), stored.fileAfterUndo);
});
