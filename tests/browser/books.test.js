// A whole book: its proofs, its answers and levels, the catalogue, the original, and variants.

import assert from "node:assert/strict";

import {
  click,
  download,
  drawnGrid,
  drop,
  input,
  marked,
  mendedFile,
  notes,
  notice,
  paste,
  rows,
  summary,
  title,
  upload,
} from "./actions.js";
import { HARD, MISPRINT, PUZZLE, SOLUTION, disguised, withCell } from "./puzzles.js";
import { startSuite } from "./support.js";

/** @import { Page } from "playwright-core" */

const example = (/** @type {string} */ name) => input(`../../docs/examples/${name}`);
const facts = (/** @type {Page} */ page) => page.locator(".facts").innerText();
const { ask, pageTest, server } = await startSuite();

pageTest("a dropped manuscript and catalogue become a clean book", async (page) => {
  await drop(page, ".drop", example("manuscript.txt"));
  await drop(page, "[data-part=catalogue]", example("published.csv"));
  assert.equal(await summary(page), "5 puzzles: 5 fail");
  await rows(page).nth(2).click();
  assert.match(
    await page.locator(".view [data-cell=r1c3]").first().innerText(),
    /^96/,
    "the printed clue, and the right one",
  );
  await rows(page).nth(4).click();
  assert.match(await notes(page), /Near copy.*June 2019 of the catalogue \(published\.csv, line 3\)/s);
  assert.ok(await page.getByRole("table", { name: "The published puzzle" }).isVisible());

  const report = await download(page, "Download report");
  assert.equal(report.name, "manuscript-report.html");
  assert.match(String(report.bytes), /manuscript\.txt, line 24.*Change r1c3 from 9 to 6/s);

  await click(page, "Repair 3 puzzles");
  await click(page, "Replace 1 repeat");
  await page.getByRole("button", { name: /^Correct \d level/ }).click();
  await page.getByText("All 5 puzzles pass").waitFor();
  const checked = await ask("validate?profile=book", await mendedFile(page));
  assert.deepEqual(
    checked.map(({ valid }) => valid),
    Array(5).fill(true),
  );
  assert.equal(checked[3]?.id, "Puzzle 4 (Hard)");
});

