/** @type {() => Promise<WebAssembly.Module>} */
export async function compile() {
  // Bundlers know this expression, and copy the file that it names.
  const response = await fetch(new URL("../itemgraph.wasm", import.meta.url));
  if (!response.ok) throw new Error(`the server replied ${response.status} for ${response.url}`);
  // compileStreaming refuses a file that a server has given another type.
  if (response.headers.get("Content-Type") === "application/wasm") return WebAssembly.compileStreaming(response);
  return WebAssembly.compile(await response.arrayBuffer());
}
