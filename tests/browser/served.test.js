// Serves a book, saves its files, and tries its scenarios in the page.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { PHONE, assertInView, browser, folderOf, gridproof } from "./visit.js";

const feature = (prose) => `Feature: Mine
  ${prose}
${"\n  A paragraph.\n".repeat(60)}
  Background:
    Given a 5×5 lattice

  Scenario: Seven
    Then it needs 7 stones
`;
const ENDLESS = "Scenario: Long\n  Given a 5×5 Lights Out grid\n  When I take each board\n  Then some of them are self-solving\n  Given a 22×300 lattice\n  Then it has ? minimum covers";

/** Serves a book of one feature, and opens its chapter. */
async function serve(context, options = {}) {
  const folder = folderOf(context, { "mine.feature": feature("First words.") });
  const server = spawn(gridproof, ["book", folder, "--serve", "--port", "0"], { stdio: ["ignore", "pipe", "ignore"] });
  const page = await browser.newPage({ viewport: { width: 1100, height: 900 }, ...options });
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  context.after(async () => {
    await page.close();
    server.kill();
    assert.deepEqual(errors, []);
  });
  const [line] = await once(createInterface(server.stdout), "line");
  const [address] = /http:\S+\//.exec(line);
  await page.goto(`${address}mine.html`);
  const [editor, status] = [page.getByRole("textbox", { name: "The scenario" }), page.locator(".workbench").getByRole("status")];
  const press = (name) => page.getByRole("button", { name, exact: true }).click();
  const says = (text) => status.filter({ hasText: text }).waitFor();
  const run = async (text, reply) => {
    await editor.fill(text);
    await press("Run");
    await says(reply);
  };
  return { folder, address, page, editor, press, says, run, answer: page.locator(".answer"), save: (text) => writeFileSync(join(folder, "mine.feature"), text) };
}

test("a save shows by itself at the same place, and so does a file that does not load", async (context) => {
  const { folder, page, save } = await serve(context);
  await page.evaluate(() => scrollTo({ top: 900, behavior: "instant" }));
  save(feature("Other words."));
  await page.getByText("Other words.").waitFor();
  await page.waitForFunction(() => scrollY === 900);

  save(feature("Other words.").replace("needs", "wants"));
  await page.getByRole("alert").filter({ hasText: "it wants 7 stones" }).waitFor();
  save(feature("Mended."));
  await page.getByText("Mended.").waitFor();
  assert.ok(await page.locator(".notice").isHidden());
  assert.deepEqual(readdirSync(folder), ["mine.feature"]);

  rmSync(folder, { recursive: true });
  await page.getByRole("alert").filter({ hasText: "No such file" }).waitFor();
  mkdirSync(folder);
  for (const words of ["Back again.", "And still watched."]) {
    save(feature(words));
    await page.getByText(words).waitFor();
  }
});

test("a try answers with a verdict, a value, or an error and its hint", async (context) => {
  const { editor, press, says, run, answer } = await serve(context);
  await press("Try it");
  const original = await editor.inputValue();
  assert.match(original, /Background:[^]*5×5[^]*Seven/);
  await run(original, "Result: passed");
  assert.ok((await answer.locator(".boards svg").count()) > 0);
  await run(original.replace("7 stones", "6 stones"), "Result: failed");
  await run(original.replace("5×5", "12×12").replace("7 stones", "? stones"), "Result: asked");
  assert.match(await answer.innerText(), /35/);
  await run(original.replace("needs 7 stones", "needs 7 stnoes &amp;"), "It cannot be run yet");
  assert.match(await answer.innerText(), /stnoes &amp;[^]*it needs/);
  await press("Restore");
  await says("The text is as it was");
  assert.equal(await editor.inputValue(), original);
});

test("by keyboard, a step completes and runs, and a reload keeps what was typed", async (context) => {
  const { page, editor, says } = await serve(context, { permissions: ["clipboard-read", "clipboard-write"] });
  await page.getByRole("button", { name: "Try it" }).press("Enter");
  await page.keyboard.press("Control+End");
  await page.keyboard.type("\nAnd it has 22 minimum c");
  await page.getByRole("option", { name: /minimum covers/ }).first().waitFor();
  await page.keyboard.press("Tab");
  const typed = await editor.inputValue();
  assert.match(typed, /And it has 22 minimum covers$/);
  await page.keyboard.press("Control+Enter");
  await says("Result: passed");
  await page.reload();
  assert.equal(await editor.inputValue(), typed);
  await page.getByRole("button", { name: "Copy", exact: true }).press("Enter");
  await says("Copied");
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), typed);
});

test("a long try shows progress, blocks nothing, and can be stopped", async (context) => {
  const { address, page, press, says, run } = await serve(context);
  await press("Try it");
  await run(ENDLESS, /\(\d+ s\)/);
  const data = { head: "Feature: F\n", text: "Scenario: S\nGiven a 3×3 lattice\nThen it needs 3 stones" };
  assert.match(await (await page.request.post(`${address}gridproof/try`, { data })).text(), /passed/);
  assert.ok((await page.request.get(address)).ok());
  await press("Stop");
  await says("Stopped");
  await run(data.text, "Result: passed");
});

test("on a phone, the page of steps has an empty card that fits", async (context) => {
  const { address, page, editor, run } = await serve(context, PHONE);
  await page.goto(`${address}steps.html`);
  await run("Scenario: S\n  Given a 19×19 lattice\n  Then it needs ? stones", "Result: asked");
  await assertInView(page.locator(".workbench").getByRole("status"));
  assert.ok((await editor.boundingBox()).width < PHONE.viewport.width);
  assert.equal(await page.locator("#mdbook-content").evaluate((all) => all.scrollWidth - all.clientWidth), 0);
});

test("Back shows a search's results again", async (context) => {
  const { page } = await serve(context);
  const results = page.locator("#mdbook-searchresults li");
  await page.keyboard.press("s");
  await page.locator("#mdbook-searchbar").pressSequentially("5x5");
  await results.first().waitFor();
  const found = await results.allInnerTexts();
  await results.last().getByRole("link").click();
  await page.waitForURL(/highlight/);
  await page.goBack();
  await results.first().waitFor();
  assert.deepEqual(await results.allInnerTexts(), found);
});
