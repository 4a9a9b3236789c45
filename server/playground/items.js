// The Items view: the main thing open, and the rest folded.

import { counted, html, note, span } from "./dom.js";
import { search } from "./filter.js";
import { captionOf, grouped, propertyName, typeName } from "./model.js";
import { onlyPart } from "./notes.js";
import { reveal } from "./places.js";
import { settings } from "./settings.js";
import { say } from "./status.js";
import { tree } from "./tree.js";

/** @typedef {import("./model.js").Listing} Listing */
/** @typedef {import("./model.js").Value} Value */
/** @typedef {import("./tree.js").Branch} Branch */

const maxUnfolded = 3; // siblings of one name or type
const smallPage = 40; // values; such a page is shown whole

/** @type {(value: Value) => import("./dom.js").Child} */
const nameOf = (value) => span("name", `${propertyName(value)}: `);

/** Makes the branches of one listing. A path is the numbers of the items above a branch. */
class Branches {
  /** @param {Listing} listing */
  constructor(listing) {
    this.listing = listing;
    this.isSmall = listing.items.reduce((sum, { values }) => sum + values.length, 0) <= smallPage;
  }

  /** @type {(number: number, path: number[], via?: Value, values?: Value[]) => Branch} */
  item(number, path, via, values = this.listing.items[number].values) {
    const item = this.listing.items[number];
    const repeats = path.includes(number);
    const isReference = via !== undefined && !via.nested;
    const id = values === item.values ? this.id(number) : []; // a filter shows only what matched
    const children = () => [...id, ...this.values(values, [...path, number]), ...this.pruned(number)];
    const remark = via ? "" : item.syntax;
    return {
      key: String(item.key),
      kind: "item",
      label: [
        via ? nameOf(via) : false,
        span("type", `${isReference ? "→ " : ""}${typeName(item)} `),
        span("aside", repeats ? "shown above " : remark && `${remark} `),
        span("preview", captionOf(item)),
      ],
      choose: () => reveal(isReference ? via.place : item.place),
      children: repeats || (values.length === 0 && !item.outside) ? undefined : children,
      open: this.isSmall && !isReference,
    };
  }

  /** @type {(number: number) => Branch[]} */
  id(number) {
    const { id, place } = this.listing.items[number];
    return id ? [{ ...this.value({ name: "@id", text: id, url: true, place }, []), key: "@id" }] : [];
  }

  /** @type {(value: Value, path: number[]) => Branch} */
  value(value, path) {
    if (value.item !== undefined) return this.item(value.item, path, value);
    const remark = value.text === "" ? "(empty)" : value.lang;
    const label = [nameOf(value), span(value.url ? "url" : "text", value.text), span("aside", remark && ` ${remark}`)];
    return { key: "", kind: "value", label, choose: () => reveal(value.place) };
  }

  /** @type {(values: Value[], path: number[]) => Branch[]} */
  values(values, path) {
    return grouped(values, propertyName).flatMap(([name, members]) => {
      const branches = () => members.map((value, i) => ({ ...this.value(value, path), key: `${name} ${i}` }));
      const previews = members.map(({ item, text }) => (item === undefined ? text : this.listing.items[item].caption));
      return this.siblings(name, "name", previews, branches);
    });
  }

  /** @type {(name: string, className: string, previews: string[], children: () => Branch[]) => Branch[]} */
  siblings(name, className, previews, children) {
    if (this.isSmall || previews.length <= maxUnfolded) return children();
    const preview = span("preview", previews.filter(Boolean).slice(0, 10).join(" · "));
    const label = [span(className, `${name} `), span("count", String(previews.length)), " ", preview];
    return [{ key: name, kind: "group", label, children }];
  }

  /** @type {(number: number) => Branch[]} */
  pruned(number) {
    const edges = settings().loops === "prune" ? this.listing.loops.filter(({ from }) => from === number) : [];
    return edges.map(({ to, name }) => {
      const target = this.listing.items[to];
      const label = [span("name", `${name}: `), `${typeName(target)} `, span("aside", "pruned: part of a loop")];
      return { key: `pruned ${name} ${target.key}`, kind: "pruned", label, choose: () => reveal(target.place) };
    });
  }

  /** @type {(numbers: number[]) => Branch[]} */
  byType(numbers) {
    const { items } = this.listing;
    return grouped(numbers, (number) => typeName(items[number])).flatMap(([type, members]) => {
      const branches = () => members.map((number) => this.item(number, []));
      return this.siblings(type, "type", members.map((number) => items[number].caption), branches);
    });
  }
}

/** @type {(listing: Listing, filter: string) => import("./dom.js").Child[]} */
function filtered(listing, filter) {
  const branches = new Branches(listing);
  const matches = search(listing.items, filter);
  const roots = matches.map(({ number, values }) =>
    values.length > 0
      ? { ...branches.item(number, [], undefined, values), open: true }
      : { ...branches.item(number, []), open: matches.length <= maxUnfolded });
  const found = `Found in ${counted(matches.length, "item")}.`;
  say(found); // for a screen reader, whose focus is in the filter
  return [note(found), roots.length > 0 && tree(`Items that match ${filter}`, roots)];
}

/** @type {(listing: Listing) => import("./dom.js").Child[]} */
function unfiltered(listing) {
  const branches = new Branches(listing);
  const { main, top, items } = listing;
  const subject = main.map((number, i) => ({ ...branches.item(number, []), open: i === 0 || branches.isSmall }));
  const outside = [...items.keys()].filter((number) => items[number].outside);
  /** @type {[string, Branch[]][]} */
  const sections = [
    ["What the page is about", subject],
    [main.length > 0 ? "Other items" : "Items", branches.byType(top.filter((number) => !main.includes(number)))],
    ["Only in a loop, so not in the output", branches.byType(outside)],
  ];
  return sections
    .filter(([, roots]) => roots.length > 0)
    .flatMap(([title, roots]) => [html("h3", {}, title), tree(title, roots)]);
}

/** @type {(listing: Listing, filter: string) => import("./dom.js").Child[]} */
export const itemTree = (listing, filter) =>
  [listing.cut && onlyPart(), ...(filter.trim() === "" ? unfiltered(listing) : filtered(listing, filter))];
