// A book is its files as they came, read together, with the editor's changes laid over them.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";

import {
  click,
  download,
  drawnGrid,
  drop,
  idle,
  mendedFile,
  notice,
  paste,
  reload,
  rows,
  setRule,
  shared,
  summary,
  upload,
} from "./actions.js";
import { HARD, MISPRINT, PUZZLE, SOLUTION, disguised } from "./puzzles.js";
import { startSuite } from "./support.js";

const { ask, pageTest } = await startSuite();
const lines = (/** @type {unknown[]} */ ...own) => own.map((line) => `${line}\n`).join("");

const [BOOK, ANSWERS] = [shared("page/puzzles.pdf"), shared("page/soluciones-swapped.pdf")];
const orders = { "in one drop": [[BOOK, ANSWERS]], after: [[BOOK], [ANSWERS]], before: [[ANSWERS], [BOOK]] };
for (const [order, drops] of Object.entries(orders)) {
  pageTest(`swapped answers fail when they come ${order}`, async (page) => {
    for (const files of drops) await drop(page, "h1", ...files);
    assert.equal(await summary(page), "12 puzzles: 10 pass, 2 fail");
    await page.getByLabel("Problems").check();
    const numbers = (await rows(page).allInnerTexts()).map((row) => row.split("\n")[1]);
    assert.deepEqual(numbers, ["3", "9"]);
    await click(page, "Remove soluciones-swapped.pdf");
    assert.equal(await summary(page), "All 12 puzzles pass");
  });
}

pageTest("an edit sends no file again, and outlasts a new reading", async (page) => {
  await upload(page, "june.txt", lines(MISPRINT, HARD));
  /** @type {string[]} */
  const sent = [];
  page.on("request", (request) => sent.push(request.url()));
  await click(page, "Repair 1 puzzle");
  const mended = await mendedFile(page);
  assert.ok(sent.length > 0 && !sent.some((url) => /validate\?.*as_read/.test(url)));
  await click(page, "Add puzzles");
  await upload(page, "july.txt", lines("1..434...14.4..1"));
  assert.equal(await mendedFile(page), mended + lines("1..434...14.4..1"));
});

pageTest("two tabs hold two books, and each can be opened again", async (page) => {
  await upload(page, "june.txt", lines(MISPRINT));
  await click(page, "Repair 1 puzzle");
  const mended = await drawnGrid(page);
  const other = await page.context().newPage();
  await other.goto(new URL("/", page.url()).href);
  await idle(other);
  await upload(other, "july.txt", lines(HARD, PUZZLE));
  await Promise.all([reload(page), reload(other)]);
  assert.deepEqual([await summary(page), await summary(other)], ["The puzzle passes", "All 2 puzzles pass"]);

  await page.close();
  await click(other, "Start over");
  await other.locator("#shelf").getByRole("button", { name: /^june/ }).click();
  await other.getByText("The puzzle passes").waitFor();
  assert.equal(await drawnGrid(other), mended);
  await click(other, "Undo");
  assert.equal(await drawnGrid(other), MISPRINT);
});

for (const name of ["june.txt", "june-final.txt"]) {
  pageTest(`a corrected file called ${name} is offered in place of the open one`, async (page) => {
    const made = (await ask("generate?count=4&seed=1")).map(({ grid }) => grid);
    await upload(page, "june.txt", lines(...made, MISPRINT));
    await click(page, "Add puzzles");
    await page.locator("#intake [type=file]").setInputFiles({
      name,
      mimeType: "text/plain",
      buffer: Buffer.from(lines(...made, PUZZLE)),
    });
    await page.getByText(`${name} seems to be another version of june.txt.`).waitFor();
    await click(page, "Replace it");
    assert.equal(await summary(page), "All 5 puzzles pass");
    await click(page, "Undo");
    assert.equal(await summary(page), "5 puzzles: 4 pass, 1 fails");
  });
}

pageTest("two catalogues of one name and size are both kept", async (page) => {
  await upload(page, "published.txt", lines(PUZZLE), "Add a catalogue");
  await upload(page, "published.txt", lines(HARD), "Add a catalogue");
  await page.locator("[data-part=catalogue] li").nth(1).waitFor();
  await paste(page, lines(disguised(PUZZLE), disguised(HARD)));
  assert.equal(await summary(page), "2 puzzles: 2 fail");
});

