import assert from "node:assert/strict";
import fs from "node:fs";
import process from "node:process";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";

import { extract, lint, table } from "itemgraph";

import { command } from "./support.js";

const folder = `${process.env.ITEMGRAPH_TEST_DATA}/pages`;
const skip = !fs.existsSync(folder) && !process.env.CI && "set ITEMGRAPH_TEST_DATA to the folder of the real pages";

test("real pages give the command's results", { skip }, async () => {
  const lines = fs.readFileSync(`${folder}/index.tsv`, "utf8").trim().split("\n");
  assert.ok(lines.length > 200);
  const onWarning = () => {};
  for (const [i, [name, url]] of lines.map((line) => line.split("\t")).entries()) {
    const page = gunzipSync(fs.readFileSync(`${folder}/${name}.html.gz`));
    const want = (...words) => JSON.parse(command(page, ...words, "--base", url));
    const explained = { explain: true, onWarning };
    const checks = [
      async () => assert.deepEqual(await extract(page, url, { syntax: "all", onWarning }), want("--syntax=all"), name),
      async () => assert.deepEqual(await table("preview", page, url, { onWarning }), want("--table=preview"), name),
      async () => assert.deepEqual(await table("auto", page, url, explained), want("--table=auto", "--explain"), name),
      async () => assert.deepEqual(await lint(page, url), want("lint", "-fjson"), name),
    ];
    // The calls take turns, which keeps this quick.
    for (const check of process.env.ITEMGRAPH_EVERY_CALL ? checks : [checks[i % checks.length]]) await check();
  }
});
