// The Overview: what the page is about, its rich results, its row, and what else it has.

import { button, byId, counted, html, note, span } from "./dom.js";
import { fold } from "./folds.js";
import { typeName } from "./model.js";
import { addressNote, noItems } from "./notes.js";
import { reveal } from "./places.js";

/** @typedef {import("./dom.js").Child} Child */
/** @typedef {import("./model.js").Count} Count */
/** @typedef {import("./model.js").Findings} Findings */
/** @typedef {import("./model.js").Listing} Listing */
/** @typedef {import("./model.js").Row} Row */
/** @typedef {import("./model.js").Summary} Summary */
/** @typedef {import("./model.js").Verdict} Verdict */

const maxJoined = 100; // characters of a list that is shown on one line

/** @type {(text: string, aside?: string) => HTMLElement} */
const heading = (text, aside) => html("h3", {}, text, " ", span("aside", aside));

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

/** @type {(verdict: Verdict) => Child} */
function badge({ qualifies, retired }) {
  if (retired) return span("badge", "Retired");
  return qualifies ? span("badge good", "Qualifies") : span("badge bad", "Does not qualify");
}

/** @type {(verdict: Verdict) => HTMLElement} */
function verdictLine(verdict) {
  const { feature, type, main, qualifies, items, place, reasons, recommended } = verdict;
  const owner = items > 1 ? `for ${items} ${type} items` : `for the ${type}`;
  return button({ class: "verdict", "data-key": `verdict ${place}` }, () => reveal(place),
    badge(verdict), " ", span("type", feature), " ",
    !main && span("aside", owner),
    span("detail", qualifies ? recommended && `Could add: ${recommended}` : reasons));
}

/** @type {(findings: Findings) => Child[]} */
function verdictSection({ verdicts }) {
  const top = heading("Rich results", "by Google's published requirements");
  if (verdicts.length === 0) return [top, note("No item is of a type that gives one.")];
  const shown = verdicts.some(({ main }) => main) ? verdicts.filter(({ main }) => main) : verdicts.slice(0, 3);
  const rest = verdicts.filter((verdict) => !shown.includes(verdict));
  const failing = rest.filter(({ qualifies, retired }) => !qualifies && !retired).length;
  const label = `${rest.length} more for other items${failing > 0 ? ` (${failing} not qualifying)` : ""}`;
  return [top, ...shown.map(verdictLine), rest.length > 0 && fold("verdicts", [label], () => rest.map(verdictLine))];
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
    ...(hasItems ? verdictSection(findings) : []),
    ...rowSection(summary.rows),
    ...(hasItems ? countSection(summary) : []),
  ];
}
