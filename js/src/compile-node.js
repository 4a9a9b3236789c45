import { readFile } from "node:fs/promises";

/** @type {() => Promise<WebAssembly.Module>} */
export async function compile() {
  return WebAssembly.compile(await readFile(new URL("../itemgraph.wasm", import.meta.url)));
}
