// An editor's Cucumber extension must find a definition for every step, with the committed settings.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join, matchesGlob } from "node:path";
import { test } from "node:test";
import { ExpressionBuilder, getGherkinDiagnostics } from "@cucumber/language-service";
import { WasmParserAdapter } from "@cucumber/language-service/wasm";

const root = join(import.meta.dirname, "../..");
const read = (path) => readFileSync(join(root, path), "utf8");
const settings = JSON.parse(read(".vscode/settings.json"));

function files(globs) {
  const all = ["features", "src", "tests"].flatMap((top) => readdirSync(join(root, top), { recursive: true }).map((path) => join(top, path)));
  return all.filter((path) => !path.includes("node_modules") && globs.some((glob) => matchesGlob(path, glob)));
}

test("the language service knows every shipped step, and no other", async () => {
  const parser = new WasmParserAdapter(join(import.meta.dirname, "node_modules/@cucumber/language-service/dist"));
  await parser.init();
  const glue = files(settings["cucumber.glue"]).map((path) => ({ languageName: "rust", uri: path, content: read(path) }));
  const { expressionLinks, errors } = new ExpressionBuilder(parser).build(glue, []);
  assert.deepEqual(errors, []);
  const complaints = (text) => getGherkinDiagnostics(text, expressionLinks.map((link) => link.expression)).map((found) => found.message);
  const features = files(settings["cucumber.features"]);
  assert.ok(features.length > 15);
  assert.deepEqual(features.flatMap((path) => complaints(read(path)).map((message) => `${path}: ${message}`)), []);
  assert.deepEqual(complaints("Feature: F\nScenario: S\nGiven a 5×5 lattice\nThen it wants 7 stones"), ["Undefined step: it wants 7 stones"]);
});
