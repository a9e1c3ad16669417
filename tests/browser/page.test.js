// The editor's page in Chromium, against the real server.

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  click,
  download,
  drawnGrid,
  focused,
  idle,
  marked,
  mendedFile,
  notes,
  paste,
  rows,
  setRule,
  summary,
  title,
  upload,
} from "./actions.js";
import { MISPRINT, PUZZLE, SOLUTION, disguised, withCell, withClash } from "./puzzles.js";
import { inTab, startServer, startSuite } from "./support.js";

/** @import { Page } from "playwright-core" */

const { ask, browser, pageTest, server } = await startSuite();

pageTest("a misprint is shown, repaired and printed", async (page) => {
  await setRule(page, "profile", "publish");
  await upload(page, "sunday.txt", `${MISPRINT} # Sunday\n`);
  assert.equal(await summary(page), "1 puzzle: 1 fails");
  assert.deepEqual(await marked(page, "missing"), ["r3c6"]);
  assert.deepEqual(await marked(page, "lonely"), ["r7c4"]);
  assert.deepEqual(await marked(page, "differs"), ["r2c3", "r2c6", "r2c8", "r3c3", "r3c6", "r3c8"]);

  await click(page, "Find a repair");
  await page.getByLabel("Add 2 in r3c6").check();
  assert.deepEqual(await marked(page, "edit"), ["r3c6"]);
  assert.equal(await summary(page), "1 puzzle: 1 fails", "a preview changes nothing");
  await click(page, "Accept repair");
  assert.equal(await summary(page), "The puzzle passes");
  assert.equal(await mendedFile(page), `${PUZZLE} # Sunday\n`);

  await click(page, "Print book");
  await page.getByLabel("Page size").selectOption("6x9");
  const book = await download(page, "Download PDF");
  assert.equal(book.name, "sunday.pdf");
  assert.match(String(book.bytes), /^%PDF-.*\/MediaBox ?\[0 0 432 648\]/s);

  await click(page, "Undo");
  assert.equal(await summary(page), "1 puzzle: 1 fails");
});

pageTest("a messy manuscript of 200 puzzles becomes a book of one grade", async (page) => {
  const easy = await ask("generate?count=198&grade=easy&seed=1");
  const made = [...easy, ...(await ask("generate?count=2&grade=hard&seed=2"))];
  const grids = made.map(({ grid }) => grid);
  const gridOf = (/** @type {number} */ number) => grids[number - 1] ?? "";
  /** @type {Record<number, string>} */
  const slips = {
    17: gridOf(17).replace(/\d/, "."),
    60: withClash(gridOf(60)),
    90: gridOf(90).slice(1),
    120: disguised(gridOf(33)),
    150: gridOf(150).replace(/\d(?=\.*$)/, "."),
  };
  const lines = made.map(({ grid, solution }, index) => {
    const answer = index + 1 === 120 ? disguised(solution) : solution;
    return `Day ${index + 1},${slips[index + 1] ?? grid},${answer}`;
  });
  await setRule(page, "profile", "publish");
  await upload(page, "year.csv", ["title,puzzle,solution", ...lines].join("\r\n"));
  assert.equal(await summary(page), "200 puzzles: 195 pass, 4 fail, 1 is unreadable");
  await page.getByLabel("Problems").check();
  const labels = await rows(page).locator(".label").allInnerTexts();
  assert.deepEqual(labels, ["Day 17", "Day 60", "Day 90", "Day 120", "Day 150"]);

  await click(page, "Repair 3 puzzles");
  await click(page, "Print book");
  assert.match(await page.locator("#book .warning").innerText(), /^Puzzle 90: unreadable/);
  assert.ok(await page.getByRole("button", { name: "Download PDF" }).isDisabled());
  await click(page, "Cancel");

  await click(page, "Next problem");
  assert.equal(await page.getByLabel("Correct what the file says").inputValue(), slips[90]);
  await page.getByLabel("Correct what the file says").fill(gridOf(90));
  await click(page, "Read it again");
  await click(page, "Next problem");
  assert.match(await notes(page), /Repeats puzzle 33\s+It is “Day 33” in disguise/);
  const earlier = await page.getByRole("table", { name: "Day 33" }).locator("td").allInnerTexts();
  assert.equal(earlier.join(""), gridOf(33).replaceAll(".", ""));
  await click(page, "Replace with a new puzzle");
  assert.equal(await summary(page), "All 200 puzzles pass");

  await setRule(page, "grade", "easy");
  assert.match(await summary(page), /^200 puzzles: 19\d pass/);
  await page.getByRole("button", { name: /^Replace \d off-grade/ }).click();
  await idle(page);
  assert.equal(await summary(page), "All 200 puzzles pass");

  const file = await mendedFile(page);
  const checked = await ask("validate?profile=publish&grade=easy", file);
  const expected = grids.map((_, index) => [`Day ${index + 1}`, true]);
  assert.deepEqual(
    checked.map(({ id, valid }) => [id, valid]),
    expected,
  );
  const changed = checked.filter(({ grid }, index) => grid !== grids[index]).map(({ id }) => id);
  assert.deepEqual(changed, ["Day 120", "Day 199", "Day 200"], "the answers restore each misprint");
  assert.ok(file.includes(`${gridOf(17)},'${made[16]?.solution}`));

  await click(page, "Print book");
  assert.match(String((await download(page, "Download PDF")).bytes), /^%PDF-/);
});

