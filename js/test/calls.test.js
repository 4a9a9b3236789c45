import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import * as itemgraph from "itemgraph";

import { block, command, LAMP, LOOP, product, URL_OF_LAMP } from "./support.js";

const { extract, lint, table } = itemgraph;
const nameIn = async (page, options) => (await table("product", page, options)).name;
const LAMP_IN_1251 = Buffer.from(product("\xCB\xE0\xEC\xEF\xE0"), "latin1");

test("extract resolves against the address", async () => {
  for (const url of [URL_OF_LAMP, new URL(URL_OF_LAMP), { base: URL_OF_LAMP }]) {
    const { items } = await extract(LAMP, url);
    assert.deepEqual(items[0].properties.offers[0].properties.url, ["https://example.org/shop/buy"]);
  }
  assert.deepEqual(await extract(""), { items: [] });
  assert.deepEqual(await extract(LAMP, null, { type: ["Product"], fields: "name" }), [{ page: "-", name: ["Lamp"] }]);
});

test("table", async () => {
  const row = await table("product", LAMP, URL_OF_LAMP);
  assert.deepEqual([row.page, row.name, row.price, row.error], [URL_OF_LAMP, "Lamp", 89.5, null]);
  assert.equal((await table("recipe", LAMP)).name, null);
  const rows = await table("product", product("Lamp") + product("Desk"), { each: true });
  assert.deepEqual(rows.map(({ name }) => name), ["Lamp", "Desk"]);
  assert.deepEqual(await table({ toml: command("", "kind", "product") }, LAMP), await table("product", LAMP));
});

test("auto, and several kinds", async () => {
  const want = { ...(await table("product", LAMP)), kind: "product" };
  for (const kind of ["auto", "article,product", ["article", "product"]]) {
    assert.deepEqual(await table(kind, LAMP), want);
  }
  assert.equal((await table("auto", "<title>Hello</title>")).kind, "preview");
  assert.equal((await table(["job", "event"], LAMP)).kind, null);
  const { explain } = await table("auto", LAMP, { explain: true });
  assert.deepEqual(explain.price, { syntax: "microdata", path: "offers.price", line: 3, column: 34 });
});

test("columns of one's own", async () => {
  const page = `${LAMP}<i>7</i><script id=state type=application/json>{"shelf": "B"}</script>`;
  const toml = `extends = "product"
    column = [{ name = "stock", type = "count", from = "css(i, u)" }]`;
  for (const kind of [{ toml }, [{ toml }], ["article", { toml }]]) assert.equal((await table(kind, page)).stock, 7);
  assert.match(await table([{ toml }, "job"], page, { format: "csv" }), /kind,name,.*,stock,title,/);
  const [row] = await extract(page, { type: "Product", fields: "shelf=css(#state).json(shelf)" });
  assert.deepEqual(row.shelf, ["B"]);
});

test("lint", async () => {
  const rulesIn = async (options) => (await lint(LOOP, options)).map(({ rule }) => rule);
  assert.ok((await rulesIn()).includes("itemref-loop"));
  assert.ok(!(await rulesIn({ rule: ["itemref-loop=off"] })).includes("itemref-loop"));
  const bare = '{"@context": "https://schema.org", "@type": "Recipe", "name": "Soup"}';
  const want = JSON.parse(command(bare, "lint", "-fjson", "--profile=google"));
  assert.deepEqual(await lint(bare, { profile: "google" }), want);
});

test("formats are the command's", async () => {
  for (const format of ["turtle", "csv", "jsonld", "tree"]) {
    assert.equal(await extract(LAMP, URL_OF_LAMP, { format }), command(LAMP, "-f", format, "--base", URL_OF_LAMP));
  }
  assert.equal(await table("product", LAMP, { format: "csv" }), command(LAMP, "-fcsv", "--table=product"));
  assert.equal(await lint(LOOP, { format: "text" }), command(LOOP, "lint"));
});

