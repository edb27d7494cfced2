// What `kumiki build --js` writes, in the hands of TypeScript, Vite and the debugger.

import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { SourceMap } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect } from "@playwright/test";
import ts from "typescript";
import { build, createServer } from "vite";
import { test } from "./fixtures.js";
import { inPage, openBlank } from "./hosts.js";
import { path } from "./tools.js";

function buildCanvas(site) {
  cpSync(path("../../../examples/canvas"), site.folder, { recursive: true, force: false });
  site.build(join(site.folder, "tree.sml"));
}

async function expectTree(page, url) {
  await page.goto(url);
  await expect(page.locator("p")).toHaveText("4095 branches, drawn by Standard ML");
  const canvas = page.locator("canvas");
  const trunk = await canvas.evaluate((canvas) => [
    ...canvas.getContext("2d").getImageData(450, 600, 1, 1).data,
  ]);
  expect(trunk).toEqual([161, 80, 54, 255]);
  const snapshot = () => canvas.evaluate((canvas) => canvas.toDataURL());
  const first = await snapshot();
  await expect.poll(async () => (await snapshot()) === first).toBe(false);
}

test("the canvas example draws, as plain files", async ({ site, page }) => {
  buildCanvas(site);
  await expectTree(page, site.url);
});

test("the canvas example draws, bundled or served by Vite", async ({ site, page }) => {
  buildCanvas(site);
  const warnings = [];
  const config = { root: site.folder, configFile: false, base: "./", logLevel: "warn" };
  await build({
    ...config,
    build: { rollupOptions: { onwarn: (warning) => warnings.push(warning) } },
  });
  expect(warnings).toEqual([]);
  await expectTree(page, `${site.url}dist/index.html`);
  const server = await (await createServer({ ...config, server: { port: 0 } })).listen();
  await expectTree(page, server.resolvedUrls.local[0]).finally(() => server.close());
});

test("the declarations accept right uses and refuse wrong ones", ({ site }) => {
  buildCanvas(site);
  for (const name of ["values", "callbacks", "names"]) site.build(path(`programs/${name}.sml`));
  cpSync(path("programs/uses.mts"), join(site.folder, "uses.mts"));
  const files = ["uses.mts", "page.js", "names.d.mts"].map((name) => join(site.folder, name));
  const settings = {
    strict: true,
    checkJs: true,
    allowJs: true,
    noEmit: true,
    module: "preserve",
    target: "es2022",
    types: [],
  };
  const program = ts.createProgram(
    files,
    ts.convertCompilerOptionsFromJson(settings, site.folder).options,
  );
  expect(ts.getPreEmitDiagnostics(program).map((error) => error.messageText)).toEqual([]);
});

test("without a callback, output goes to the console by lines", async ({ site, page }) => {
  const lines = [];
  page.on("console", (message) => lines.push(message.text()));
  await inPage({ site, page }, site.build(path("programs/values.sml")), async (instantiate) => {
    (await instantiate({ args: ["x"] })).print("one\ntwo");
  });
  await expect.poll(() => lines).toEqual(["x", "one", "two"]);
});

test("a module may have any name, and be served as any type", async ({ site, page }) => {
  const source = join(site.folder, "a b'é.sml");
  writeFileSync(source, '_export "name" : unit -> string = CommandLine.name');
  await page.route("**/*.wasm", async (route) =>
    route.fulfill({ response: await route.fetch(), contentType: "text/plain" }),
  );
  expect(
    await inPage({ site, page }, site.build(source), async (instantiate) =>
      (await instantiate()).name(),
    ),
  ).toBe("a b'é");
});

test("in Node, the module may be given in any form", async ({ site }) => {
  const module = pathToFileURL(join(site.folder, site.build(path("programs/values.sml"))));
  const { instantiate } = await import(module);
  const url = new URL("values.wasm", module);
  const bytes = readFileSync(url);
  const served = `${site.url}values.wasm`;
  const forms = [url, url.href, served, new Response(bytes), bytes, new WebAssembly.Module(bytes)];
  for (const wasm of forms) expect((await instantiate({ wasm, stdout() {} })).add(1, 2)).toBe(3);
});

for (const flags of [["-g"], ["-g", "-O0"]]) {
  test(`the debugger finds names and lines with ${flags.join(" ")}`, async ({ site, page }) => {
    const source = path("programs/debug.sml");
    const module = site.url + site.build(source, flags);
    await openBlank({ site, page });
    const session = await page.context().newCDPSession(page);
    const scripts = new Map();
    session.on("Debugger.scriptParsed", (script) => scripts.set(script.scriptId, script));
    await session.send("Debugger.enable");
    const paused = new Promise((resolve) => session.once("Debugger.paused", resolve));
    const finished = page.evaluate(async (module) => {
      const probe = new Function("debugger; return 0");
      return (await (await import(module)).instantiate({ imports: { host: { probe } } })).start(9);
    }, module);
    const { callFrames } = await paused;
    await session.send("Debugger.disable");
    expect(await finished).toBe(1);

    const frames = callFrames.filter(({ functionName }) => functionName.includes("descend"));
    const { url, debugSymbols } = scripts.get(frames[0].location.scriptId);
    const json = await (await fetch(new URL(debugSymbols[0].externalURL, url))).json();
    const places = callFrames.map(({ location }) =>
      new SourceMap(json).findEntry(0, location.columnNumber),
    );
    const lines = places
      .filter((place) => place.originalSource === source)
      .map((place) => place.originalLine + 1);
    expect(lines).toContain(6);
    expect(json.sourcesContent[json.sources.indexOf(source)]).toBe(readFileSync(source, "utf8"));
    expect(json.sourcesContent).not.toContain(null);
  });
}
