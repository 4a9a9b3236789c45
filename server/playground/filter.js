// Finds the items and values that a filter asks for, at any depth.

/** @typedef {import("./model.js").Item} Item */
/** A match is an item by its number, with the values that matched, or none if the item matched as a whole.
 * @typedef {{number: number, values: import("./model.js").Value[]}} Match */

/** A filter is "type:" or "syntax:" and an exact name, or else text to look for in any letter case.
 * @type {(items: Item[], filter: string) => Match[]} */
export function search(items, filter) {
  const wanted = filter.trim().toLowerCase();
  /** @type {(text?: string) => boolean} */
  const has = (text = "") => text.toLowerCase().includes(wanted);
  /** @type {(item: Item) => boolean} */
  const isNamed = ({ types, syntax }) =>
    wanted === `syntax:${syntax}` || types.some((type) => wanted === `type:${type.toLowerCase()}` || has(type));

  return items.flatMap((item, number) => {
    if (isNamed(item)) return [{ number, values: [] }];
    const values = item.values.filter(({ name, text }) => has(name) || has(text));
    return values.length > 0 || has(item.id) ? [{ number, values }] : [];
  });
}