pageTest("a catalogue that comes first is neither listed, changed nor downloaded", async (page) => {
  await upload(page, "published.txt", `${PUZZLE} # Old\n`, "Add a catalogue");
  await paste(page, `${disguised(PUZZLE)} # New\n${HARD}`);
  assert.equal(await summary(page), "2 puzzles: 1 passes, 1 fails");
  await click(page, "Replace 1 repeat");
  assert.equal(await summary(page), "All 2 puzzles pass");
  assert.match(await mendedFile(page), /^[\d.]{81} # New\n[\d.]{81}\n$/);
  await click(page, "Undo");
  await click(page, "Remove published.txt");
  assert.equal(await summary(page), "All 2 puzzles pass");
});

pageTest("what differs from the original, or is missing, is restored", async (page) => {
  const made = (await ask("generate?count=3&seed=1")).map(({ grid }) => grid);
  const lines = (/** @type {unknown[]} */ ...grids) => grids.map((grid) => `${grid}\n`).join("");
  const approved = lines(made[0], HARD, PUZZLE, made[1], made[2]);
  await paste(page, lines(made[2], made[0], MISPRINT, made[1]));
  await upload(page, "approved.txt", approved, "Add the original");
  assert.equal(await summary(page), "4 puzzles: 2 pass, 2 fail, 1 more is missing");
  await rows(page).nth(2).click();
  assert.deepEqual(await marked(page, "altered"), ["r3c6"]);
  await click(page, "Next problem");
  assert.deepEqual([await title(page), await drawnGrid(page)], ["Puzzle 2", HARD]);
  await click(page, "Restore 3 puzzles");
  assert.equal(await summary(page), "All 5 puzzles pass");
  assert.equal(await mendedFile(page), approved);
});

pageTest("a file of answers that comes later is joined to its puzzles", async (page) => {
  await paste(page, PUZZLE);
  await click(page, "Add puzzles");
  await upload(page, "key.txt", withCell(SOLUTION, 0, "9"));
  assert.equal(await summary(page), "1 puzzle: 1 fails");
  assert.match(await notes(page), /r1c1 is 9 and should be 4/);
  assert.equal(await page.locator(".key-grid figcaption").innerText(), "Its answer · key.txt, line 1");
});

pageTest("a Word file and a workbook show where each puzzle stands", async (page) => {
  await drop(page, "h1", input("book.docx"), input("two-sheets.xlsx"));
  await rows(page).first().click();
  assert.match(await facts(page), /book\.docx/);
  assert.ok(await page.getByRole("table", { name: "Its answer" }).isVisible());
  await page.getByRole("listbox").press("End");
  assert.match(await facts(page), /two-sheets\.xlsx, sheet .+, line \d/);
  assert.match(await rows(page).last().innerText(), /two-sheets\.xlsx, sheet/);
});

pageTest(
  "the pages are shown before the download, and the PDF is read back with its pages",
  async (page) => {
    await paste(page, `${PUZZLE}\n${HARD}`);
    await click(page, "Print book");
    await page.getByLabel("Page size").selectOption("");
    await page.getByLabel("Width and height").fill("5 x 8 in");
    await page.getByText("Front matter").click();
    await page.getByLabel("ISBN").fill("978-0-306-40615-8");
    await page.locator(".preview .error", { hasText: "ISBN" }).waitFor();
    await page.getByLabel("ISBN").fill("978-0-306-40615-7");
    await page.getByLabel("How to play").check();
    await page.getByRole("button", { name: "Next page" }).click();
    await page.getByRole("img", { name: /^Page \d+ of \d+$/ }).waitFor();
    const pages = await page.locator(".preview [type=range]").getAttribute("max");
    const { bytes } = await download(page, "Download PDF");
    assert.match(String(bytes), /\/MediaBox ?\[0 0 360 576\]/);
    assert.match(String(bytes), new RegExp(`/Count ${pages}\\b`));

    await click(page, "Start over");
    await upload(page, "proof.pdf", bytes);
    assert.equal(await summary(page), "All 2 puzzles pass");
    assert.match(await facts(page), /proof\.pdf, page \d/);
    assert.match(await page.locator(".key-grid figcaption").innerText(), /Its answer · proof\.pdf, page \d/);
  },
  { expected: /status of 4(00|22)/ },
);

pageTest("one puzzle or all are saved as pictures, and a picture is read", async (page) => {
  await paste(page, `${PUZZLE} # Sunday\n${HARD}`);
  await click(page, "Save pictures");
  const all = await download(page, "Save");
  assert.deepEqual([all.name, String(all.bytes).split("PK\x01\x02").length - 1], ["puzzles-svg.zip", 2]);
  await click(page, "Save as a picture");
  await page.locator("#pictures [name=format]").selectOption("png");
  const one = await download(page, "Save");
  assert.equal(one.name, "Sunday.png");
  await click(page, "Start over");
  await upload(page, one.name, one.bytes);
  assert.equal(await drawnGrid(page), PUZZLE);
});

pageTest("a doubtful cell is settled by typing, and the rules that were drawn with it hold", async (page) => {
  const svg = await (await fetch(`${server.url}/render?format=svg&variant=x`, { method: "POST", body: PUZZLE })).text();
  const blot = '<path d="M265 22h30l-22 14 24 22h-34l10-16z"/>';
  await upload(page, "blotted.svg", svg.replace("</svg>", `${blot}</svg>`));
  assert.deepEqual(await marked(page, "doubtful"), ["r1c4"]);
  await click(page, "Read it again");
  assert.match(await page.getByRole("alert").innerText(), /Type a digit in r1c4/);
  await page.getByLabel("Row 1, column 4").press("5");
  await page.keyboard.press("Enter");
  await page.getByText("Retyped.").waitFor();
  assert.equal(await drawnGrid(page), PUZZLE);
  assert.match(await facts(page), / · X · /);
});

pageTest("variants are generated, drawn, replaced in kind and downloaded whole", async (page) => {
  const drawings = {
    x: "img.variant[alt*=diagonal]",
    windoku: "img.variant",
    odd_even: "img.variant[alt*=even]",
    jigsaw: "tr > td.box-left:nth-child(3n)",
    killer: "img.variant[alt*=cage]",
  };
  for (const [variant, drawing] of Object.entries(drawings)) {
    await click(page, "Generate puzzles");
    await page.getByLabel("How many").fill("1");
    await page.locator("#generator [name=variant]").selectOption(variant);
    await page.getByLabel("Seed").fill("1");
    await click(page, "Generate");
    await click(page, "Replace");
    assert.equal(await notice(page), "Replaced 1 puzzle.", variant);
    await page.locator(`.view ${drawing}`).first().waitFor();
    await click(page, "Undo");
    await click(page, "Add puzzles");
  }
  assert.equal(await summary(page), "All 5 puzzles pass");
  const { grids } = JSON.parse(await mendedFile(page));
  const killer = grids.at(-1);
  killer.constraints[0].sum += 1;
  await click(page, "Start over");
  await upload(page, "variants.json", JSON.stringify(grids));
  assert.equal(await summary(page), "5 puzzles: 4 pass, 1 fails");
  await click(page, "Find a repair");
  assert.match(await notes(page), /Change the cage at r\dc\d from/);
  await click(page, "Accept repair");
  assert.equal(await summary(page), "All 5 puzzles pass");
});
