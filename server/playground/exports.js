// Copy and Download, which give the whole of a view as text.

import { copy } from "./clipboard.js";
import { html } from "./dom.js";
import { source } from "./editor.js";
import { describe } from "./results.js";
import { extractQuery, formatted, post } from "./service.js";
import { settings } from "./settings.js";
import { formatNamed } from "./setup.js";
import { say } from "./status.js";
import { currentFormat, currentView } from "./tabs.js";

/** @typedef {import("./model.js").Page} Page */

/** @type {(view: string, format: string, markup: string, page: Page) => Promise<{file: string, text: string}>} */
async function asFile(view, format, markup, { findings }) {
  const extension = formatNamed(format)?.extension;
  if (view === "lint") {
    const query = { base: settings().base, profile: findings.profile, format };
    return { file: "lint.txt", text: await post("lint", query, markup) };
  }
  if (view === "overview") {
    const query = { ...extractQuery(true), table: "auto", format, indent: "true" };
    return { file: `row${extension}`, text: await post("extract", query, markup) };
  }
  return { file: `items${extension}`, text: await formatted(format, markup) };
}

/** These views have a file even then, such as a row of nulls or a graph with no nodes.
 * @type {(view: string, page: Page) => boolean} */
function showsNothing(view, { summary }) {
  if (view === "overview") return summary.row.cells.every(({ texts }) => texts.length === 0);
  return ["items", "graph"].includes(view) && summary.types.length === 0;
}

/** An empty file is of no use, and an empty copy would only wipe the clipboard. */
async function filledFile() {
  const view = currentView();
  const format = currentFormat();
  const { text, page } = await describe(source.value);
  const file = await asFile(view, format, text, page);
  if (file.text.trim() === "" || showsNothing(view, page)) throw new Error("This view is empty.");
  return file;
}

export async function copyView() {
  const isCopied = await copy(filledFile().then(({ text }) => text));
  say(isCopied ? "Copied." : "The browser does not allow copying here; use Download.");
}

export async function downloadView() {
  const { file, text } = await filledFile();
  const url = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  html("a", { href: url, download: file }).click();
  URL.revokeObjectURL(url);
  say(`Downloaded as ${file}.`);
}