test("a context that needs the full processor is applied, and none is fetched", async () => {
  const page = block(`{"@context": ["https://schema.org", "https://context.invalid/",
    {"@version": 1.1, "T": {"@id": "Product", "@context": {"n": "name"}}}], "@type": "T", "n": "Lamp"}`);
  for (const html of [page, page.replace('"https://context.invalid/",', "")]) {
    assert.deepEqual(await extract(html, { syntax: "all", onWarning() {} }), JSON.parse(command(html, "--syntax=all")));
  }
});

test("a string is not decoded again, and bytes follow the usual rule", async () => {
  const declared = "<meta charset=windows-1251>";
  assert.equal(await nameIn(declared + product("Лампа")), "Лампа");
  assert.equal(await nameIn(product("灯".repeat(500))), "灯".repeat(500));
  assert.equal(await nameIn(product("a\udc80b\u{1f600}")), "a\ufffdb\u{1f600}");
  const bytes = Buffer.concat([Buffer.from(declared), LAMP_IN_1251]);
  for (const page of [bytes, new Uint8Array(bytes).buffer, gzipSync(bytes)]) assert.equal(await nameIn(page), "Лампа");
  assert.equal(await nameIn(LAMP_IN_1251, { encoding: "windows-1251" }), "Лампа");
});

test("a response gives its address and its charset", async () => {
  const response = new Response(LAMP_IN_1251, { headers: { "Content-Type": "text/html; charset=windows-1251" } });
  Object.defineProperty(response, "url", { value: URL_OF_LAMP });
  const row = await table("product", response);
  assert.deepEqual([row.page, row.name], [URL_OF_LAMP, "Лампа"]);
  await assert.rejects(table("product", response), { name: "TypeError", message: /has been read/ });
});

test("warnings and diagnostics", async (t) => {
  const page = block('{"@context": "https://schema.org", "@type": "Product"}');
  const warn = t.mock.method(console, "warn", () => {});
  await extract(page);
  await extract(page);
  assert.equal(warn.mock.callCount(), 1);

  const heard = [];
  const hear = ({ page, code, line }) => heard.push([page, code, line]);
  await extract(LOOP, URL_OF_LAMP, { onWarning: hear });
  await extract(LOOP, { onWarning: hear, onDiagnostic: hear });
  assert.deepEqual(heard, [[URL_OF_LAMP, "itemref-loop", undefined], [null, "itemref-loop", 2]]);
});

test("errors are typed, and the next call works", async () => {
  const { LimitError, NotAPageError, OptionError, PageError, StatusError } = itemgraph;
  const image = new Response("x", { headers: { "Content-Type": "image/png" } });
  const cases = [
    [() => extract(LAMP, { maxNode: 5 }), OptionError, /did you mean "maxNodes"/],
    [() => extract(LAMP, { maxNodes: NaN }), OptionError, /maxNodes/],
    [() => extract(LAMP, { format: "parquet" }), OptionError, /unknown value/],
    [() => extract(LAMP, { registry: "registry.json" }), OptionError, /unknown parameter/],
    [() => extract(LAMP, "/lamp"), OptionError, /not an absolute URL/],
    [() => table("prodcut", LAMP), OptionError, /did you mean "product"/],
    [() => table(",", LAMP), OptionError, /needs a kind/],
    [() => table(undefined, LAMP), OptionError, /needs a kind/],
    [() => table(["job", { file: "a.toml" }], LAMP), OptionError, /needs a kind/],
    [() => table({ toml: "name = 5" }, LAMP), OptionError, /^kind: /],
    [() => extract(LAMP, URL_OF_LAMP, { maxNodes: 3 }), LimitError, /^https:.*raise it with maxNodes$/],
    [() => extract(LOOP, { loops: "reject" }), PageError, /itemref loop/],
    [() => extract("%PDF-1.7"), NotAPageError, /application\/pdf/],
    [() => extract(image), NotAPageError, /image\/png/],
    [() => extract(new Response(LAMP, { status: 404 })), StatusError, /404/],
    [() => extract(Promise.resolve(LAMP)), TypeError, /await/],
    [() => extract(null), TypeError, /a page is a string/],
  ];
  for (const [call, kind, message] of cases) {
    await assert.rejects(call, (error) => error.constructor === kind && message.test(error.message), String(call));
    assert.equal(await nameIn(LAMP), "Lamp");
  }
});
