// Copy and Download, which give the whole of a view as text.

import { copy } from "./clipboard.js";
import { html } from "./dom.js";
import { source } from "./editor.js";
import { latestPage } from "./results.js";
import { extractQuery, formatted, post } from "./service.js";
import { settings } from "./settings.js";
import { formatNamed } from "./setup.js";
import { say } from "./status.js";
import { currentFormat, currentView } from "./tabs.js";

/** @type {() => Promise<{file: string, text: string}>} */
async function viewAsFile() {
  const format = currentFormat();
  const extension = formatNamed(format)?.extension;
  if (currentView() === "lint") {
    const query = { base: settings().base, profile: latestPage()?.findings.profile ?? "none", format };
    return { file: "lint.txt", text: await post("lint", query, source.value) };
  }
  if (currentView() === "overview") {
    const query = { ...extractQuery(true), table: "auto", format, indent: "true" };
    return { file: `row${extension}`, text: await post("extract", query, source.value) };
  }
  return { file: `items${extension}`, text: await formatted(format, source.value) };
}

/** An empty file is of no use, and an empty copy would only wipe the clipboard. */
async function filledFile() {
  const file = await viewAsFile();
  if (file.text.trim() === "") throw new Error("This view is empty.");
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
