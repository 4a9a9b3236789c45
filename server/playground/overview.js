// The Overview: what the page is about, its rich results, its row, and what else it has.

import { button, byId, counted, heading, html, note, span } from "./dom.js";
import { fold } from "./folds.js";
import { typeName } from "./model.js";
import { addressNote, noItems } from "./notes.js";
import { reveal } from "./places.js";
import { verdictSection } from "./verdicts.js";

/** @typedef {import("./dom.js").Child} Child */
/** @typedef {import("./model.js").Count} Count */
/** @typedef {import("./model.js").Findings} Findings */
/** @typedef {import("./model.js").Listing} Listing */
/** @typedef {import("./model.js").Row} Row */
/** @typedef {import("./model.js").Summary} Summary */

const maxJoined = 100; // characters of a list that is shown on one line

/** @type {(listing: Listing) => HTMLElement} */
function title({ items, main }) {
  const item = items[main[0]];
  if (!item) return items.length > 0 ? note("No one item stands out as the page's subject.") : noItems();
  const label = [span("type", typeName(item)), " ", span("caption", item.caption)];
  return html("h2", {}, button({ class: "subject", "data-key": "subject" }, () => reveal(item.place), ...label));
}

/** @type {(key: string, texts: string[]) => Child} */
function cell(key, texts) {
  const joined = texts.join(" · ");
  if (texts.length === 1 || joined.length <= maxJoined) return span("text", joined);
  const members = () => [html("ol", {}, ...texts.map((text) => html("li", { dir: "auto" }, text)))];
  return fold(key, [span("count", String(texts.length)), " ", span("preview", joined)], members);
}

/** @type {(row: Row) => HTMLElement} */
function table({ kind, cells }) {
  const filled = cells.filter(({ texts }) => texts.length > 0);
  const empty = cells.filter(({ texts }) => texts.length === 0).map(({ column }) => column);
  const entries = filled.flatMap(({ column, texts }) =>
    [html("dt", {}, column), html("dd", {}, cell(`cell ${kind} ${column}`, texts))]);
  const nulls = [html("dt", { class: "null" }, "no value"), html("dd", { class: "null" }, empty.join(", "))];
  return html("dl", { class: "cells" }, ...entries, ...(empty.length > 0 ? nulls : []));
}

/** @type {(rows: Row[]) => Child[]} */
function rowSection([best, ...others]) {
  if (!best) return [];
  const folded = others.map((row) => fold(`row ${row.kind}`, [`Its row in the ${row.kind} table`], () => [table(row)]));
  return [heading(`Its row in the ${best.kind} table`), table(best), ...folded];
}

/** @type {(filter: string) => void} */
function showItems(filter) {
  byId("filter").value = filter;
  byId("tab-items").click();
  byId("filter").focus();
}

/** @type {(facet: string, counts: Count[]) => HTMLElement} */
function chips(facet, counts) {
  const buttons = counts.map(({ name, items }) => {
    const filter = `${facet}:${name}`;
    return button({ "data-key": filter }, () => showItems(filter), `${name} `, span("count", String(items)));
  });
  return html("div", { class: `chips ${facet}-chips`, role: "group", "aria-label": `Items by ${facet}` }, ...buttons);
}

/** @type {(summary: Summary) => Child[]} */
function countSection({ syntaxes, types }) {
  const total = syntaxes.reduce((sum, { items }) => sum + items, 0);
  return [heading(counted(total, "item"), "by syntax and type"), chips("syntax", syntaxes), chips("type", types)];
}

/** @type {(listing: Listing, summary: Summary, findings: Findings) => Child[]} */
export function overview(listing, summary, findings) {
  const hasItems = summary.types.length > 0;
  return [
    title(listing),
    addressNote(summary),
    ...verdictSection(findings, hasItems),
    ...rowSection(summary.rows),
    ...(hasItems ? countSection(summary) : []),
  ];
}
