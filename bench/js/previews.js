// Times link previews against metascraper and open-graph-scraper. bench/js/run builds what it needs and starts it.
//
// Pages are .html or .html.gz files in UTF-8, which are read into strings first. If the folder has an index.tsv, its
// first two columns give each page's name and address. Each library gets the same strings, page by page. They take
// turns, and the round with the median ratio to the quicker peer is shown.

import { attempts } from "./offline.js";

import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import process from "node:process";
import { gunzipSync } from "node:zlib";

import { table } from "../../js/src/index.js";

/** @typedef {{ html: string, url: string }} Page */
/** @typedef {{ name: string, title: (page: Page) => Promise<unknown> }} Library */
/** @typedef {{ seconds: number, cpuSeconds: number, titles: number }} Timing */

const loadPeer = createRequire(import.meta.url);

/** @type {(name: string) => string} */
const versioned = (name) => {
  const manifest = new URL(`node_modules/${name}/package.json`, import.meta.url);
  return `${name} ${JSON.parse(fs.readFileSync(manifest, "utf8")).version}`;
};

// These rules give the cells of a preview from the HTML alone. Others, such as logo-favicon, make requests.
const rules = ["title", "description", "image", "publisher", "url", "lang"];
const metascraper = loadPeer("metascraper")(rules.map((rule) => loadPeer(`metascraper-${rule}`)()));
const scrape = loadPeer("open-graph-scraper");

/** @type {(row: unknown) => unknown} */
const titleOf = (row) => /** @type {{ title: unknown }} */ (row).title;

/** @type {Library[]} */
const libraries = [
  { name: "itemgraph", title: ({ html, url }) => table("preview", html, url, { onWarning() {} }).then(titleOf) },
  { name: versioned("metascraper"), title: (page) => metascraper({ ...page, validateUrl: false }).then(titleOf) },
  { name: versioned("open-graph-scraper"), title: async ({ html }) => (await scrape({ html })).result.ogTitle },
];

/** @type {(folder: string) => Page[]} */
function load(folder) {
  const index = path.join(folder, "index.tsv");
  const lines = fs.existsSync(index) ? fs.readFileSync(index, "utf8").split("\n") : [];
  const addresses = Object.fromEntries(lines.map((line) => line.split("\t")));
  const suffix = /\.html(\.gz)?$/;
  const files = fs.readdirSync(folder).filter((file) => suffix.test(file));
  return files.map((file) => {
    const data = fs.readFileSync(path.join(folder, file));
    const html = (file.endsWith(".gz") ? gunzipSync(data) : data).toString();
    return { html, url: addresses[file.replace(suffix, "")] ?? "https://example.org/" };
  });
}

/** @type {(library: Library, pages: Page[]) => Promise<Timing>} */
async function time(library, pages) {
  globalThis.gc?.(); // so that none pays for another's garbage
  const [start, cpuStart] = [performance.now(), process.cpuUsage()];
  let titles = 0;
  for (const page of pages) {
    if (await library.title(page).catch(() => null)) titles++;
  }
  const { user, system } = process.cpuUsage(cpuStart);
  return { seconds: (performance.now() - start) / 1e3, cpuSeconds: (user + system) / 1e6, titles };
}

const [folder, roundCount = "3"] = process.argv.slice(2);
const pages = folder ? load(folder) : [];
if (pages.length === 0) throw new Error("usage: bench/js/run FOLDER [ROUNDS], with pages in the folder");
const megabytes = pages.reduce((sum, { html }) => sum + Buffer.byteLength(html), 0) / 1e6;

const first = await time(libraries[0], pages.slice(0, 1));
const warmUp = pages.filter((_, i) => i % 10 === 0); // lets the engine compile what is hot
for (const library of libraries) await time(library, warmUp);

/** @type {Timing[][]} */
const rounds = [];
while (rounds.length < Number(roundCount)) {
  const round = [];
  for (const library of libraries) round.push(await time(library, pages));
  rounds.push(round);
}
if (attempts > 0) throw new Error(`a library tried the network ${attempts} times`);

/** @type {(round: Timing[]) => number} */
const lead = ([ours, ...peers]) => Math.min(...peers.map(({ seconds }) => seconds)) / ours.seconds;
const median = rounds.sort((a, b) => lead(a) - lead(b))[rounds.length >> 1];

console.log(`${pages.length} pages, ${megabytes.toFixed(0)} MB, Node ${process.version}.`);
console.log(`itemgraph's first call took ${first.seconds.toFixed(2)} s.\n`);
console.log("| Library | MB/s | ms a page | Pages with a title | Ratio | Ratio of processor time |");
console.log("| --- | ---: | ---: | ---: | ---: | ---: |");
for (const [i, { seconds, cpuSeconds, titles }] of median.entries()) {
  const rates = [(megabytes / seconds).toFixed(1), ((seconds * 1e3) / pages.length).toFixed(2)];
  const ratios = [seconds / median[0].seconds, cpuSeconds / median[0].cpuSeconds].map((r) => `${r.toFixed(1)}×`);
  console.log(`| ${[libraries[i].name, ...rates, titles, ...ratios].join(" | ")} |`);
}
