// Reads a book: on a phone, on paper, and through its search.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { PHONE, assertInView, book, folderOf, gridproof, visit } from "./visit.js";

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
  const outline = "Scenario Outline: S\nGiven a 1×<n> lattice\nThen it needs 34 stones\nExamples:\n| n |\n| 100 |";
  const folder = folderOf(context, { "long.feature": `Feature: Long\n${outline}` });
  execFileSync(gridproof, ["book", "long.feature"], { cwd: folder });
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
  ["2^361", "The size of the haystack", "2³⁶¹"],
  ["Konig", "How the proofs work", "König"],
]) {
  test(`a search for ${query} finds its chapter, and marks it there`, () =>
    visit("index.html", async (page) => {
      await page.keyboard.press("s");
      await page.locator("#mdbook-searchbar").pressSequentially(query);
      const result = page.locator("#mdbook-searchresults li", { hasText: chapter }).first();
      assert.ok((await result.locator(".teaser").innerText()).includes(snippet));
      const start = page.url().split("?")[0];
      await result.getByRole("link").click();
      await page.locator("main mark", { hasText: snippet }).first().waitFor({ state: "attached" });
      await page.goto(start);
    }));
}

test("no picture has text for a search to find", () =>
  visit("counting-the-dots.html", async (page) => {
    const texts = await page.locator("main .boards svg").allTextContents();
    assert.ok(texts.length > 5 && texts.every((text) => text === ""));
  }));

test("on a phone, a link to a heading beneath tables lands on it", () =>
  visit(
    "ledger.html",
    async (page) => {
      const [ledger, heading] = [page.url(), page.locator("main h2").last()];
      const id = await heading.getAttribute("id");
      await page.goto(ledger.replace("ledger", "index"));
      await page.goto(`${ledger}#${id}`);
      await page.waitForTimeout(300);
      await assertInView(heading);
    },
    PHONE,
  ));

test("a built book has no button that needs a server, and says how to get them", async () => {
  await visit("the-fewest-stones.html", async (page) => assert.equal(await page.getByRole("button", { name: "Try it" }).count(), 0));
  await visit("index.html", async (page) => assert.match(await page.locator("main").innerText(), /book --serve/));
});

const COLUMNS = Array.from({ length: 14 }, (_, column) => `Heading${column}`);
const NOTES = `---
author: Someone
---
My notes
========

See [what is next](#whats-next), and [again](#whats-next-1).[^why]

- [x] done

![A drawing](drawing.svg)

|${COLUMNS.join("|")}|
|${"---|".repeat(COLUMNS.length)}
|${COLUMNS.map((_, column) => column).join("|")}|

## What's next?

## What's next?

[^why]: A footnote.
`;
const DRAWING = '<svg xmlns="http://www.w3.org/2000/svg" width="70" height="70"><script>throw new Error("ran")</script><rect width="70" height="70"/></svg>';
const FALSE_BACKGROUND = "Feature: Mine\nBackground:\nGiven a 3×3 lattice\nAnd it needs 2 stones\nScenario: S\nThen it needs 3 stones\n";

test("a book of one's own", async (context) => {
  const folder = folderOf(context, { "own/notes.md": NOTES, "own/drawing.svg": DRAWING, "own/mine.feature": FALSE_BACKGROUND });
  assert.doesNotMatch(spawnSync(gridproof, ["book", "own"], { cwd: folder, encoding: "utf8" }).stderr, /warning/);
  const notes = join(folder, "book/notes.html");

  await context.test("reads the Markdown that GitHub does, with its heading ids", () =>
    visit(notes, async (page) => {
      assert.match(await page.title(), /^My notes/);
      assert.doesNotMatch(await page.locator("main").innerText(), /author|\[\^why|\[x\]/);
      assert.equal(await page.locator("main :is(#whats-next, #whats-next-1, input:checked, .footnote-reference)").count(), 4);
    }));

  await context.test("shows an SVG, and has no file of it that could run", () =>
    visit(notes, async (page) => {
      assert.equal(await page.getByRole("img", { name: "A drawing" }).evaluate((image) => image.naturalWidth), 70);
      assert.deepEqual(readdirSync(join(folder, "book"), { recursive: true }).filter((name) => name.includes("drawing")), []);
    }));

  for (const [where, options] of [["a phone", PHONE], ["paper", PAPER]]) {
    const read = async (page) => {
      if (where === "paper") await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
      assert.deepEqual(await page.evaluate(illegible), []);
      assert.match(await page.locator("td").last().evaluate((cell) => getComputedStyle(cell, "::before").content), /Heading13/);
    };
    await context.test(`keeps a wide table's headings and columns on ${where}`, () => visit(notes, read, options));
  }

  await context.test("marks a false step in a Background", () =>
    visit(join(folder, "book/mine.html"), async (page) => assert.match(await page.locator("li.halted").innerText(), /it needs 2 stones/)));
});
