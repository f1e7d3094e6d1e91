// Cucumber JSON must fit a published schema, and a reporter must count it as gridproof does.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { convertMulti } from "@cucumber/cucumber-json-converter";
import reporter from "multiple-cucumber-html-reporter";
import { folderOf, gridproof } from "./visit.js";

const MIXED = readFileSync(join(import.meta.dirname, "../cli/mixed.feature"), "utf8");

test("Cucumber JSON is read by Cucumber's converter and by a reporter", (context) => {
  const folder = folderOf(context, { "mixed.feature": MIXED, "json/.keep": "" });
  const formats = ["--format", "cucumber-json:json/run.json", "--format", "json"];
  const own = JSON.parse(spawnSync(gridproof, ["verify", "mixed.feature", ...formats], { cwd: folder, encoding: "utf8" }).stdout);
  const written = JSON.parse(readFileSync(join(folder, "json/run.json"), "utf8"));
  // It throws unless the file fits the schema of some implementation of Cucumber.
  assert.equal(convertMulti(written)[0].features.length, 1);

  reporter.generate({ jsonDir: join(folder, "json"), reportPath: join(folder, "html"), saveCollectedJSON: true, disableLog: true });
  const counted = JSON.parse(readFileSync(join(folder, "html/enriched-output.json"), "utf8")).scenarios;
  assert.deepEqual([counted.total, counted.passed], [own.passed + own.failed + own.undecided, own.passed]);
  assert.ok(counted.failed > 0);
});