pageTest("a wrong answer is marked and corrected", async (page) => {
  await paste(page, `${PUZZLE} ${withCell(SOLUTION, 0, "9")}`);
  assert.deepEqual(await marked(page, "answer"), ["r1c1"]);
  await click(page, "Find a repair");
  await click(page, "Accept repair");
  assert.equal(await mendedFile(page), `${PUZZLE} ${SOLUTION}\n`);
});

pageTest("an unreadable case stays until it is removed", async (page) => {
  await paste(page, "Monday\n1..4\n34..\n.14\n4..1\n\nTuesday\n1..4\n34..\n.14.\n4..1\n");
  const text = await page.getByLabel("Correct what the file says").inputValue();
  assert.equal(text, "1..4\n34..\n.14\n4..1");
  await click(page, "Remove");
  assert.equal(await mendedFile(page), "1..434...14.4..1 # Tuesday\n");
  await click(page, "Undo");
  assert.equal(await title(page), "Monday");
});

pageTest("a named alphabet is kept in the mended file", async (page) => {
  await page.getByText("Unusual sizes, symbols").click();
  await page.getByLabel("Symbols").fill("WORD");
  await paste(page, "W..DRD...WD.D..W");
  assert.equal(await mendedFile(page), "W..DRD...WD.D..W\n");
});

pageTest("a label stays text", async (page) => {
  const id = "<img src=x onerror=console.error(1)>";
  const cases = [PUZZLE, disguised(PUZZLE), MISPRINT].map((grid) => ({ id, grid }));
  await upload(page, "<img src=y>.json", JSON.stringify(cases));
  for (const row of await rows(page).all()) {
    await row.click();
    assert.equal(await row.locator(".label").innerText(), id);
    assert.equal(await title(page), id);
    assert.equal(await page.locator("main img").count(), 0);
  }
  assert.equal(await rows(page).count(), 3);
});

pageTest(
  "errors are told in words, and lose nothing",
  async (page) => {
    await paste(page, "Dear editor, the puzzles follow next week.");
    assert.match(await page.getByRole("alert").innerText(), /^That did not work\. \w+/);
    assert.match(await page.getByLabel("Or paste puzzles").inputValue(), /^Dear editor/);

    await paste(page, PUZZLE);
    await page.context().setOffline(true);
    await setRule(page, "grade", "hard");
    assert.match(await page.getByRole("alert").innerText(), /server cannot be reached/);
    assert.equal(await page.locator("#rules [name=grade]").inputValue(), "");
    assert.equal(await summary(page), "The puzzle passes");
  },
  { expected: /status of 422|ERR_INTERNET_DISCONNECTED/ },
);

pageTest("a task shows that it is at work, and can be stopped", async (page) => {
  await paste(page, MISPRINT);
  await page.route("**/repair?*", () => {});
  await page.getByRole("button", { name: "Repair 1 puzzle" }).click();
  await page.getByText("Repairing: 0 of 1").waitFor();
  await click(page, "Stop");
  assert.ok(await focused(page), "the focus does not fall to the body");
  assert.equal(await page.locator("#status").innerText(), "");
  assert.equal(await summary(page), "1 puzzle: 1 fails");
});

test("the page asks for the token until it is right, and keeps it", async (context) => {
  const guarded = await startServer({ GIVENS_TOKEN: "open-sesame" });
  context.after(guarded.stop);
  const visit = async (/** @type {Page} */ page) => {
    const token = page.getByLabel("Token", { exact: true });
    await page.getByRole("button", { name: "Try an example" }).click();
    await token.fill("wrong");
    await token.press("Enter");
    await page.getByText("did not accept that token").waitFor();
    await token.fill("open-sesame");
    await click(page, "Continue");
    assert.equal(await summary(page), "12 puzzles: 8 pass, 3 fail, 1 is unreadable");
    await page.reload();
    await idle(page);
    assert.equal(await summary(page), "12 puzzles: 8 pass, 3 fail, 1 is unreadable");
  };
  await inTab(browser, guarded.url, visit, { expected: /status of 401/ });
});

