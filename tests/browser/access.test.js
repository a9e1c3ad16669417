// The page for everyone: by keyboard, on a phone, with a screen reader, and in Spanish.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";

import axe from "axe-core";

import {
  click,
  download,
  focused,
  idle,
  input,
  marked,
  notes,
  paste,
  setRule,
  summary,
  title,
  upload,
} from "./actions.js";
import { HARD, MISPRINT, PUZZLE } from "./puzzles.js";
import { startSuite } from "./support.js";

/** @import { Page } from "playwright-core" */

/** A second Enter within this time is taken for a slip. */
const DOUBLE_PRESS = 550;
const PHONE = { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true };

const { ask, pageTest } = await startSuite();

pageTest("the keyboard alone types, repairs and browses", async (page) => {
  const press = async (/** @type {string[]} */ ...keys) => {
    for (const key of keys) await page.keyboard.press(key);
    await idle(page);
  };
  const use = async (/** @type {string} */ name, key = "Tab") => {
    for (let stops = 0; (await focused(page)) !== name; stops++) {
      assert.ok(stops < 30, `${key} does not reach ${name}`);
      await page.keyboard.press(key);
    }
    await press("Enter");
  };

  await setRule(page, "profile", "publish");
  await use("Type into a grid", "Shift+Tab");
  await page.keyboard.type(`x${PUZZLE}`);
  await press(...Array(6).fill("ArrowUp"), ...Array(3).fill("ArrowLeft"), "Backspace", "Enter");
  assert.deepEqual(await marked(page, "missing"), ["r3c6"]);
  assert.equal(await focused(page), "Puzzle 1");
  await use("Find a repair");
  assert.equal(await focused(page), "Accept repair");
  await page.waitForTimeout(DOUBLE_PRESS);
  await press("Enter");
  assert.equal(await summary(page), "The puzzle passes");

  await use("Add puzzles", "Shift+Tab");
  await use("Try an example");
  await press("Home", "ArrowDown", "ArrowDown");
  assert.equal(await title(page), "Week 1, Tuesday");
  await press("Enter");
  await use("Next problem");
  assert.equal(await title(page), "Week 1, Wednesday");
});

pageTest(
  "nothing overflows a phone's screen",
  async (page) => {
    const width = () => page.evaluate(() => document.documentElement.scrollWidth);
    assert.equal(await width(), 360);
    for (const name of ["Try an example", "Find a repair", "Accept repair", "Explain step by step"]) {
      await click(page, name);
      assert.equal(await width(), 360);
      const board = await page.locator(".view table").first().boundingBox();
      assert.ok(board && board.width > 280 && board.x + board.width < 360);
    }
  },
  PHONE,
);

pageTest(
  "pencil marks are legible on a phone, also on 16x16",
  async (page) => {
    const [large] = await ask("generate?size=16&seed=1");
    await paste(page, `${HARD}\n${large?.grid}`);
    for (const number of [1, 2]) {
      await page.getByRole("option", { name: `Puzzle ${number}` }).click();
      await click(page, "Explain step by step");
      await click(page, "Hardest step");
      const sizes = await page
        .locator(".pencil > *")
        .evaluateAll((marks) => marks.map((mark) => parseFloat(getComputedStyle(mark).fontSize)));
      assert.ok(sizes.length > 20 && Math.min(...sizes) >= 12);
      const cell = await page.locator(".view [data-cell=r1c1]").boundingBox();
      assert.ok(cell && cell.width >= (number === 1 ? 33 : 44));
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
    }
  },
  PHONE,
);

/**
 * @param {Page} page
 * @param {string} state
 */
async function assertAccessible(page, state) {
  await page.evaluate(axe.source);
  /** @type {axe.AxeResults} */
  const { violations } = await page.evaluate("axe.run({resultTypes: ['violations']})");
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  assert.deepEqual(
    serious.map(({ id, nodes }) => `${state}: ${id} at ${nodes.map((node) => node.target).join()}`),
    [],
  );
}

for (const colorScheme of /** @type {const} */ (["light", "dark"])) {
  pageTest(
    `axe finds nothing serious in the ${colorScheme} scheme`,
    async (page) => {
      await assertAccessible(page, "empty");
      await upload(page, "published.txt", PUZZLE, "Add a catalogue");
      await upload(page, "typo.txt", await readFile(input("typo-with-answer.txt")));
      await assertAccessible(page, "an answer");
      await click(page, "Start over");
      for (const name of ["Try an example", "Find a repair", "Accept repair", "Explain step by step", "Hardest step"]) {
        await click(page, name);
        await assertAccessible(page, name);
      }
      await page.getByRole("option", { name: "Unreadable" }).click();
      await assertAccessible(page, "unreadable");
      await click(page, "Remove");
      await click(page, "Add puzzles");
      for (const name of [
        "Edit",
        "Generate puzzles",
        "Download file",
        "Save pictures",
        "Print book",
        "Clear this browser",
      ]) {
        await click(page, name);
        if (name === "Generate puzzles") await page.getByLabel("Draw the pattern").check();
        if (name === "Print book") await page.locator(".spread img").waitFor();
        await assertAccessible(page, name);
        await page.keyboard.press("Escape");
      }
    },
    { colorScheme },
  );
}

