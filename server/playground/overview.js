// The Overview: the page's row, its rich results, and what else it has.

import { button, byId, counted, heading, html, span } from "./dom.js";
import { addressNote, noItems } from "./notes.js";
import { rowCells, rowHeading } from "./row.js";
import { verdictSection } from "./verdicts.js";

/** @typedef {import("./dom.js").Child} Child */
/** @typedef {import("./model.js").Count} Count */
/** @typedef {import("./model.js").Findings} Findings */
/** @typedef {import("./model.js").Summary} Summary */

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

/** @type {(summary: Summary, findings: Findings) => Child[]} */
export function overview(summary, findings) {
  const hasItems = summary.types.length > 0;
  return [
    ...rowHeading(summary.row),
    !hasItems && noItems(),
    addressNote(summary),
    ...rowCells(summary.row),
    ...verdictSection(findings, hasItems),
    ...(hasItems ? countSection(summary) : []),
  ];
}
