// Chooses the part of the graph to draw: one item, and what its open ports lead to.
// A port is a property whose values are items. Each item has one box, in the column after the one that first led to it.

import { folds } from "./folds.js";
import { grouped, propertyName } from "./model.js";

/** @typedef {import("./model.js").Listing} Listing */
/** @typedef {{name: string, to: number, loop: boolean, inward: boolean}} Link */
/** @typedef {{key: string, name: string, links: Link[], shown: number}} Port */
/** @typedef {{number: number, column: number, ports: Port[], from?: {box: Box, port: Port}}} Box */

const smallGraph = 8; // items; such a graph is drawn whole
const maxUnasked = { links: 2, boxes: 7 };

/** @type {(listing: Listing, number: number) => Link[]} */
function linksFrom({ items, loops }, number) {
  const looping = loops.filter(({ from }) => from === number);
  const held = items[number].values.flatMap((value) => {
    const to = value.item;
    if (to === undefined || looping.some((edge) => edge.to === to && edge.name === value.name)) return [];
    return [{ name: propertyName(value), to, loop: false, inward: false }];
  });
  return [...held, ...looping.map(({ name, to }) => ({ name, to, loop: true, inward: false }))];
}

/** @type {(listing: Listing, number: number) => Link[]} */
const linksTo = ({ items }, number) =>
  items.flatMap(({ values }, to) =>
    values
      .filter(({ item }) => item === number && to !== number)
      .map((value) => ({ name: `${propertyName(value)} of`, to, loop: false, inward: true })));

/** @type {(listing: Listing, centre: number) => Box[]} */
export function neighbourhood(listing, centre) {
  const isSmall = listing.items.length <= smallGraph;
  /** @type {Map<number, Box>} */
  const boxes = new Map([[centre, { number: centre, column: 0, ports: [] }]]);

  /** @type {(box: Box, links: Link[]) => boolean} */
  function opensUnasked(box, links) {
    const isNear = box.column === 0 && links.length <= maxUnasked.links && boxes.size < maxUnasked.boxes;
    return isSmall || isNear;
  }

  for (const box of boxes.values()) { // which grows meanwhile
    const inward = box.column === 0 ? linksTo(listing, centre) : [];
    for (const [name, links] of grouped([...linksFrom(listing, box.number), ...inward], (link) => link.name)) {
      const key = `port ${listing.items[centre].key} ${listing.items[box.number].key} ${name}`;
      const shown = Math.min(folds.get(key) ?? (opensUnasked(box, links) ? links.length : 0), links.length);
      const port = { key, name, links, shown };
      box.ports.push(port);
      for (const { to } of links.slice(0, shown)) {
        if (!boxes.has(to)) boxes.set(to, { number: to, column: box.column + 1, ports: [], from: { box, port } });
      }
    }
  }
  return [...boxes.values()];
}