pageTest(
  "the page speaks the browser's Spanish, and English by choice",
  async (page) => {
    await page.getByLabel("O pegue sudokus").fill(`${MISPRINT}\n${PUZZLE.slice(1)}\n${HARD}`);
    await click(page, "Comprobar");
    assert.equal(await summary(page), "3 sudokus: 1 pasa, 1 falla, 1 es ilegible");
    assert.match(await notes(page), /Varias soluciones\s+Hay varias soluciones/);
    await click(page, "Siguiente problema");
    assert.match(await notes(page), /la cuadrícula tiene 80 casillas/);
    await page.getByRole("option", { name: "Sudoku 3" }).click();
    await click(page, "Explicar paso a paso");
    assert.match(await notes(page), /Paso 1 de \d+\s+Único oculto.*solo r\dc\d/s);
    assert.match(String((await download(page, "Descargar informe")).bytes), /<html lang="es"/);

    await page.getByLabel("Idioma").selectOption("en");
    await idle(page);
    await page.reload();
    await idle(page);
    await click(page, "Next problem");
    await click(page, "Next problem");
    assert.match(await notes(page), /Unreadable\s+Line 2: the grid has 80 cells/);
    assert.equal(await page.locator("html").getAttribute("lang"), "en");
  },
  { locale: "es-MX" },
);

pageTest(
  "the header is one row in Spanish at 1,280 pixels",
  async (page) => {
    await click(page, "Probar un ejemplo");
    await click(page, "Quitar");
    await click(page, "Quitar");
    await click(page, "Deshacer");
    const tops = await page
      .locator("header button:visible")
      .evaluateAll((buttons) => buttons.map((own) => own.getBoundingClientRect().top));
    assert.ok(tops.length === 7 && Math.max(...tops) - Math.min(...tops) < 8, String(tops));
  },
  { locale: "es-ES" },
);

pageTest(
  "the API reference fits a phone",
  async (page) => {
    await page.getByRole("link", { name: "API reference" }).click();
    await page.locator(".opblock-post").first().click();
    await page.getByRole("button", { name: "Try it out" }).waitFor();
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  },
  PHONE,
);

pageTest("every text of index.html changes with the language, and changes back", async (page) => {
  const texts = () =>
    page.evaluate(() => {
      const all = [...document.querySelectorAll("title, body :not(noscript)")];
      const own = all.flatMap((found) => [...found.childNodes].filter((node) => node instanceof Text));
      const named = all.flatMap((found) =>
        ["aria-label", "placeholder", "title"].map((name) => found.getAttribute(name)),
      );
      return [...own.map((node) => node.data), ...named]
        .map((text) => text?.trim() ?? "")
        .filter((text) => /[a-z]{2}/.test(text));
    });
  const english = await texts();
  await page.getByLabel("Language").selectOption("es");
  await idle(page);
  const alike = new Set((await texts()).filter((text) => english.includes(text)));
  assert.deepEqual([...alike].sort(), [
    "170x240mm",
    "English",
    "Español",
    "Givens",
    "Killer",
    "Original",
    "Sudoku",
    "Windoku",
  ]);
  await page.getByLabel("Idioma").selectOption("en");
  await idle(page);
  assert.deepEqual(await texts(), english);
});

test("every technique and constraint of the API has a name in the page", async () => {
  const read = (/** @type {string} */ path) => readFile(new URL(`../../${path}`, import.meta.url), "utf8");
  const [api, names] = [await read("openapi.yaml"), await read("web/names.js")];
  for (const schema of ["Technique", "ConstraintKind"]) {
    const [, list = ""] =
      new RegExp(`^    ${schema}:\\n(?:      .*\\n|\\n)*?      enum:\\n((?: +- \\w+\\n)+)`, "m").exec(api) ?? [];
    const values = list.match(/\w+/g) ?? [];
    assert.ok(values.length > 10, schema);
    assert.deepEqual(
      values.filter((value) => !names.includes(`  ${value}: [`)),
      [],
    );
  }
});
