// What an editor does in the page, and sees there.

import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** @import { Page } from "playwright-core" */

/**
 * Clicks a button, and waits for the work that it starts.
 * @param {Page} page
 * @param {string} name
 */
export async function click(page, name) {
  await page.getByRole("button", { name, exact: true }).click();
  await idle(page);
}

/** @param {Page} page */
export const idle = (page) => page.locator("main:not([aria-busy=true])").waitFor();

/**
 * @param {Page} page
 * @param {string} name
 * @param {string | Buffer} text
 * @param {string} [button]
 */
export async function upload(page, name, text, button = "Choose a file") {
  const chooser = page.waitForEvent("filechooser");
  await click(page, button);
  await (await chooser).setFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
  await page.locator("#summary, #parts, .error").filter({ hasText: name }).first().waitFor();
  await idle(page);
}

/**
 * Clicks a button, and returns the file that it saves.
 * @param {Page} page
 * @param {string} name
 */
export async function download(page, name) {
  const [file] = await Promise.all([page.waitForEvent("download"), click(page, name)]);
  return { name: file.suggestedFilename(), bytes: await readFile(await file.path()) };
}

/** @param {Page} page */
export const summary = (page) => page.locator("#summary h2").innerText();

/**
 * The cells of the chosen puzzle that carry a mark.
 * @param {Page} page
 * @param {string} mark
 */
export const marked = (page, mark) =>
  page.locator(`#detail td.${mark}`).evaluateAll((cells) => cells.map((cell) => cell.dataset.cell));

/**
 * The chosen puzzle as the page draws it, in one string.
 * @param {Page} page
 */
export async function drawnGrid(page) {
  const cells = await page.locator(".view table").first().locator("[data-cell]").allTextContents();
  return cells.map((text) => /^\w(?!\/)/.exec(text)?.[0] ?? ".").join("");
}

/**
 * @param {Page} page
 * @param {string} text
 */
export async function paste(page, text) {
  await page.getByLabel("Or paste puzzles").fill(text);
  await click(page, "Check");
}

/**
 * @param {Page} page
 * @param {string} rule
 * @param {string} value
 */
export async function setRule(page, rule, value) {
  await page.locator(`#rules [name=${rule}]`).selectOption(value);
  await idle(page);
}

/** @param {Page} page */
export async function mendedFile(page) {
  await click(page, "Download file");
  return String((await download(page, "Download")).bytes);
}

/** @param {Page} page */
export const rows = (page) => page.getByRole("listbox").getByRole("option");
/** @param {Page} page */
export const title = (page) => page.locator("#detail h2").innerText();
/** @param {Page} page */
export const notes = (page) => page.locator(".view > .notes").last().innerText();

/** @param {string} name A file of tests/inputs. */
export const input = (name) => fileURLToPath(new URL(`../inputs/${name}`, import.meta.url));

/** @param {string} name A file of the corpora's `inputs`. */
export const shared = (name) => join(process.env.GIVENS_DATA ?? input("../../../shared"), "inputs", name);

/** @param {Page} page */
export async function reload(page) {
  await page.reload();
  await idle(page);
}

/** @param {Page} page */
export const notice = (page) => page.locator("#status").innerText();

/** @param {Page} page */
export const focused = (page) =>
  page.evaluate(() => (document.activeElement === document.body ? null : document.activeElement?.textContent));

/**
 * Pastes into the focused element, through the real clipboard.
 * @param {Page} page
 * @param {string} text
 */
export async function pasteFromClipboard(page, text) {
  await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  await page.keyboard.press("ControlOrMeta+V");
  await page.locator("#editor form:not([aria-busy=true])").waitFor();
}

/**
 * Drags files from the disk onto an element, as the system does.
 * @param {Page} page
 * @param {string} selector
 * @param {string[]} files
 */
export async function drop(page, selector, ...files) {
  const { x = 0, y = 0 } = (await page.locator(selector).boundingBox()) ?? {};
  const session = await page.context().newCDPSession(page);
  for (const type of /** @type {const} */ (["dragEnter", "dragOver", "drop"])) {
    await session.send("Input.dispatchDragEvent", {
      type,
      x: x + 8,
      y: y + 8,
      data: { items: [], files, dragOperationsMask: 1 },
    });
  }
  await page
    .locator("#summary, #parts, .error")
    .filter({ hasText: files[0]?.split("/").at(-1) })
    .waitFor();
  await idle(page);
}
