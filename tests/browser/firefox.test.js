// The main path in Debian's Firefox. Playwright needs a build of its own, so Puppeteer drives this one.

import assert from "node:assert/strict";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";

import puppeteer from "puppeteer-core";

import { input } from "./actions.js";
import { onPath, startServer } from "./support.js";

test("in Firefox a manuscript is opened, mended, kept through a reload, explained and printed", async (context) => {
  const downloads = await mkdtemp(join(tmpdir(), "givens-"));
  const server = await startServer();
  context.after(server.stop);
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: onPath("firefox-esr"),
    defaultViewport: { width: 1280, height: 900 },
    extraPrefsFirefox: {
      "browser.download.folderList": 2,
      "browser.download.dir": downloads,
      "browser.download.alwaysOpenPanel": false,
      "intl.accept_languages": "en",
      "pdfjs.disabled": true,
    },
  });
  context.after(async () => {
    await browser.close();
    await rm(downloads, { recursive: true });
  });
  const page = await browser.newPage();
  page.setDefaultTimeout(120_000);
  /** @type {unknown[]} */
  const faults = [];
  page.on("pageerror", (error) => faults.push(error));

  const idle = () => page.waitForSelector("main:not([aria-busy=true])");
  const shows = (/** @type {string} */ text) =>
    page.waitForFunction((wanted) => document.body.innerText.includes(wanted), {}, text);
  const click = async (/** @type {string[]} */ ...names) => {
    for (const name of names) {
      await page.locator(`::-p-xpath(//button[.="${name}"])`).click();
      await idle();
    }
  };
  /** Firefox makes an empty file first, and then puts the whole one in its place. */
  const saved = async (/** @type {string} */ name) => {
    for (let tries = 0; tries < 300; tries++) {
      const text = await readFile(join(downloads, name), "latin1").catch(() => "");
      if (text) return text;
      await setTimeout(100);
    }
    return assert.fail(`${name} was not saved`);
  };

  await page.goto(server.url);
  await idle();
  await (await page.$("input[type=file]"))?.uploadFile(input("../../web/example.txt"));
  await shows("12 puzzles: 8 pass, 3 fail, 1 is unreadable");
  await click("Find a repair", "Accept repair", "Repair 1 puzzle", "Replace 1 repeat", "Next problem", "Remove");
  await page.reload();
  await shows("All 11 puzzles pass");
  await click("Undo");
  await shows("12 puzzles: 11 pass, 1 is unreadable");
  await click("Redo", "Explain step by step");
  await shows("Step 1 of");

  await click("Download file", "Download");
  const verdicts = await fetch(`${server.url}/validate?profile=book`, {
    method: "POST",
    body: await saved("example-mended.txt"),
  });
  assert.equal(await verdicts.text(), "SI\n".repeat(11));
  await click("Print book");
  await page.waitForFunction(() => document.querySelector(".spread > img")?.clientHeight);
  await click("Download PDF");
  assert.match(await saved("example.pdf"), /^%PDF-/);
  assert.deepEqual(faults, []);
});
