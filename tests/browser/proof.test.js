// Signing off a PDF: its own pages, findings that are accepted, pages that are skipped, and the reports.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";

import { click, download, drop, idle, marked, reload, rows, shared, summary, title, upload } from "./actions.js";
import { HARD, PUZZLE } from "./puzzles.js";
import { startSuite } from "./support.js";

/** @import { Page } from "playwright-core" */

const { pageTest, server } = await startSuite();
const [BOOK, ANSWERS] = [shared("page/puzzles.pdf"), shared("page/soluciones-swapped.pdf")];
const SWAPPED = "12 puzzles: 10 pass, 2 fail";

/**
 * @param {string} options
 * @param {string} body
 */
async function render(options, body) {
  const response = await fetch(`${server.url}/render?${options}`, { method: "POST", body });
  assert.equal(response.status, 200);
  return Buffer.from(await response.arrayBuffer());
}

/**
 * @param {Page} page
 * @param {RegExp} name
 */
const sheet = (page, name) => page.locator("#sheet").getByRole("img", { name }).waitFor();

pageTest("a fault is marked on the page that must change, and a click there chooses its puzzle", async (page) => {
  await drop(page, "h1", BOOK, ANSWERS);
  await sheet(page, /^Page \d of soluciones-swapped\.pdf$/);
  assert.ok((await page.locator("#sheet .fault").count()) > 0);
  const faulty = await title(page);
  await page.locator("#sheet .grid").first().click();
  assert.notEqual(await title(page), faulty);
  await rows(page).last().click();
  await sheet(page, /^Page \d of puzzles\.pdf$/);
  assert.equal(await page.locator("#sheet .fault").count(), 0);
  const last = Number(await page.getByLabel("Page of the file").inputValue());
  await click(page, "Page before");
  await sheet(page, new RegExp(`^Page ${last - 1} of puzzles`));
});

pageTest("a doubtful cell is marked on its picture", async (page) => {
  const svg = String(await render("format=svg", PUZZLE));
  await upload(page, "blotted.svg", svg.replace("</svg>", '<path d="M265 22h30l-22 14 24 22h-34l10-16z"/></svg>'));
  assert.deepEqual(await marked(page, "doubtful"), ["r1c4"]);
  await sheet(page, /blotted\.svg/);
  const [doubt, grid] = [
    await page.locator("#sheet .doubt").boundingBox(),
    await page.locator("#sheet .grid").boundingBox(),
  ];
  assert.ok(doubt && grid);
  const cell = (/** @type {number} */ offset) => Math.floor((9 * (offset + doubt.width / 2)) / grid.width) + 1;
  assert.deepEqual([cell(doubt.y - grid.y), cell(doubt.x - grid.x)], [1, 4]);
});

pageTest("puzzles go by their printed numbers and folios, which the search finds", async (page) => {
  const options = "format=pdf&per_page=1&front_matter=false&answers=false&first_page=41&labels=true";
  await upload(page, "proof.pdf", await render(options, `${HARD} # No. 4,521\n${PUZZLE} # No. 4,522\n`));
  for (const [words, found] of Object.entries({ 4522: /4,?522/, "page 41": /4,?521/ })) {
    await page.getByLabel("Find a label").fill(words);
    assert.equal(await rows(page).count(), 1, words);
    assert.match(await rows(page).innerText(), found);
  }
});

pageTest("a finding that is accepted fails nothing, and the report lists it", async (page) => {
  await drop(page, "h1", BOOK, ANSWERS);
  await click(page, "Accept");
  await reload(page);
  assert.equal(await summary(page), "12 puzzles: 11 pass, 1 fails");
  assert.match(String((await download(page, "Download report")).bytes), /Accepted/);
  await click(page, "No longer accept");
  assert.equal(await summary(page), SWAPPED);
});

pageTest("a page that is skipped is listed, and comes back", async (page) => {
  await drop(page, "h1", BOOK);
  await rows(page).last().click();
  await sheet(page, /puzzles\.pdf/);
  await click(page, "Skip this page");
  assert.ok((await rows(page).count()) < 12);
  await page.getByText(/^Set aside \(\d+\)/).click();
  await page.locator("#aside").getByRole("button", { name: "Check this page" }).click();
  await idle(page);
  assert.equal(await summary(page), "All 12 puzzles pass");
});

pageTest("the report and the marked PDF are of the real files, whatever was changed in the page", async (page) => {
  await drop(page, "h1", BOOK, ANSWERS);
  await click(page, "Repair 2 puzzles");
  assert.equal(await summary(page), "All 12 puzzles pass");
  const report = String((await download(page, "Download report")).bytes);
  for (const file of [BOOK, ANSWERS]) {
    const digest = createHash("sha256").update(await readFile(file));
    assert.ok(report.includes(digest.digest("hex")), file);
  }
  assert.doesNotMatch(report, /No fault was found|manuscript\.json/);
  assert.equal(report.match(/puzzles\.pdf, page \d+\): /g)?.length, 2, "the changes are listed");

  const { name, bytes } = await download(page, "Download marked PDF: soluciones-swapped.pdf");
  assert.equal(name, "soluciones-swapped-marked.pdf");
  assert.ok(bytes.subarray(0, 10_000).equals((await readFile(ANSWERS)).subarray(0, 10_000)));
  assert.match(String(bytes), /\/Annots/);
});