pageTest("correcting numeric levels changes nothing else", async (page) => {
  const file = shared("page/numeric-levels.csv");
  await drop(page, "h1", file);
  await page.getByText("More rules").click();
  await page.getByLabel("Your own levels").fill("1:1.0,2:1.5,3:2.5,5:5.0");
  await page.getByLabel("Your own levels").press("Enter");
  await page.getByRole("button", { name: /^Correct \d+ level/ }).click();
  await page.getByText(/^All \d+ puzzles pass/).waitFor();
  const [before, after] = [await readFile(file, "utf8"), await mendedFile(page)];
  const rest = (/** @type {string} */ table) =>
    table
      .replace(/,\d,(?=[\d.]{81})/g, ",")
      .replace(/'(?=\d{81})/g, "")
      .split(/\r?\n/);
  assert.deepEqual(rest(after), rest(before));
  assert.notDeepEqual(after.match(/,\d,/g), before.match(/,\d,/g));
});

pageTest("a table that is downloaded with the defaults has no answer that a spreadsheet would round", async (page) => {
  await upload(page, "june.csv", lines("puzzle,solution", `${PUZZLE},${SOLUTION}`));
  assert.equal(await mendedFile(page), lines("puzzle,solution", `${PUZZLE},'${SOLUTION}`));
});

pageTest("a puzzle that is put back or replaced keeps its other columns, and they are true", async (page) => {
  const clues = (/** @type {string} */ grid) => grid.replaceAll(".", "").length;
  const row = (/** @type {string} */ name, /** @type {string} */ grid) => `${name},${grid},By ${name},${clues(grid)}`;
  const head = "title,puzzle,author,clues";
  const [{ grid: third = "" } = {}] = await ask("generate?seed=1");
  const approved = lines(head, row("Ana", PUZZLE), row("Eva", HARD), row("Luz", third));
  await upload(page, "proof.csv", lines(head, row("Ana", PUZZLE), row("Luz", third)));
  await upload(page, "approved.csv", approved, "Add the original");
  await click(page, "Restore 1 puzzle");
  assert.equal(await mendedFile(page), approved);

  await click(page, "Remove approved.csv");
  await rows(page).first().click();
  await click(page, "Edit");
  await page
    .locator("#editor td input")
    .first()
    .press(SOLUTION[0] ?? "");
  await click(page, "Save and check");
  assert.equal((await mendedFile(page)).split("\n")[1], row("Ana", await drawnGrid(page)));
  await page.locator("#rules [name=grade]").selectOption("easy");
  await idle(page);
  await click(page, "Replace with a new puzzle");
  await rows(page).first().click();
  assert.equal((await mendedFile(page)).split("\n")[1], row("Ana", await drawnGrid(page)));
});

pageTest("numbers from 1 to 16, and semicolons, are downloaded as they came", async (page) => {
  const [{ grid = "" } = {}] = await ask("generate?size=16&seed=1");
  const numbers = [...grid].map((symbol) => (symbol === "." ? symbol : parseInt(symbol, 36)));
  const drawn = Array.from({ length: 16 }, (_, row) => numbers.slice(16 * row, 16 * row + 16).join(" "));
  await upload(page, "large.txt", lines(...drawn));
  const cellsOf = (/** @type {string} */ text) => text.match(/\w+|\./g)?.map((cell) => cell.replace(/^0$/, "."));
  assert.deepEqual(cellsOf(await mendedFile(page)), numbers.map(String));

  await click(page, "Start over");
  const table = lines("Título;Puzzle;Precio", `Lunes, 3;${PUZZLE};1,50`);
  await upload(page, "junio.csv", table);
  assert.equal(await mendedFile(page), table);
});

pageTest("restoring one puzzle of a proof without answers changes no other verdict", async (page) => {
  const made = await ask("generate?count=3&seed=1");
  const approved = [...made, { grid: PUZZLE, solution: SOLUTION }].map(({ grid, solution }) => `${grid} ${solution}`);
  await setRule(page, "profile", "sound");
  await paste(page, lines(...made.map(({ grid }) => grid), MISPRINT));
  await upload(page, "approved.txt", lines(...approved), "Add the original");
  assert.equal(await summary(page), "4 puzzles: 3 pass, 1 fails");
  await click(page, "Restore 1 puzzle");
  assert.equal(await summary(page), "All 4 puzzles pass");
});

pageTest("only a column that is named after a measure is emptied, and the page says so", async (page) => {
  const head = "puzzle,Attempts,Hashtag,gridHash";
  await upload(page, "june.csv", lines(head, `${MISPRINT},3,june,c0ffee`));
  await click(page, "Repair 1 puzzle");
  assert.equal(await mendedFile(page), lines(head, `${await drawnGrid(page)},3,june,`));
  assert.match(await notice(page), /“gridHash” was left empty/);
});

pageTest("what a catalogue sets aside is noted", async (page) => {
  await paste(page, PUZZLE);
  await upload(page, "old.txt", lines(HARD, `# ${PUZZLE}`), "Add a catalogue");
  assert.equal(await page.locator("#summary .warning").innerText(), "old.txt: set aside: Hidden part (1).");
});

pageTest("the report on pasted text has the faults of the book itself", async (page) => {
  await paste(page, lines("5 puzzles", "", "Puzzle 1", PUZZLE, "", "Puzzle 2", HARD));
  assert.match(await summary(page), /1 fault of the book itself/);
  const report = String((await download(page, "Download report")).bytes);
  assert.match(report, /Not ready for press.*5 puzzles are promised, and there are 2/s);
});

pageTest("a book that the browser fails to read is not overwritten", async (page) => {
  await upload(page, "june.txt", lines(PUZZLE, HARD));
  await page.addInitScript((book) => {
    const { get } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.get = function (/** @type {IDBValidKey} */ key) {
      if (key === book && !Reflect.get(window, "isReadable")) throw new DOMException("", "UnknownError");
      return get.call(this, key);
    };
  }, await page.evaluate(() => history.state.book));
  await reload(page);
  assert.match(await notice(page), /could not read the book/);
  await paste(page, MISPRINT);
  await click(page, "Start over");
  await page.evaluate(() => Reflect.set(window, "isReadable", true));
  await click(page, "june.txt");
  assert.equal(await summary(page), "All 2 puzzles pass");
});
