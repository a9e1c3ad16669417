// No work is lost or miswritten.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";

import {
  click,
  download,
  drawnGrid,
  focused,
  idle,
  input,
  marked,
  mendedFile,
  notes,
  paste,
  pasteFromClipboard,
  reload,
  rows,
  setRule,
  summary,
  title,
  upload,
} from "./actions.js";
import { HARD, MISPRINT, PUZZLE, SOLUTION, rowsOf, spelled, withCell } from "./puzzles.js";
import { startSuite } from "./support.js";

/** @import { Page } from "playwright-core" */

const EXAMPLE = "12 puzzles: 8 pass, 3 fail, 1 is unreadable";
const { ask, pageTest } = await startSuite();

/** @param {Page} page */
async function typedGrid(page) {
  const values = await page
    .locator("#editor td input")
    .evaluateAll((cells) => cells.map((cell) => Reflect.get(cell, "value")));
  return values.map((value) => value || ".").join("");
}

pageTest("a change of rules is undone and redone like any other", async (page) => {
  const grade = page.locator("#rules [name=grade]");
  await click(page, "Try an example");
  await setRule(page, "grade", "hard");
  const held = await summary(page);
  await click(page, "Undo");
  assert.deepEqual([await grade.inputValue(), await summary(page)], ["", EXAMPLE]);
  await click(page, "Redo");
  assert.deepEqual([await grade.inputValue(), await summary(page)], ["hard", held]);
  assert.notEqual(held, EXAMPLE);
});

pageTest("a double click or a second Enter is one action", async (page) => {
  const named = (/** @type {string} */ name) => page.getByRole("button", { name, exact: true });
  // The second click comes once the first has done its work, as it does with a quick server.
  const twice = async (/** @type {string} */ name) => {
    await click(page, name);
    await page.mouse.down({ clickCount: 2 });
    await page.mouse.up({ clickCount: 2 });
    await idle(page);
  };
  await click(page, "Try an example");
  await click(page, "Find a repair");
  await twice("Accept repair");
  assert.equal(await title(page), "Week 1, Wednesday");
  await twice("Remove");
  assert.equal(await summary(page), "11 puzzles: 8 pass, 2 fail, 1 is unreadable");
  await named("Remove").dblclick();
  await idle(page);
  assert.match(await summary(page), /^10 puzzles/);

  await page.getByRole("option", { name: "Week 1, Saturday" }).click();
  await named("Next problem").focus();
  await page.keyboard.press("Enter");
  assert.deepEqual([await title(page), await focused(page)], ["Week 2, Tuesday", "Next problem"]);
  await page.keyboard.press("Enter");
  await idle(page);
  assert.equal(await page.locator("[value=changed] ~ .count").innerText(), "0");
  assert.match(await summary(page), /^10 puzzles/);
});

pageTest("the manuscript, its history and half-typed text survive a reload, until they are cleared", async (page) => {
  await upload(page, "published.txt", PUZZLE, "Add a catalogue");
  await click(page, "Try an example");
  await click(page, "Repair 2 puzzles");
  await page.getByRole("option", { name: "Unreadable" }).click();
  const correction = page.getByLabel("Correct what the file says");
  await correction.fill("half done");
  await rows(page).first().click();
  await page.getByRole("option", { name: "Unreadable" }).click();
  await reload(page);
  assert.equal(await summary(page), "12 puzzles: 10 pass, 1 fails, 1 is unreadable");
  assert.equal(await correction.inputValue(), "half done");
  assert.match(await page.locator("#parts").innerText(), /published\.txt \(1 puzzle\)/);
  await click(page, "Undo");
  assert.equal(await summary(page), EXAMPLE);

  await click(page, "Clear this browser");
  await click(page, "Clear everything");
  await reload(page);
  assert.ok(await page.locator(".welcome").isVisible());
  assert.deepEqual(
    [await page.locator("#parts li, #undo:visible").count(), await page.evaluate(() => localStorage.length)],
    [0, 0],
  );
});

pageTest(
  "a manuscript that cannot be checked after a reload is kept",
  async (page) => {
    await paste(page, PUZZLE);
    await page.route("**/solve?*", (route) => route.abort());
    await reload(page);
    assert.equal(await summary(page), "1 puzzle: 1 is undecided");
    await page.unrouteAll();
    await click(page, "Check again");
    assert.equal(await summary(page), "The puzzle passes");
  },
  { expected: /ERR_FAILED/ },
);

pageTest("one short row costs no answer in JSON or in a workbook", async (page) => {
  const wrong = withCell(SOLUTION, 0, "9");
  const [hard] = await ask("solve?", HARD);
  const cases = [
    { grid: PUZZLE, solution: wrong },
    { grid: rowsOf(HARD).with(0, ".....92."), solution: hard?.solution },
  ];
  await upload(page, "book.json", JSON.stringify(cases));
  assert.equal(await summary(page), "2 puzzles: 1 fails, 1 is unreadable");
  assert.equal(
    await page
      .locator(".key-grid .answer")
      .innerText()
      .then((text) => text.slice(0, 2)),
    "94",
  );
  await click(page, "Next problem");
  const correction = page.getByLabel("Correct what the file says");
  await correction.fill(`.${await correction.inputValue()}`);
  await click(page, "Read it again");
  assert.ok((await mendedFile(page)).includes(`"grid":"${HARD}","solution":"${hard?.solution}"`));

  await click(page, "Start over");
  await upload(page, "short-row.xlsx", await readFile(input("short-row.xlsx")));
  assert.equal(await summary(page), "2 puzzles: 1 fails, 1 is unreadable");
  assert.deepEqual(await marked(page, "answer"), ["r1c1"]);
  await click(page, "Next problem");
  assert.equal(await correction.inputValue(), HARD.slice(1));
});

