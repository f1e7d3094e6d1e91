// Reads the book: on a phone, on paper, and through its search. GRIDPROOF names the binary.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { PHONE, book, visit } from "./visit.js";

const PAPER = { viewport: { width: 720, height: 1000 } };

/** Run in the page: what reaches past the text's right edge, or is a board too small to read. */
function illegible() {
  const edge = document.querySelector("main").getBoundingClientRect().right + 1;
  const isOut = (part) => part.getBoundingClientRect().right > edge;
  const isTiny = (svg) => svg.getBoundingClientRect().width < Math.min(60, svg.viewBox.baseVal.width);
  const parts = [...document.querySelectorAll("main :is(td, svg, figcaption, .cells)")].filter((part) => part.checkVisibility());
  const faults = parts.filter((part) => isOut(part) || (part.matches(".evidence svg") && isTiny(part)));
  return faults.map((part) => part.outerHTML.slice(0, 120));
}

test("every page is quiet, and all of it can be read on a phone", async () => {
  const pages = readdirSync(book, { recursive: true }).filter((name) => /(?<!404|toc|print)\.html$/.test(name));
  assert.ok(pages.length > 20);
  const read = async (page) => {
    await page.locator("details").evaluateAll((all) => all.forEach((details) => (details.open = true)));
    await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => requestAnimationFrame(done)))));
    assert.deepEqual(await page.evaluate(illegible), [], page.url());
    assert.equal(await page.locator("#mdbook-content").evaluate((all) => all.scrollWidth - all.clientWidth), 0, page.url());
  };
  for (const name of pages) await visit(name, read, PHONE);
});

test("on a phone, each row of a table has its evidence and its caption", () =>
  visit(
    "why-the-house-wins.html",
    async (page) => {
      const row = page.locator(".examples .found").first();
      assert.equal(await row.locator("svg:visible").count(), 4);
      assert.match(await row.locator("figcaption").innerText(), /overlays|cover/);
    },
    PHONE,
  ));

test("on paper, nothing is folded, blank, unturned or cut off", () =>
  visit(
    "print.html",
    async (page) => {
      await page.emulateMedia({ media: "print" });
      await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
      assert.equal(await page.locator("details:not([open]), .frames > li:not(:visible)").count(), 0);
      const inks = await page.locator(".game .cells").evaluateAll((all) => all.map((cells) => getComputedStyle(cells).printColorAdjust));
      assert.ok(inks.length >= 6 && inks.every((ink) => ink === "exact"));
      assert.deepEqual(await page.evaluate(illegible), []);
    },
    PAPER,
  ));

test("on paper, a long board in a table is whole", async (context) => {
  const folder = mkdtempSync(join(tmpdir(), "gridproof-"));
  context.after(() => rmSync(folder, { recursive: true }));
  const outline = "Scenario Outline: S\nGiven a 1×<n> lattice\nThen it needs 34 stones\nExamples:\n| n |\n| 100 |";
  writeFileSync(join(folder, "long.feature"), `Feature: Long\n${outline}`);
  execFileSync(resolve(process.env.GRIDPROOF ?? "../../target/debug/gridproof"), ["book", "long.feature"], { cwd: folder });
  const print = async (page) => {
    await page.emulateMedia({ media: "print" });
    assert.ok(await page.locator('svg[aria-label^="1×100"]').isVisible());
    assert.deepEqual(await page.evaluate(illegible), []);
  };
  await visit(join(folder, "book/long.html"), print, PAPER);
});

for (const [query, chapter, snippet] of [
  ["19x19", "The fewest stones", "19×19"],
  ["5x5", "The fewest stones", "5×5"],
  ["2032", "How many overlays can it take?", "2,032"],
]) {
  test(`a search for ${query} finds its chapter`, () =>
    visit("index.html", async (page) => {
      await page.keyboard.press("s");
      await page.locator("#mdbook-searchbar").pressSequentially(query);
      const result = page.locator("#mdbook-searchresults li", { hasText: chapter }).first();
      assert.ok((await result.locator(".teaser").innerText()).includes(snippet));
    }));
}

test("no picture has text for a search to find", () =>
  visit("counting-the-dots.html", async (page) => {
    const texts = await page.locator("main .boards svg").allTextContents();
    assert.ok(texts.length > 5 && texts.every((text) => text === ""));
  }));