pageTest("10,000 puzzles keep only a screenful of rows in the page", async (page) => {
  await setRule(page, "profile", "nikoli");
  const line = (/** @type {number} */ n) => `${n % 2500 ? PUZZLE : MISPRINT} # Day ${n}`;
  await upload(page, "many.txt", Array.from({ length: 10_000 }, (_, n) => line(n + 1)).join("\n"));
  assert.equal(await summary(page), "10,000 puzzles: 9,996 pass, 4 fail");
  assert.equal(await title(page), "Day 2500");
  await page.getByRole("listbox").press("End");
  assert.match(await rows(page).last().innerText(), /Day 10000/);
  assert.ok((await rows(page).count()) < 30);
  await page.getByRole("listbox").evaluate((list) => list.scrollTo(0, list.scrollHeight / 2));
  await page.getByRole("option", { name: "Day 5003" }).click();
  assert.equal(await title(page), "Day 5003");
  await page.getByLabel("Problems").check();
  assert.equal(await rows(page).count(), 4);
  await page.getByLabel("Find a label").fill("day 75");
  assert.equal(await title(page), "Day 7500");
});

pageTest("the explanation steps through to the solution", async (page) => {
  await paste(page, PUZZLE);
  await click(page, "Explain step by step");
  assert.match(await notes(page), /Step 1 of 53\s+Hidden single.*only r2c3 can hold a 2/s);
  assert.deepEqual(await marked(page, "edit"), ["r2c3"]);
  await click(page, "Next");
  assert.deepEqual(await marked(page, "solved"), ["r2c3"]);
  await click(page, "Hardest step");
  assert.match(await notes(page), /Direct hidden pair \(2\.0\)/);
  assert.equal((await marked(page, "pattern")).length, 2);
  await page.getByRole("slider").press("End");
  assert.equal(await drawnGrid(page), SOLUTION);
  await click(page, "Back to the puzzle");
  assert.equal(await drawnGrid(page), PUZZLE);
});

pageTest("puzzles are generated for a drawn pattern", async (page) => {
  await click(page, "Generate puzzles");
  await page.getByLabel("How many").fill("2");
  await page.getByLabel("Seed").fill("1");
  await page.getByLabel("Draw the pattern").check();
  await page.locator("#generator [name=symmetry]").selectOption("rotate180");
  const cells = page.getByRole("table", { name: "Pattern" }).getByRole("button");
  for (const { index } of PUZZLE.slice(0, 41).matchAll(/\d/g)) await cells.nth(index).click();
  assert.equal(await page.locator("#generator output").innerText(), "28 clues");
  await click(page, "Generate");
  assert.ok(await focused(page), "the focus does not fall to the body");
  assert.equal(await summary(page), "All 2 puzzles pass");
  const pattern = (/** @type {string} */ grid) => grid.replace(/\d/g, "x");
  assert.equal(pattern(await mendedFile(page)), pattern(`${PUZZLE}\n${PUZZLE}\n`));
});

pageTest("the page works under a path prefix", async (atRoot) => {
  const page = await atRoot.context().newPage();
  /** @type {string[]} */
  const strays = [];
  await page.route("**/*", async (route) => {
    const url = route.request().url();
    if (!url.startsWith(`${server.url}/sudoku/`)) strays.push(url);
    await route.continue({ url: url.replace("/sudoku/", "/") });
  });
  await page.goto(`${server.url}/sudoku/`);
  await idle(page);
  await click(page, "Try an example");
  assert.match(await summary(page), /^12 puzzles/);
  assert.deepEqual(strays, []);
});

pageTest("the API reference lists the operations", async (page) => {
  await page.getByRole("link", { name: "API reference" }).click();
  await page.locator(".opblock-post").first().click();
  await page.getByRole("button", { name: "Try it out" }).waitFor();
  const paths = await page.locator(".opblock-post .opblock-summary-path").allInnerTexts();
  const routes = "analyze canonicalize convert duidoku explain generate hint rate render repair show solve validate";
  assert.deepEqual(paths.map((path) => path.replace(/\W/g, "")).sort(), routes.split(" "));
});
