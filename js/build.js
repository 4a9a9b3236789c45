// Builds itemgraph.wasm from the checkout, and copies in the files that npm shows. It needs Go. "npm pack" runs it.

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import process from "node:process";
import { fileURLToPath } from "node:url";

import { withMaxMemory, withOneDataSegment } from "./sections.js";
import { MAX_MEMORY } from "./src/memory.js";

const here = fileURLToPath(new URL(".", import.meta.url));
const checkout = path.dirname(here);

/** @type {(...words: string[]) => string} */
function go(...words) {
  const env = { ...process.env, GOOS: "wasip1", GOARCH: "wasm", CGO_ENABLED: "0" };
  return execFileSync("go", words, { cwd: checkout, env, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });
}

/**
 * Writes a go.mod whose json-gold has no default loader of contexts, and returns its path. We always give json-gold a
 * loader that fetches nothing, but its default would link an HTTP client and TLS, which are a fifth of the download.
 * @type {(scratch: string) => string}
 */
function moduleWithoutFetching(scratch) {
  const name = "github.com/piprate/json-gold";
  const original = JSON.parse(go("mod", "download", "-json", name)).Dir;
  const copy = path.join(scratch, "json-gold");
  const sources = fs.readdirSync(path.join(original, "ld"), { recursive: true, encoding: "utf8" });
  for (const file of ["go.mod", ...sources.filter((file) => file.endsWith(".go")).map((file) => `ld/${file}`)]) {
    const text = fs.readFileSync(path.join(original, file), "utf8");
    fs.mkdirSync(path.dirname(path.join(copy, file)), { recursive: true });
    fs.writeFileSync(path.join(copy, file), text.replace("NewDefaultDocumentLoader(nil),", "nil,"));
  }
  for (const file of ["go.mod", "go.sum"]) fs.copyFileSync(path.join(checkout, file), path.join(scratch, file));
  const modfile = path.join(scratch, "go.mod");
  go("mod", "edit", `-replace=${name}=${copy}`, modfile);
  return modfile;
}

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "itemgraph-js-"));
try {
  const built = path.join(scratch, "built.wasm");
  const flags = ["-buildmode=c-shared", "-buildvcs=false", "-trimpath", "-ldflags=-s -w"];
  go("build", `-modfile=${moduleWithoutFetching(scratch)}`, ...flags, "-o", built, "./js/wasm");
  const wasm = withOneDataSegment(withMaxMemory(fs.readFileSync(built), MAX_MEMORY));
  fs.writeFileSync(path.join(here, "itemgraph.wasm"), wasm);
  fs.copyFileSync(path.join(checkout, "LICENSE"), path.join(here, "LICENSE"));
  fs.copyFileSync(path.join(checkout, "docs/javascript.md"), path.join(here, "README.md"));
} finally {
  fs.rmSync(scratch, { recursive: true });
}
