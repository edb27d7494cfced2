// Finding and compiling the module.

/** @typedef {URL | string | Response | BufferSource | WebAssembly.Module} ModuleSource */

/**
 * @param {ModuleSource} source
 * @returns {Promise<WebAssembly.Module>}
 */
export async function compileModule(source) {
  if (source instanceof WebAssembly.Module) return source;
  if (typeof source === "string" && source.startsWith("file:")) source = new URL(source);
  if (source instanceof URL && source.protocol === "file:" && globalThis.process) {
    // Held in a variable, so that a bundler for browsers leaves it alone.
    const files = "node:fs/promises";
    const { readFile } = await import(/* @vite-ignore */ /* webpackIgnore: true */ files);
    return WebAssembly.compile(await readFile(source));
  }
  if (source instanceof ArrayBuffer || ArrayBuffer.isView(source)) {
    return WebAssembly.compile(/** @type {BufferSource} */ (source));
  }
  const response =
    source instanceof Response ? source : await fetch(/** @type {URL | string} */ (source));
  if (!response.ok) throw new Error(`cannot load ${response.url}: HTTP status ${response.status}`);
  // Streaming keeps the module's URL, against which a debugger finds the source map.
  return response.headers.get("Content-Type") === "application/wasm"
    ? WebAssembly.compileStreaming(response)
    : WebAssembly.compile(await response.arrayBuffer());
}
