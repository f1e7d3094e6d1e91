// Opens a book's pages in Chromium. BOOK names the built book's folder, GRIDPROOF the binary, and
// CHROMIUM the browser if it is not `chromium` on the PATH.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const book = resolve(process.env.BOOK ?? "../../book");
export const gridproof = resolve(process.env.GRIDPROOF ?? "../../target/debug/gridproof");
export const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
});
after(() => browser.close());

export const PHONE = { viewport: { width: 390, height: 640 } };

/** A folder with these files in it, which lasts as long as the test. */
export function folderOf(context, files) {
  const folder = mkdtempSync(join(tmpdir(), "gridproof-"));
  context.after(() => rmSync(folder, { recursive: true }));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}

/** Asserts that all of an element shows, clear of the menu bar. */
export async function assertInView(locator) {
  const { y, height } = await locator.boundingBox();
  const bar = await locator.page().locator("#mdbook-menu-bar").boundingBox();
  assert.ok(y >= Math.max(0, bar.y + bar.height) - 1 && y + height <= locator.page().viewportSize().height + 1, `it is at ${y}`);
}

/** Runs `play` on a page, which must log no error, use no network, and not be turned. */
export async function visit(name, play, options = {}) {
  const page = await browser.newPage({ viewport: { width: 1100, height: 900 }, ...options });
  page.setDefaultTimeout(15_000);
  const trouble = [];
  page.on("console", (message) => message.type() === "error" && trouble.push(message.text()));
  page.on("pageerror", (error) => trouble.push(error.message));
  page.on("request", (request) => /^(file|data):/.test(request.url()) || trouble.push(request.url()));
  const url = pathToFileURL(resolve(book, name)).href;
  await page.goto(url);
  await play(page);
  assert.deepEqual([trouble, page.url().split(/[?#]/)[0]], [[], url]);
  await page.close();
}
