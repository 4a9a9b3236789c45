// Gives each item a key that lasts through edits. Its number does not: an item that is added before it changes that.

import { grouped, typeName } from "./model.js";

/** @typedef {import("./model.js").Item} Item */
/** @typedef {(item: Item) => string} Likeness */

const maxGone = 2000;

/** @type {Likeness} */
const byName = (item) => `${item.syntax} ${typeName(item)} ${item.id} ${item.caption}`;
/** @type {Likeness} */
const byContent = (item) => [byName(item), ...item.values.map(({ name, text }) => name + text)].join("\n");
/** @type {Likeness} */
const byType = (item) => `${item.syntax} ${typeName(item)}`;
/** @type {Likeness} */
const byCaption = (item) => `${item.syntax} ${item.caption}`;

/** @type {Item[]} */
let previous = [];
/** Items that earlier readings had. One may return, as when a half-typed edit breaks its JSON.
 * @type {Item[]} */
let gone = [];
let nextKey = 1;

/** Hands keys on from old items to the new ones that are alike, in order, and returns the old ones that are left.
 * @type {(old: Item[], items: Item[], likenesses: Likeness[]) => Item[]} */
function handOn(old, items, likenesses) {
  const left = new Set(old);
  for (const likeness of likenesses) {
    const alike = new Map(grouped([...left].reverse(), likeness));
    for (const item of items.filter(({ key }) => !key)) {
      const earlier = alike.get(likeness(item))?.pop();
      if (!earlier) continue;
      item.key = earlier.key;
      left.delete(earlier);
    }
  }
  return [...left];
}

/** Sets the keys of a new reading's items.
 * @type {(items: Item[]) => void} */
export function identify(items) {
  const unmatched = handOn(previous, items, [byContent, byName]);
  const stillGone = handOn(gone, items, [byContent, byName]);
  gone = [...handOn(unmatched, items, [byType, byCaption]), ...stillGone].slice(0, maxGone);
  for (const item of items) item.key ||= nextKey++;
  previous = items;
}
