// A server, a browser and a tab for the tests.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { after, test } from "node:test";

import { chromium } from "playwright-core";

import { idle } from "./actions.js";

/** @import { Browser, BrowserContextOptions, Page } from "playwright-core" */

/**
 * Starts the binary that `GIVENS` names on a free loopback port.
 * @param {Record<string, string>} [settings] `GIVENS_*` variables.
 */
export async function startServer(settings = {}) {
  const binary = process.env.GIVENS;
  assert.ok(binary && existsSync(binary), "set GIVENS to the path of the givens binary");
  const child = spawn(binary, ["serve", "--listen", "127.0.0.1:0"], {
    env: { ...process.env, GIVENS_LOG: "error", GIVENS_SHUTDOWN_DELAY: "0", ...settings },
    stdio: ["ignore", "pipe", "inherit"],
  });
  for await (const line of createInterface(child.stdout)) {
    const [url] = /http:\/\/[\d.:]+/.exec(line) ?? [];
    if (url) return { url, stop: () => child.kill() };
  }
  throw new Error("the server ended without printing its address");
}

/** @param {string} program */
export function onPath(program) {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const path = folders.map((folder) => join(folder, program)).find(existsSync);
  assert.ok(path, `${program} is not on PATH`);
  return path;
}

/**
 * Runs `visit` in a fresh tab. It fails on any error in the console or request to another host.
 * @param {Browser} browser
 * @param {string} url
 * @param {(page: Page) => Promise<void>} visit
 * @param {BrowserContextOptions & {expected?: RegExp}} [options] `expected` excuses console errors.
 */
export async function inTab(browser, url, visit, { expected, ...options } = {}) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, locale: "en-GB", ...options });
  // A debug build on a busy machine takes its time over 10,000 puzzles.
  context.setDefaultTimeout(Number(process.env.PATIENCE ?? 120_000));
  const page = await context.newPage();
  /** @type {string[]} */
  const faults = [];
  page.on("pageerror", (error) => faults.push(String(error)));
  page.on("console", (message) => {
    if (message.type() === "error" && !expected?.test(message.text())) faults.push(message.text());
  });
  page.on("request", (request) => {
    const target = new URL(request.url());
    const isOwn = target.protocol === "data:" || target.origin === new URL(url).origin;
    if (!isOwn) faults.push(`request to ${target}`);
  });
  try {
    await page.goto(url);
    await idle(page);
    await visit(page);
    assert.deepEqual(faults, []);
  } catch (error) {
    console.error("The page says:", await page.locator("#summary h2, .status > *").allInnerTexts(), faults);
    throw error;
  } finally {
    await context.close();
  }
}

/** A browser and a server for the tests of one file. */
export async function startSuite() {
  const browser = await chromium.launch({
    executablePath: onPath("chromium"),
    args: ["--disable-gpu", "--disable-quic"],
  });
  // On a busy machine, the usual time limits would leave puzzles undecided.
  const server = await startServer({ GIVENS_TIMEOUT: "120", GIVENS_CASE_TIMEOUT: "60" });
  after(async () => {
    server.stop();
    await browser.close();
  });
  return {
    browser,
    server,
    /**
     * @param {string} name
     * @param {(page: Page) => Promise<void>} visit
     * @param {Parameters<typeof inTab>[3]} [options]
     */
    pageTest: (name, visit, options) => test(name, () => inTab(browser, server.url, visit, options)),
    /**
     * Asks the server without the page.
     * @param {string} route
     * @param {string} [body]
     * @returns {Promise<{id: string, grid: string, solution: string, valid: boolean}[]>}
     */
    async ask(route, body) {
      const response = await fetch(`${server.url}/${route}&format=json`, { method: "POST", body });
      return (await response.json()).results;
    },
  };
}
