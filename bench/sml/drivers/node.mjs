// Runs ../program.wasm, and times all but Node's own start. Arguments are folders that it may use.
import { readFileSync, writeFileSync } from "node:fs";
import process from "node:process";
import { WASI } from "node:wasi";

const folders = [".", ...process.argv.slice(2)];
const wasi = new WASI({
  version: "preview1",
  args: ["program"],
  env: { PWD: process.cwd() },
  preopens: Object.fromEntries(folders.map((folder) => [folder, folder])),
  returnOnExit: true,
});
const bytes = readFileSync("../program.wasm");
const start = process.cpuUsage();
const { instance } = await WebAssembly.instantiate(bytes, wasi.getImportObject());
process.exitCode = wasi.start(instance);
const { user, system } = process.cpuUsage(start);
writeFileSync("../times", String((user + system) / 1e6));
