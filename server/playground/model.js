// What the service says of a page. The Go package server/internal/view defines the terms.

/**
 * @typedef {object} Value
 * @property {string} name
 * @property {string} text
 * @property {number} place
 * @property {string} [lang]
 * @property {number} [item]
 * @property {boolean} [nested]
 * @property {boolean} [url]
 * @property {boolean} [reverse]
 *
 * @typedef {object} Item
 * @property {number} key see identity.js
 * @property {string[]} types
 * @property {string} caption
 * @property {string} syntax
 * @property {number} place
 * @property {Value[]} values
 * @property {string} [id]
 * @property {boolean} [outside]
 *
 * @typedef {{from: number, to: number, name: string}} Edge
 * @typedef {{main: number[], top: number[], items: Item[], loops: Edge[], cut: boolean}} Listing
 *
 * @typedef {{syntax: string, path: string, position?: string, place?: number}} Source
 * @typedef {{column: string, texts: string[], members?: number, source?: Source, whyNull?: string}} Cell
 * @typedef {{kind: string, subject: string, place?: number, cells: Cell[]}} Row
 * @typedef {{name: string, items: number}} Count
 * @typedef {{row: Row, types: Count[], syntaxes: Count[], relative: number, canonical: string}} Summary
 *
 * @typedef {object} Message
 * @property {string} rule
 * @property {string} severity
 * @property {string} position
 * @property {number} place
 * @property {string} problem
 * @property {string} effect
 * @property {string} fix
 * @property {boolean} hides
 *
 * @typedef {object} Verdict
 * @property {string} feature
 * @property {string} type
 * @property {string} syntax
 * @property {boolean} main
 * @property {boolean} qualifies
 * @property {boolean} retired
 * @property {number} items
 * @property {number} place
 * @property {number} line
 * @property {string} condition
 * @property {string} reasons
 * @property {string} recommended
 *
 * @typedef {{leading?: Verdict[], others?: Verdict[], otherItems: number, otherFailing: number}} Verdicts
 * @typedef {{messages: Message[], verdicts: Verdicts, profile: string}} Findings
 * @typedef {{listing: Listing, summary: Summary, findings: Findings, rejection: string, places: number[][]}} Page
 */

/** Fills in the lists that the service leaves out when they are empty.
 * @type {(reply: Page) => Page} */
export const completed = (reply) => ({
  ...reply,
  listing: Object.assign({ main: [], top: [], items: [], loops: [] }, reply.listing),
  summary: Object.assign({ types: [], syntaxes: [] }, reply.summary),
  findings: Object.assign({ messages: [] }, reply.findings),
});

/** @type {(item: Item) => string} */
export const typeName = (item) => item.types.join(", ");

/** @type {(item: Item) => string} */
export const captionOf = ({ caption, values }) => caption || (values.length === 0 ? "(no properties)" : "");

/** @type {(value: Value) => string} */
export const propertyName = (value) => (value.reverse ? `← ${value.name}` : value.name);

/** Gathers the members that have the same key, in the order of first appearance.
 * @type {<T>(members: T[], keyOf: (member: T) => string) => [string, T[]][]} */
export function grouped(members, keyOf) {
  const groups = new Map();
  for (const member of members) {
    const key = keyOf(member);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(member);
  }
  return [...groups];
}
