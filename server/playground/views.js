// The table of views: what each is drawn from, and how.

import { byId, html, note } from "./dom.js";
import { graph } from "./graph.js";
import { itemTree } from "./items.js";
import { messageList } from "./messages.js";
import { noItems } from "./notes.js";
import { outputView } from "./output.js";
import { overview } from "./overview.js";

/** @typedef {import("./model.js").Page} Page */
/** A view is drawn again only when its content has changed.
 * @typedef {{content: unknown, draw: () => import("./dom.js").Child[]}} View */

/** @type {Map<string, (page: Page) => View>} */
const views = new Map();

views.set("overview", ({ summary, findings }) => ({
  content: [summary, findings],
  draw: () => overview(summary, findings),
}));
views.set("items", ({ listing }) => ({
  content: [listing, byId("filter").value],
  draw: () => (listing.items.length > 0 ? itemTree(listing, byId("filter").value) : [noItems()]),
}));
views.set("graph", ({ listing }) => ({
  content: [listing, byId("view").clientWidth],
  draw: () => (listing.items.length > 0 ? graph(listing, byId("view").clientWidth) : [noItems()]),
}));
views.set("lint", ({ findings }) => ({ content: findings.messages, draw: () => messageList(findings.messages) }));

/** Reports whether a view shows the page in one of the service's formats.
 * @type {(name: string) => boolean} */
export const isFormatView = (name) => !views.has(name);

/** @type {(name: string, page: Page, output: string) => View} */
export function viewOf(name, page, output) {
  if (page.rejection && name !== "lint") {
    const advice = "Set Loops to “prune” or “keep” to read this page.";
    return { content: page.rejection, draw: () => [html("p", { class: "problem" }, page.rejection), note(advice)] };
  }
  const { summary } = page;
  const content = [output, summary.relative, summary.canonical, summary.types.length];
  return views.get(name)?.(page) ?? { content, draw: () => outputView(name, output, summary) };
}
