// The Items and Lint views.

import { html, note, sourceButton } from "./dom.js";

/** @typedef {import("./dom.js").Span} Span */
/** @typedef {import("./dom.js").Reveal} Reveal */
/** @typedef {{name: string, reverse: boolean, text: string, lang: string, span: Span, nested: boolean, url: boolean, item?: number}} Value */
/** @typedef {{types: string[], id: string, syntax: string, span: Span, values: Value[]}} Item */
/** @typedef {{from: number, to: number, name: string}} Edge */
/** @typedef {{top: number[], items: Item[], loops: Edge[], cut: boolean}} Listing */
/** @typedef {{rule: string, severity: string, span: Span, problem: string, effect: string, fix: string}} Message */

// Shared items can make the tree exponential in the page.
const maxRows = 3000;
const maxDepth = 40;

const metaTypes = new Map([
  ["http://ogp.me/ns#", "Open Graph"], ["https://dev.twitter.com/cards#", "Twitter card"], ["http://purl.org/dc/terms/", "Dublin Core"],
]);

/** @type {(item: Item) => string} */
export const typeName = (item) =>
  item.types.map((url) => metaTypes.get(url) ?? url.replace(/^https?:\/\/schema\.org\//, "")).join(", ") || "(no type)";

/** @type {(text: string) => HTMLElement | false} */
const aside = (text) => text !== "" && html("span", { class: "aside" }, text);

/** @type {(name: string, reverse?: boolean) => HTMLElement} */
const label = (name, reverse) => html("span", { class: "name" }, `${reverse ? "← " : ""}${name}: `);

/** @type {(listing: Listing, pruning: boolean, reveal: Reveal) => Node[]} */
export function itemTree(listing, pruning, reveal) {
  let rows = 0;
  let cut = listing.cut;

  /** @type {(number: number, path: number[], via?: Value) => HTMLElement} */
  function branch(number, path, via) {
    const item = listing.items[number];
    const repeats = path.includes(number);
    const heading = sourceButton("item", item.span, reveal, via ? label(via.name, via.reverse) : false,
      html("span", { class: "type" }, typeName(item)), aside(item.id), aside(via ? "" : item.syntax),
      aside(repeats ? "contains itself" : ""));
    const list = html("ul");
    for (const value of repeats ? [] : item.values) {
      if (++rows > maxRows || path.length > maxDepth) {
        cut = true;
        break;
      }
      list.append(value.nested ? branch(value.item ?? 0, [...path, number], value) : leaf(value));
    }
    for (const edge of pruning ? listing.loops.filter(({ from }) => from === number) : []) {
      const target = listing.items[edge.to];
      if (++rows > maxRows) break;
      list.append(html("li", {}, sourceButton("pruned", target.span, reveal, label(edge.name), typeName(target), aside("pruned: part of a loop"))));
    }
    return html("li", {}, heading, list);
  }

  /** @type {(value: Value) => HTMLElement} */
  const leaf = (value) =>
    html("li", {}, sourceButton("value", value.span, reveal, label(value.name, value.reverse),
      html("span", { class: value.url ? "url" : "text" }, value.text), aside(value.text === "" ? "(empty)" : value.lang)));

  const tree = html("ul", { class: "tree" }, ...listing.top.map((number) => branch(number, [])));
  return cut ? [note("This is only a part. Download has it all."), tree] : [tree];
}

/** @type {(messages: Message[], reveal: Reveal) => Node[]} */
export function messageList(messages, reveal) {
  if (messages.length === 0) return [note("No faults found.")];
  const entries = messages.map((m) =>
    html("li", {}, sourceButton("message", m.span, reveal,
      html("span", { class: "aside" }, html("b", { class: m.severity }, m.severity), ` at ${m.span.line}:${m.span.column} · ${m.rule}`),
      html("span", {}, m.problem),
      html("span", { class: "detail" }, `Effect: ${m.effect}`),
      html("span", { class: "detail" }, `Fix: ${m.fix}`))));
  return [html("ul", { class: "messages" }, ...entries)];
}
