// Plays the book's games in Chromium, from file://. BOOK names the built book's folder, and
// CHROMIUM the browser if it is not `chromium` on the PATH.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { resolve } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const book = resolve(process.env.BOOK ?? "../../book");
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
});
after(() => browser.close());

/** Runs `play` on a page, which must log no error, use no network, and not be turned. */
async function visit(name, play, viewport = { width: 1100, height: 900 }) {
  const page = await browser.newPage({ viewport });
  const trouble = [];
  page.on("console", (message) => message.type() === "error" && trouble.push(message.text()));
  page.on("pageerror", (error) => trouble.push(error.message));
  page.on("request", (request) => /^(file|data):/.test(request.url()) || trouble.push(request.url()));
  const url = pathToFileURL(resolve(book, name)).href;
  await page.goto(url);
  await play(page);
  assert.deepEqual([trouble, page.url()], [[], url]);
  await page.close();
}

const hands = {
  mouse: {
    cell: (grid, index) => grid.getByRole("button").nth(index).click(),
    button: (button) => button.click(),
  },
  keyboard: {
    // Walks there from the grid's one tab stop, then acts with Enter or Space in turn.
    async cell(grid, index) {
      const columns = Number(await grid.evaluate((element) => element.style.getPropertyValue("--columns")));
      await grid.locator('[tabindex="0"]').focus();
      const keys = [
        ...Array(columns).fill(["ArrowUp", "ArrowLeft"]).flat(),
        ...Array(Math.floor(index / columns)).fill("ArrowDown"),
        ...Array(index % columns).fill("ArrowRight"),
        index % 2 ? "Enter" : "Space",
      ];
      for (const key of keys) await grid.page().keyboard.press(key);
    },
    button: (button) => button.press("Enter"),
  },
};

function player(page, name, hand) {
  const game = page.locator(`[data-game="${name}"]`);
  return {
    game,
    async cells(label, ...indices) {
      for (const index of indices) await hand.cell(game.getByRole("group", { name: label }), index);
    },
    press: (label) => hand.button(game.getByRole("button", { name: label, exact: true })),
    choose: (label, option) => game.getByRole("combobox", { name: label }).selectOption(option),
    says: async (pattern) => assert.match(await game.getByRole("status").innerText(), pattern),
    counts: async (...values) => assert.deepEqual(await game.locator(".counters b").allInnerTexts(), values.map(String)),
  };
}

for (const [by, hand] of Object.entries(hands)) {
  test(`the lattice, by ${by}`, () =>
    visit("covering-the-board.html", async (page) => {
      const { cells, press, choose, says, counts } = player(page, "lattice", hand);
      await counts(0, 25, 7);
      await cells("Lattice", 2, 5, 9, 12, 15, 19);
      await says(/3 points still to cover/);
      await cells("Lattice", 22);
      await says(/✓ Covered, and optimal/);
      await cells("Lattice", 0);
      await says(/^Covered, but not optimal/);
      await counts(8, 0, 7);
      await press("Reset");
      await counts(0, 25, 7);
      for (const [size, fewest] of [["7×7", 12], ["9×9", 20], ["19×19", 84]]) {
        await choose("Board size", size);
        await press("Show a best answer");
        await counts(fewest, 0, fewest);
      }
    }));

  test(`the Ormat Game, by ${by}`, () =>
    visit("templates-and-overlays.html", async (page) => {
      const { game, cells, press, choose, says, counts } = player(page, "ormat", hand);
      assert.equal(await game.getByRole("combobox", { name: "Template" }).locator("option").count(), 512);
      await cells("Overlays", 0, 1);
      assert.equal(await game.getByRole("img", { name: "Row 1, column 1: coloured, 2 dots" }).count(), 1);
      await press("Hand it in");
      await says(/✓ Covered with the fewest overlays. You win \$1/);
      await press("Hand it in");
      await counts(2, "$3", "$1");

      await choose("Template", "111/111/110");
      await press("No solution");
      await says(/✗ Wrong: this template can be covered/);
      await choose("Template", "110/011/101");
      await cells("Overlays", 1, 5);
      assert.equal(await game.locator(".wrong").count(), 2);
      await press("Hand it in");
      await says(/✗ Wrong: dots on 2 blank squares. You lose \$2/);
      await counts(2, "$3", "−$1");

      await choose("Template", "111/011/011");
      await press("No solution");
      await says(/✓ Right, there is no solution/);
      await choose("Size", "4×4");
      await choose("Template", "1111/1111/1111/1100");
      await press("Show a best answer");
      await press("Hand it in");
      await says(/✓ Covered with the fewest overlays. This round is already settled/);
      await counts(6, "$3", "−$1");
    }));

  test(`Lights Out, by ${by}`, () =>
    visit("boards-that-solve-themselves.html", async (page) => {
      const { game, cells, press, says, counts } = player(page, "lights", hand);
      await cells("Lamps", 0, 13, 21);
      await says(/✓ All dark, in the fewest presses/);
      await press("Reset");
      await cells("Lamps", 4);
      await says(/15 lights still on/);
      for (let hints = 0; hints < 4; hints++) {
        await press("Hint");
        await cells("Lamps", await game.locator(".hint").evaluate((lamp) => [...lamp.parentNode.children].indexOf(lamp)));
      }
      await says(/✓ All dark. It can be done in 3/);
      await counts(5, 0, 3);
    }));

  test(`drawing a self-solving board, by ${by}`, () =>
    visit("boards-that-solve-themselves.html", async (page) => {
      const { cells, press, says } = player(page, "self-solving", hand);
      await cells("Drawing", 0, 4);
      await press("Press every lit cell");
      await says(/✗ It does not solve itself: 2 lights left on/);
      await cells("Drawing", 8, 8);
      await press("Press every lit cell");
      await says(/✓ It solves itself/);
    }));
}

test("every page is quiet, and fits a phone", async () => {
  const pages = readdirSync(book, { recursive: true }).filter((name) => /(?<!404|toc)\.html$/.test(name));
  assert.ok(pages.length > 20);
  for (const name of pages) {
    const overflow = (page) => page.locator("#mdbook-content").evaluate((content) => content.scrollWidth - content.clientWidth);
    await visit(name, async (page) => assert.equal(await overflow(page), 0, name), { width: 360, height: 700 });
  }
});
