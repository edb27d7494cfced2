// The manual's JavaScript and npm commands, taken from its own text.
// `crates/cli/tests/command_line/manual.rs` has the rest.

import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { test } from "./fixtures.js";
import { path } from "./tools.js";

const read = (file) => readFileSync(path(`../../../${file}`), "utf8");
const block = (page, language) => page.split(`\`\`\`${language}\n`)[1].split("```")[0];

test("the JavaScript page's example gives what its comment says", ({ site }) => {
  const page = read("docs/javascript.md");
  const [source, script] = ["lib.sml", "example.mjs"].map((name) => join(site.folder, name));
  writeFileSync(source, block(page, "sml"));
  site.build(source);
  const [line, call, result] = block(page, "js").match(/^(.+); \/\/ (.+)$/m);
  writeFileSync(script, block(page, "js").replace(line, `console.log(JSON.stringify(${call}));`));
  expect(`${execFileSync(process.execPath, [script])}`).toBe(`called\n${result}\n`);
});

test("every npm script that the manual names exists", () => {
  const pages = ["README.md", "docs/javascript.md", "docs/playground.md"].map(read).join("");
  const named = new Set(Array.from(pages.matchAll(/npm (?:run )?(\w+)/g), (match) => match[1]));
  const { scripts } = JSON.parse(read("crates/playground/package.json"));
  expect(named).toContain("start");
  expect(Object.keys(scripts)).toEqual(expect.arrayContaining([...named]));
});
