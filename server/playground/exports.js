// Copy and Download, which give the whole of a view as text.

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
  const table = latestPage()?.summary.rows[0]?.kind;
  if (currentView() === "lint") {
    const query = { base: settings().base, profile: latestPage()?.findings.profile ?? "none", format };
    return { file: "lint.txt", text: await post("lint", query, source.value) };
  }
  if (currentView() === "overview" && table) {
    const query = { ...extractQuery(true), table, format, indent: "true" };
    return { file: table + extension, text: await post("extract", query, source.value) };
  }
  return { file: `items${extension}`, text: await formatted(format, source.value) };
}

/** Reports whether it could: the clipboard exists only on https and localhost.
 * @type {(text: string) => Promise<boolean>} */
export const copy = async (text) => navigator.clipboard?.writeText(text).then(() => true, () => false) ?? false;

export async function copyView() {
  const { text } = await viewAsFile();
  say((await copy(text)) ? "Copied." : "The browser does not allow copying here; use Download.");
}

export async function downloadView() {
  const { file, text } = await viewAsFile();
  const url = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  html("a", { href: url, download: file }).click();
  URL.revokeObjectURL(url);
  say(`Downloaded as ${file}.`);
}
