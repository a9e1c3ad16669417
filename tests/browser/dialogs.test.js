// What is typed, drawn or chosen in a form is kept for its own book, and counts.

import assert from "node:assert/strict";
import { test } from "node:test";

import { click, download, idle, mendedFile, notes, paste, reload, summary, upload } from "./actions.js";
import { HARD, MISPRINT, PUZZLE } from "./puzzles.js";
import { inTab, startServer, startSuite } from "./support.js";

/** @import { Page } from "playwright-core" */

const { ask, browser, pageTest } = await startSuite();

pageTest("another book has fresh front matter", async (page) => {
  await paste(page, PUZZLE);
  await click(page, "Print book");
  await page.getByText("Front matter").click();
  await page.getByLabel("ISBN").fill("978-0-306-40615-7");
  await page.getByLabel("Author").fill("Ana");
  await download(page, "Download PDF");
  await click(page, "Start over");
  await paste(page, HARD);
  await click(page, "Print book");
  const [request] = await Promise.all([page.waitForRequest(/render\?.*format=pdf/), download(page, "Download PDF")]);
  assert.doesNotMatch(request.url(), /isbn|author/);
});

pageTest("a cage's sum is edited, and the old error goes", async (page) => {
  const [killer] = await ask("generate?variant=killer&seed=1");
  const { grid, constraints } = /** @type {{grid: string, constraints: {cells: string[], sum: number}[]}} */ (
    /** @type {unknown} */ (killer)
  );
  const [first = { cells: [], sum: 0 }, ...others] = constraints;
  await upload(
    page,
    "killer.json",
    JSON.stringify([{ grid, constraints: [{ ...first, sum: first.sum + 1 }, ...others] }]),
  );
  assert.match(await page.locator("main").innerText(), /406/);
  await click(page, "Edit");
  await page.getByText("Sums of the cages").click();
  await page.locator(`#editor [name="sum ${first.cells[0]}"]`).fill(String(first.sum));
  await click(page, "Save and check");
  assert.equal(await summary(page), "The puzzle passes");
  assert.doesNotMatch(await page.locator("main").innerText(), /406/);
});

pageTest("a samurai is shown, mended and downloaded whole", async (page) => {
  const [samurai = { grid: "" }] = await ask("generate?variant=samurai&seed=1");
  await upload(page, "samurai.json", JSON.stringify([samurai]));
  assert.equal(await summary(page), "The puzzle passes");
  assert.equal(await page.locator(".view table").first().locator("[data-cell]").count(), 369);
  await click(page, "Explain step by step");
  assert.match(await notes(page), /Step 1 of/);
  assert.equal(JSON.parse(await mendedFile(page)).grids[0].grid, samurai.grid);
});

test("a book has its answers when the token was first refused, and clearing forgets the token", async (context) => {
  const guarded = await startServer({ GIVENS_TOKEN: "open-sesame" });
  context.after(guarded.stop);
  const visit = async (/** @type {Page} */ page) => {
    const give = async (/** @type {string} */ button) => {
      await page.getByRole("button", { name: button }).click();
      await page.getByLabel("Token", { exact: true }).fill("open-sesame");
      await click(page, "Continue");
    };
    await page.getByLabel("Or paste puzzles").fill(PUZZLE);
    await give("Check");
    await page.evaluate(() => sessionStorage.removeItem("givens-token"));
    await page.reload();
    await page.locator("#token").getByRole("button", { name: "Cancel" }).click();
    await idle(page);
    await give("Print book");
    await page.locator(".spread img").first().waitFor();
    assert.ok(await page.locator("#book .warning").isHidden());
    const [request] = await Promise.all([page.waitForRequest(/render\?.*format=pdf/), download(page, "Download PDF")]);
    assert.match(request.url(), /answers=true/);

    await click(page, "Clear this browser");
    await click(page, "Clear everything");
    assert.equal(await page.evaluate(() => sessionStorage.getItem("givens-token")), null);
  };
  await inTab(browser, guarded.url, visit, { expected: /status of 401/ });
});

pageTest("a click counts after a rule was typed", async (page) => {
  await paste(page, `${MISPRINT}\n${HARD}`);
  await page.getByText("More rules").click();
  await page.getByLabel("Most clues").pressSequentially("40");
  await page.getByRole("button", { name: "Repair 1 puzzle" }).click({ delay: 300 });
  await page.getByText("All 2 puzzles pass").waitFor();
  assert.match(await page.locator("#rules > .hint").innerText(), /at most 40 clues/);
});

pageTest("a drawn pattern starts free, and outlasts a reload and a change of size", async (page) => {
  const pressed = () =>
    page
      .getByRole("table", { name: "Pattern" })
      .getByRole("button")
      .evaluateAll((cells) => cells.flatMap((cell, index) => (cell.ariaPressed === "true" ? index : [])));
  await click(page, "Generate puzzles");
  await page.getByLabel("Draw the pattern").check();
  for (const index of [1, 79])
    await page.getByRole("table", { name: "Pattern" }).getByRole("button").nth(index).click();
  assert.deepEqual(await pressed(), [1, 79]);
  await page.locator("#generator [name=box]").selectOption("2x2");
  await reload(page);
  await click(page, "Generate puzzles");
  await page.locator("#generator [name=box]").selectOption("3x3");
  assert.deepEqual(await pressed(), [1, 79]);
});

pageTest("pictures are sized in millimetres, and named by their puzzles", async (page) => {
  await paste(page, `${PUZZLE} # Sunday\n${HARD} # Monday`);
  await click(page, "Save pictures");
  assert.match(String((await download(page, "Save")).bytes), /Sunday\.svg.*Monday\.svg/s);
  await click(page, "Save as a picture");
  await page.getByLabel("Unit").selectOption("millimetres");
  await page.getByLabel("Width", { exact: true }).fill("62");
  assert.match(String((await download(page, "Save")).bytes), /<svg[^>]* width="62mm"/);
});