pageTest("an unreadable 16x16 is replaced by a 16x16", async (page) => {
  const [large] = await ask("generate?size=16&seed=1");
  await paste(page, `1..434...14.4..1\n${large?.grid.slice(1)}`);
  await click(page, "Replace");
  assert.equal((await drawnGrid(page)).length, 256);
});

pageTest("each puzzle keeps its file's symbols, on screen and in every download", async (page) => {
  const [one, two] = await ask("generate?size=16&seed=1&count=2");
  const grids = [
    spelled(one?.grid ?? "", "0123456789ABCDEF"),
    spelled(two?.grid ?? "", "ABCDEFGHIJKLMNOP"),
    spelled(PUZZLE, "ABCDEFGHI"),
    HARD,
  ];
  await paste(page, grids.join("\n"));
  for (const [index, grid] of grids.entries()) {
    await rows(page).nth(index).click();
    assert.equal(await drawnGrid(page), grid);
  }
  assert.equal(await mendedFile(page), `${grids.join("\n")}\n`);
  await rows(page).nth(2).click();
  await click(page, "Explain step by step");
  assert.match(await notes(page), /only r2c3 can hold an? B/);

  // The service reads its own book back.
  await click(page, "Print book");
  await page.getByLabel("Answers at the back").uncheck();
  const { bytes } = await download(page, "Download PDF");
  await click(page, "Start over");
  await upload(page, "proof.pdf", bytes);
  assert.equal(await drawnGrid(page), grids[0]);
  await rows(page).nth(2).click();
  assert.equal(await drawnGrid(page), grids[2]);
});

pageTest(
  "a pasted block or drawing lands in its cells",
  async (page) => {
    const block = rowsOf(PUZZLE)
      .map((row) => [...row].join("\t").replaceAll(".", ""))
      .join("\r\n");
    const rule = "+-------+-------+-------+\n";
    const framed = rowsOf(HARD).map(
      (row) =>
        `| ${row
          .replace(/(.)(.)(.)/g, "$1 $2 $3 | ")
          .replaceAll(".", " ")
          .trimEnd()}\n`,
    );
    await click(page, "Type into a grid");
    await page.keyboard.press("ArrowDown");
    await pasteFromClipboard(page, `${block}\r\n`);
    assert.equal(await typedGrid(page), PUZZLE);
    await pasteFromClipboard(page, rule + framed.map((row, index) => (index % 3 === 2 ? row + rule : row)).join(""));
    assert.equal(await typedGrid(page), HARD);
    await pasteFromClipboard(page, "1\t\n\t2\n");
    assert.equal(await typedGrid(page), `1.${HARD.slice(2, 9)}.2${HARD.slice(11)}`);
    await pasteFromClipboard(page, "1..4\n34..\n.14.\n4..1");
    assert.equal(await typedGrid(page), "1..434...14.4..1");
  },
  { permissions: ["clipboard-read", "clipboard-write"] },
);

pageTest("a mended table keeps its own columns, in their order", async (page) => {
  const table = (/** @type {string} */ grid) =>
    `Author,Puzzle,Level,Title,Fee\n"Díaz, Eva",${grid},Medium,Monday,-5\n'=Ana,${HARD},Hard,"Say ""two""",\n`;
  await upload(page, "june.csv", table(MISPRINT));
  await click(page, "Find a repair");
  await page.getByLabel("Add 2 in r3c6").check();
  await click(page, "Accept repair");
  assert.equal(await mendedFile(page), table(PUZZLE));
  await click(page, "Download file");
  await page.getByLabel("Format").first().selectOption("json");
  const { grids } = JSON.parse(String((await download(page, "Download")).bytes));
  assert.deepEqual(grids[0], { id: "Monday", grid: PUZZLE, level: "Medium", Author: "Díaz, Eva", Fee: "-5" });
});

pageTest(
  "the editor keeps its typing through a change of size and Escape, and a repair's record through a new label",
  async (page) => {
    const size = page.locator("#editor [name=box]");
    await click(page, "Type into a grid");
    await page.keyboard.type(MISPRINT);
    await size.selectOption("2x2");
    await size.selectOption("3x3");
    await page.keyboard.press("Escape");
    await click(page, "Type into a grid");
    assert.equal(await typedGrid(page), MISPRINT);
    await click(page, "Save and check");
    await click(page, "Repair 1 puzzle");
    await click(page, "Edit");
    await page.locator("#editor [name=id]").fill("Sunday");
    await click(page, "Save and check");
    assert.match(await notes(page), /Typed in\.\s+Repaired: add \d in r3c6\.\s+Label changed\./);
  },
);
