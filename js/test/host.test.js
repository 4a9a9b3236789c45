// No page can take the host down.

import assert from "node:assert/strict";
import { mock, test } from "node:test";

import { extract, table } from "itemgraph";

import { block, LAMP, product } from "./support.js";

const compile = mock.method(WebAssembly, "compile");
const instantiate = mock.method(WebAssembly, "instantiate");

const nameIn = async (page) => (await table("product", page)).name;
const memorySize = async () => (await instantiate.mock.calls.at(-1).result).exports.memory.buffer.byteLength;
const NESTING = `${'{"about":'.repeat(9000)}1${"}".repeat(9000)}`;
const DEEP = block(`{"@context": "https://schema.org", "@type": "Product", "about": ${NESTING}}`);

test("the module is compiled on first use, once", async () => {
  assert.equal(compile.mock.callCount(), 0);
  assert.deepEqual(await Promise.all(["a", "b", "c"].map((name) => nameIn(product(name)))), ["a", "b", "c"]);
  assert.deepEqual([compile.mock.callCount(), instantiate.mock.callCount()], [1, 1]);
});

test("memory stays flat over 100,000 calls", async () => {
  const run = async (calls) => {
    for (let i = 0; i < calls; i++) await table("auto", product(i), `https://example.org/${i}`);
    return memorySize();
  };
  const early = await run(30_000);
  const late = await run(70_000);
  assert.ok(late - early < 8 << 20, `it grew from ${early} to ${late} bytes`);
  assert.equal(instantiate.mock.callCount(), 1);
});

test("a full stack costs only its own call", async () => {
  const [before, deep, after] = await Promise.allSettled([LAMP, DEEP, LAMP].map(nameIn));
  assert.deepEqual([before.value, deep.reason.limit, after.value], ["Lamp", "stack", "Lamp"]);
});

test("so does a full memory", async () => {
  const limits = { maxPageSize: "1GB" };
  await assert.rejects(extract(new Uint8Array(510 << 20), limits), { name: "LimitError", limit: "memory" });
  assert.equal(await nameIn(LAMP), "Lamp");
  assert.equal(compile.mock.callCount(), 1);
});

test("the memory of a large page is given back", async () => {
  await extract(new Uint8Array(200 << 20).fill(32), { maxPageSize: "1GB", syntax: "microdata" });
  assert.equal(await nameIn(LAMP), "Lamp");
  assert.ok((await memorySize()) < 100 << 20);
});

test("the limits are the service's", async () => {
  await assert.rejects(extract(LAMP + " ".repeat(16 << 20)), { limit: "page size", message: /16777216/ });
  await assert.rejects(extract(LAMP + "é".repeat(9 << 20)), { limit: "page size" });
});

test("an endless response is read only up to the limit, and a refused one not at all", async () => {
  for (const [status, name, most] of [[200, "LimitError", 20], [500, "StatusError", 2]]) {
    const seen = { parts: 0, cancelled: false };
    const body = new ReadableStream({
      pull(stream) {
        seen.parts++;
        stream.enqueue(new Uint8Array(1 << 20).fill(32));
      },
      cancel: () => void (seen.cancelled = true),
    });
    await assert.rejects(extract(new Response(body, { status })), { name });
    assert.ok(seen.cancelled && seen.parts < most, JSON.stringify(seen));
  }
});
