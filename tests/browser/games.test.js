// Plays the book's games, and steps through its figures.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, assertInView, visit } from "./visit.js";

/** A page for each game, with its board's label. */
const GAMES = [
  ["lattice", "covering-the-board.html", "Lattice"],
  ["lights", "boards-that-solve-themselves.html", "Lamps"],
  ["self-solving", "boards-that-solve-themselves.html", "Drawing"],
  ["ormat", "templates-and-overlays.html", "Overlays"],
  ["bet", "why-the-house-wins.html", "Overlays"],
];

const hands = {
  mouse: {
    cell: (grid, index) => grid.getByRole("button").nth(index).click(),
    // A control that is held back still takes a click, and says why.
    button: (button) => button.click({ force: true }),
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

function player(page, name, hand = hands.mouse) {
  const game = page.locator(`[data-game="${name}"]`);
  return {
    game,
    async cells(label, ...indices) {
      for (const index of indices) await hand.cell(game.getByRole("group", { name: label }), index);
    },
    press: (label) => hand.button(game.getByRole("button", { name: label, exact: true })),
    mood: () => game.getByRole("status").getAttribute("data-mood"),
    choose: (label, option) => game.getByRole("combobox", { name: label }).selectOption(option),
    deal: (template) => game.getByRole("button", { name: `Template ${template}` }).click(),
    says: async (pattern) => assert.match(await game.getByRole("status").innerText(), pattern),
    counts: async (...values) => assert.deepEqual(await game.locator(".counters b").allInnerTexts(), values.map(String)),
  };
}

for (const [by, hand] of Object.entries(hands)) {
  test(`the lattice, by ${by}`, () =>
    visit("covering-the-board.html", async (page) => {
      const { game, cells, press, choose, says, counts } = player(page, "lattice", hand);
      await counts(0, 25, 7);
      await cells("Lattice", 2, 5, 9, 12, 15, 19);
      await says(/3 points still to cover. These stones belong to a best answer/);
      await cells("Lattice", 1);
      await says(/No best answer has all these stones/);
      await cells("Lattice", 1);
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
      assert.equal(await game.locator(".equation").innerText(), "5 × 84 stones = 361 points + 59 waste");
      assert.equal(await game.locator(".stones i").count(), 59);
    }));

  test(`the Ormat Game, by ${by}`, () =>
    visit("templates-and-overlays.html", async (page) => {
      const { game, cells, press, choose, deal, says, counts } = player(page, "ormat", hand);
      await cells("Overlays", 0, 1);
      assert.equal(await game.getByRole("img", { name: "Row 1, column 1: coloured, 2 dots" }).count(), 1);
      await press("Hand it in");
      await says(/✓ It is covered, and no fewer overlays will do.* You win \$1, and your purse is \$1/);
      await counts(2, "closed", "$1");

      await deal("110/011/101");
      await cells("Overlays", 1, 5);
      assert.equal(await game.locator(".wrong").count(), 2);
      await press("Hand it in");
      await says(/✗ That is no cover. There are dots on 2 blank squares. You lose \$2/);
      await counts(2, "closed", "−$1");

      await deal("111/011/011");
      await press("No solution");
      await says(/✓ You are right, there is no solution.* You break even, and your purse is −\$1/);
      await choose("Size", "4×4");
      await deal("1111/1111/1111/1100");
      await press("Show a best answer");
      await says(/^It needs 6 overlays. The coloured squares of row 4 all lie in columns 1, 2/);
      const marked = ["rows", "columns", "block"].map((part) => game.locator(`.in-${part}`).count());
      assert.deepEqual(await Promise.all(marked), [4, 8, 6]);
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
        await cells("Lamps", await game.locator(".ringed").evaluate((lamp) => [...lamp.parentNode.children].indexOf(lamp)));
      }
      await says(/✓ All dark. It can be done in 3/);
      await counts(5, 0, 3);
    }));

  test(`drawing a self-solving board, by ${by}`, () =>
    visit("boards-that-solve-themselves.html", async (page) => {
      const { game, cells, press, says } = player(page, "self-solving", hand);
      await cells("Drawing", 0, 4);
      await press("Press every lit cell");
      await says(/✗ It does not solve itself: 2 lights left on/);
      await cells("Drawing", 8);
      await press("Press the next lit cell");
      await says(/1 of 3 pressed: 4 lights on/);
      const lit = (board) => game.getByRole("group", { name: board }).locator(".lit").count();
      assert.deepEqual([await lit("Drawing"), await lit("Result")], [3, 4]);
      await press("Press every lit cell");
      await says(/✓ It solves itself/);
    }));
}

for (const [name, file, board] of GAMES) {
  const cellsOf = (page) => player(page, name).game.getByRole("group", { name: board }).getByRole("button");

  test(`${name}: hover and focus preview a move`, () =>
    visit(file, async (page) => {
      const previewed = () => player(page, name).game.locator("[data-preview]").count();
      await cellsOf(page).first().hover();
      assert.equal(await previewed(), 3);
      await page.mouse.move(0, 0);
      assert.equal(await previewed(), 0);
      await cellsOf(page).first().focus();
      assert.equal(await previewed(), 3);
    }));

  test(`${name}: Right moves the cursor, and never turns the page`, () =>
    visit(file, async (page) => {
      const { game } = player(page, name);
      await game.locator(".title").click();
      await page.keyboard.press("ArrowRight");
      await page.keyboard.press("ArrowRight");
      assert.equal(await cellsOf(page).nth(1).and(page.locator(":focus")).count(), 1);
      await page.evaluate(() => document.activeElement.blur());
      await page.keyboard.press("ArrowRight");
      assert.equal(await page.locator(".game .cells > :focus").count(), 1);
    }));

  test(`${name}: in forced colours, a move shows`, () =>
    visit(
      file,
      async (page) => {
        const look = () => cellsOf(page).first().screenshot({ animations: "disabled" });
        const before = await look();
        await cellsOf(page).first().evaluate((cell) => cell.click());
        assert.ok(!before.equals(await look()));
        const grid = player(page, name).game.locator(".cells").first();
        assert.equal(await grid.evaluate((cells) => getComputedStyle(cells).forcedColorAdjust), "none");
      },
      { forcedColors: "active" },
    ));

  if (name === "bet") continue;
  test(`${name}: after Back, the menu and the board agree`, () =>
    visit(file, async (page) => {
      const menu = player(page, name).game.getByRole("combobox");
      const state = async () => [await menu.inputValue(), await cellsOf(page).count()];
      const fresh = await state();
      await menu.selectOption({ index: 1 });
      const chosen = await state();
      await page.goto(page.url().replace(file, "ledger.html"));
      await page.goBack();
      await page.waitForTimeout(100);
      const back = await state();
      assert.deepEqual(back, back[0] === chosen[0] ? chosen : fresh);
    }));
}

for (const [name, file, play] of [
  ["lattice", "covering-the-board.html", ({ cells }) => cells("Lattice", 0, 2, 5, 9, 12, 15, 19, 22)],
  ["ormat", "templates-and-overlays.html", async ({ choose, cells, press }) => {
    await choose("Size", "4×4");
    await cells("Overlays", 0, 23);
    await press("Hand it in");
  }],
]) {
  test(`${name}: on a phone, the verdict is in view`, () =>
    visit(
      file,
      async (page) => {
        const hands = player(page, name);
        await play(hands);
        await hands.says(/^(Covered, but not optimal|✗ That is no cover)/);
        await assertInView(hands.game.getByRole("status"));
      },
      { viewport: { width: 390, height: 720 } },
    ));
}

for (const width of [320, 375, 1100]) {
  test(`at ${width} px, no control moves when one is pressed`, async () => {
    const pressEach = async (page) => {
      for (const panel of await page.locator(".game, .walk").all()) {
        const buttons = panel.locator(".controls > button");
        const places = () => buttons.evaluateAll((all) => all.map((each) => each.getBoundingClientRect()).map(({ x, y, width }) => [x, y + scrollY, width].map(Math.round)));
        for (const button of await buttons.all()) {
          await button.scrollIntoViewIfNeeded();
          const before = await places();
          for (let presses = 0; presses < 2; presses++) {
            await button.evaluate((own) => own.click());
            assert.deepEqual(await places(), before, await button.innerText());
          }
        }
      }
    };
    for (const file of new Set(["proofs.html", ...GAMES.map((game) => game[1])])) await visit(file, pressEach, { viewport: { width, height: 700 } });
  });
}

test("a double tap on the answer's button loses no stone", () =>
  visit(
    "covering-the-board.html",
    async (page) => {
      const { game, cells, press, says, counts } = player(page, "lattice");
      await cells("Lattice", 0, 1);
      await press("Show a best answer");
      await game.getByRole("button", { name: "Back to my stones" }).dblclick();
      await says(/^This is a best answer/);
      await press("Back to my stones");
      await counts(2, 20, 7);
    },
    { viewport: { width: 375, height: 667 } },
  ));

for (const [twice, press] of [
  ["a double tap", (button) => button.dblclick()],
  ["Enter twice", async (button) => [await button.press("Enter"), await button.page().keyboard.press("Enter")]],
]) {
  test(`${twice} hands in once, and the verdict stays`, () =>
    visit(
      "templates-and-overlays.html",
      async (page) => {
        const { game, cells, says, counts } = player(page, "ormat");
        await cells("Overlays", 0, 1);
        await press(game.getByRole("button", { name: "Hand it in" }));
        await says(/You win \$1/);
        await counts(2, "closed", "$1");
      },
      PHONE,
    ));
}

test("work is kept at another size, and by a tap on the current template", async () => {
  await visit("covering-the-board.html", async (page) => {
    const { cells, choose, counts } = player(page, "lattice");
    await cells("Lattice", 0, 1);
    await choose("Board size", "7×7");
    await counts(0, 49, 12);
    await choose("Board size", "5×5");
    await counts(2, 20, 7);
  });
  await visit("templates-and-overlays.html", async (page) => {
    const { cells, choose, deal, counts } = player(page, "ormat");
    await cells("Overlays", 0);
    await deal("100/011/011");
    await choose("Size", "4×4");
    await choose("Size", "3×3");
    await counts(1, "$3", "$0");
  });
});

test("Right steps the panel that is in view, and not the last one used", () =>
  visit("proofs.html", async (page) => {
    const [first, last] = [page.locator(".walk").first(), page.locator(".walk").last()];
    await first.getByRole("button", { name: "Next" }).click();
    await last.evaluate((walk) => walk.scrollIntoView({ block: "center", behavior: "instant" }));
    await page.keyboard.press("ArrowRight");
    for (const walk of [first, last]) assert.match(await walk.locator(".controls").innerText(), /2 of/);
  }));

test("Alt+Left is left to the browser", () =>
  visit("covering-the-board.html", async (page) => {
    const cell = player(page, "lattice").game.locator(".stones button").nth(1);
    await cell.focus();
    const key = { key: "ArrowLeft", altKey: true, bubbles: true, cancelable: true };
    assert.ok(await cell.evaluate((own, key) => own.dispatchEvent(new KeyboardEvent("keydown", key)) && own.matches(":focus"), key));
  }));

test("a best answer earns no tick, and gives the reader's stones back", () =>
  visit("covering-the-board.html", async (page) => {
    const { cells, press, says, counts } = player(page, "lattice");
    await cells("Lattice", 0, 1);
    await press("Show a best answer");
    await says(/^This is a best answer/);
    await press("Back to my stones");
    await counts(2, 20, 7);
  }));

test("a template whose answer was shown never pays", () =>
  visit("templates-and-overlays.html", async (page) => {
    const { game, cells, press, deal, says, counts } = player(page, "ormat");
    await press("Show a best answer");
    await press("Next template");
    await deal("100/011/011");
    await cells("Overlays", 0, 1);
    await says(/That is a cover. This round is closed/);
    assert.ok(await game.getByRole("button", { name: "Hand it in" }).isDisabled());
    await counts(2, "closed", "$0");
  }));

test("a right cover that loses money is told from a wrong call, and nothing laid gets a reply", () =>
  visit("why-the-house-wins.html", async (page) => {
    const { cells, press, says, counts, mood } = player(page, "bet");
    await press("Hand it in");
    await says(/^There is nothing to hand in yet/);
    await press("Next template");
    await says(/^The house deals again once/);
    await cells("Overlays", 2, 3, 4, 5);
    await press("Hand it in");
    await says(/^✓ It is covered, and no fewer overlays will do.* You lose \$1/);
    assert.equal(await mood(), "right");
    await press("Next template");
    await cells("Overlays", 0);
    await press("No solution");
    await says(/^✗ This template can be covered.* You lose \$4/);
    assert.equal(await mood(), "wrong");
    await counts(1, "closed", "−$5");
  }));

test("nine wrong calls lose to the house, and then the bet can be played again", () =>
  visit("why-the-house-wins.html", async (page) => {
    const { press, says, counts } = player(page, "bet");
    await press("No solution");
    for (let round = 2; round <= 9; round++) {
      await press("Next template");
      await press("No solution");
    }
    await says(/That was the last of 9 rounds, and the house wins \$27/);
    await press("Play again");
    await counts(0, "$3", "$0");
  }));

test("templates are pictures, and no two in a row have one answer", () =>
  visit("templates-and-overlays.html", async (page) => {
    const { game, press } = player(page, "ormat");
    const gallery = game.getByRole("group", { name: "Templates" });
    assert.deepEqual([await gallery.innerText(), await gallery.locator("i").count()], ["", 12 * 9]);
    let earlier;
    for (let round = 0; round < 12; round++) {
      await press("Show a best answer");
      const [answer] = (await game.getByRole("status").innerText()).split(".");
      assert.notEqual(answer, earlier);
      earlier = answer;
      if (round < 11) await press("Next template");
    }
  }));

test("the chase follows the top row that is chosen", () =>
  visit("proofs.html", async (page) => {
    const walk = page.locator('[data-walk="chase"]');
    const caption = () => walk.locator("li:visible p").innerText();
    await walk.locator(".title").click();
    for (let frame = 1; frame < 5; frame++) await page.keyboard.press("ArrowRight");
    assert.match(await caption(), /This top row works/);
    await walk.getByRole("button", { name: "Number 5" }).click();
    assert.match(await caption(), /this top row was wrong/);
    await walk.getByRole("button", { name: "Back" }).click();
    assert.match(await caption(), /Row 3 is out already/);
  }));
