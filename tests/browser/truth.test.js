// The page says only what is so, and in the words of the screen.

import assert from "node:assert/strict";

import { click, download, idle, mendedFile, notes, notice, paste, setRule, summary } from "./actions.js";
import { HARD, MISPRINT, PUZZLE } from "./puzzles.js";
import { startSuite } from "./support.js";

const REFUSED = { expected: /status of 4(00|22)/ };
const { ask, pageTest } = await startSuite();

pageTest("a rule that is not valid is shown, and no verdict stands above it", async (page) => {
  await paste(page, PUZZLE);
  await page.getByText("More rules").click();
  await page.getByLabel("Lowest rating").fill("0");
  await page.getByLabel("Lowest rating").blur();
  await page.getByText("More rules").click();
  await setRule(page, "grade", "hard");
  assert.match(await page.getByRole("alert").innerText(), /^“Lowest rating” must be from 1 to 12/);
  assert.ok(await page.getByLabel("Lowest rating").isVisible());
  assert.ok(await page.locator("#summary").isHidden());
  await page.getByLabel("Lowest rating").fill("");
  await page.getByLabel("Lowest rating").blur();
  await page.getByText("1 puzzle: 1 fails").waitFor();
});

pageTest("the line of rules follows every override", async (page) => {
  const line = page.locator("#rules > .hint");
  await setRule(page, "profile", "publish");
  assert.match(await line.innerText(), /symmetry \(half turn\), at most 32 clues on 9×9\.$/);
  await page.getByText("More rules").click();
  await setRule(page, "symmetry", "mirror_vertical");
  await page.getByLabel("Most clues").fill("40");
  await page.getByLabel("Most clues").press("Enter");
  await idle(page);
  assert.match(await line.innerText(), /symmetry \(left and right\), at most 40 clues\.$/);
});

pageTest("generating and replacing give no repeat, or say that there is none", async (page) => {
  const made = (await ask("generate?size=4&count=12&seed=1")).map(({ grid }) => grid);
  await paste(page, [...made, ...made].join("\n") + "\n");
  await click(page, "Replace 12 repeats");
  const [, replaced = "0"] = /Replaced (\d+)/.exec(await notice(page)) ?? [];
  assert.ok(replaced === "12" || /No new puzzle was found/.test(await notice(page)));
  const checked = await ask("validate?profile=sound", await mendedFile(page));
  assert.equal(checked.filter(({ valid }) => valid).length, 12 + Number(replaced));

  await click(page, "Start over");
  for (const round of [1, 2]) {
    await click(page, "Generate puzzles");
    assert.equal(await page.getByLabel("Seed").inputValue(), "", "a seed is for one batch");
    await page.getByLabel("How many").fill("3");
    await page.getByLabel("Seed").fill("7");
    await click(page, "Generate");
    assert.equal(await summary(page), `All ${3 * round} puzzles pass`);
    await click(page, "Add puzzles");
  }
});

pageTest("a misprinted copy is not repaired into a repeat", async (page) => {
  await paste(page, `${PUZZLE}\n${MISPRINT}`);
  for (const name of ["Find a repair", "Repair 1 puzzle"]) {
    await click(page, name);
    assert.match(await notice(page), /^That did not work.*misprinted cop/is);
  }
  assert.equal(await page.locator("[value=changed] ~ .count").innerText(), "0");
});

pageTest("a hidden single can always be checked against what is drawn", async (page) => {
  await paste(page, HARD);
  await click(page, "Explain step by step");
  await page.getByRole("slider").fill("6");
  assert.match(await notes(page), /only r5c8 can hold an 8/);
  assert.ok((await page.locator(".pencil").count()) > 40);
  const eights = await page.locator("td.shaded .pencil > *", { hasText: "8" }).count();
  assert.deepEqual([eights, await page.locator("td.shaded").count()], [0, 8]);
});

pageTest("a chain is a list of claims, with its links on the grid", async (page) => {
  const [wing] = await ask("generate?technique=xy_wing&seed=1");
  const [chain] = await ask("generate?technique=forcing_chain&seed=1");
  await paste(page, `${wing?.grid}\n${chain?.grid}`);
  await click(page, "Explain step by step");
  await click(page, "Hardest step");
  assert.match(await notes(page), /XY-Wing \(4\.2\)/);
  await page.getByRole("option", { name: "Puzzle 2" }).click();
  await click(page, "Explain step by step");
  await click(page, "Hardest step");
  assert.match(await page.locator(".step li").first().innerText(), /^Suppose r\dc\d is/);
  assert.ok((await page.locator(".step li").count()) > 3 && (await page.locator(".links .weak").count()) > 0);
});

pageTest("a book with a faulty puzzle is printed as its dialog says, under its title", async (page) => {
  await click(page, "Try an example");
  await page.getByRole("option", { name: "Unreadable" }).click();
  await click(page, "Remove");
  await click(page, "Print book");
  assert.match(
    await page.locator("#book .warning").innerText(),
    /included all the same\. Puzzles 3 and 6: no single solution, so this is a marked copy/,
  );
  await page.getByLabel("Title", { exact: true }).fill("May/June: 11 puzzles");
  const book = await download(page, "Download PDF");
  assert.deepEqual([book.name, String(book.bytes).slice(0, 5)], ["May June 11 puzzles.pdf", "%PDF-"]);
});

pageTest(
  "messages name fields, not options, and a size is for one input",
  async (page) => {
    await paste(page, "Dear editor");
    assert.doesNotMatch(await notice(page), /curl/);
    await paste(page, Array(16).fill("1..434...14.4..1").join("\n"));
    assert.match(await notice(page), /settle it with “Size” 16 or “Size” 4/);
    await page.locator("#intake [name=size]").fill("4");
    await paste(page, "1..434...14.4..1");
    await click(page, "Add puzzles");
    await paste(page, PUZZLE);
    assert.equal(await summary(page), "All 2 puzzles pass");

    await page.getByText("More rules").click();
    await page.getByLabel("Fewest clues").fill("90");
    await page.getByLabel("Fewest clues").press("Enter");
    await idle(page);
    await click(page, "Replace");
    assert.match(await notice(page), /“Fewest clues” is 90/);
  },
  REFUSED,
);

pageTest("a heart is drawn without changing the book's rules", async (page) => {
  const heart = "1...1...1.11...11.1..1.1..11...1...11.......1.1.....1...1...1.....1.1...1.1.1.1.1";
  await click(page, "Generate puzzles");
  await page.getByLabel("How many").fill("1");
  await page.locator("#generator [name=symmetry]").selectOption("mirror_vertical");
  await page.getByLabel("Draw the pattern").check();
  const cells = page.getByRole("table", { name: "Pattern" }).getByRole("button");
  for (const { index } of heart.matchAll(/1/g)) if (index % 9 < 5) await cells.nth(index).click();
  await click(page, "Generate");
  assert.equal(await summary(page), "The puzzle passes");
  assert.equal((await mendedFile(page)).replace(/\d/g, "1"), `${heart}\n`);
  assert.equal(await page.locator("#rules [name=symmetry]").inputValue(), "");
});
