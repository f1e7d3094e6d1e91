// Opens the book's pages in Chromium, from file://. BOOK names the built book's folder, and
// CHROMIUM the browser if it is not `chromium` on the PATH.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { resolve } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const book = resolve(process.env.BOOK ?? "../../book");
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
});
after(() => browser.close());

export const PHONE = { viewport: { width: 390, height: 640 } };

/** Runs `play` on a page, which must log no error, use no network, and not be turned. */
export async function visit(name, play, options = {}) {
  const page = await browser.newPage({ viewport: { width: 1100, height: 900 }, ...options });
  const trouble = [];
  page.on("console", (message) => message.type() === "error" && trouble.push(message.text()));
  page.on("pageerror", (error) => trouble.push(error.message));
  page.on("request", (request) => /^(file|data):/.test(request.url()) || trouble.push(request.url()));
  const url = pathToFileURL(resolve(book, name)).href;
  await page.goto(url);
  await play(page);
  assert.deepEqual([trouble, page.url().split("?")[0]], [[], url]);
  await page.close();
}
