// What the list of versions knows of each, and which of them it shows and keeps.

import { setup } from "./setup.js";

/** A state is the settings, with `page` and `view`.
 * @typedef {Record<string, unknown>} State
 *
 * @typedef {object} Version
 * @property {string} id
 * @property {number} revision grows with each change
 * @property {number} time when its text last changed
 * @property {string} remark tells it from other versions of its page
 * @property {State} state
 *
 * @typedef {Omit<Version, "state"> & {title: string, length: number, digest: string, isOwn: boolean}} Label
 */

const most = { versions: 100, characters: 50_000_000 };
const maxTitle = 80;
const references = new Map(Object.entries({
  amp: "&", lt: "<", gt: ">", quot: '"', apos: "'", nbsp: " ", ndash: "–", mdash: "—", rsquo: "’", raquo: "»",
}));

/** Reports whether a text is the user's: an example or a blank page is nothing to come back to.
 * @type {(text: string) => boolean} */
export const isOwn = (text) => /\S/.test(text) && !Object.values(setup.examples).includes(text);

/** The length and the FNV-1a hash. Texts with one digest are listed once.
 * @type {(text: string) => string} */
export function digestOf(text) {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return `${text.length}-${hash >>> 0}`;
}

/** Resolves the character references that titles commonly have. The browser's parser is not allowed here.
 * @type {(title: string) => string} */
const unescaped = (title) =>
  title.replace(/&(?:#(\d{1,6}|x[\da-f]{1,5})|(\w+));/gi, (whole, number, name) =>
    (number ? String.fromCodePoint(Number(`0${number}`)) : references.get(name) ?? whole));

/** @type {(text: string) => string} */
function titleOf(text) {
  const title = /<title(?:\s[^<>]*)?>\s*([^<\s][^<]*)/i.exec(text)?.[1];
  return (title ? unescaped(title) : text.trimStart()).slice(0, maxTitle).replace(/\s+/g, " ");
}

/** @type {(version: Version) => Label} */
export function labelOf({ state, ...rest }) {
  const text = String(state.page);
  return { ...rest, title: titleOf(text), length: text.length, digest: digestOf(text), isOwn: isOwn(text) };
}

/** @type {(labels: Label[]) => Label[]} */
export const newestFirst = (labels) => labels.toSorted((a, b) => b.time - a.time || b.id.localeCompare(a.id));

/** Returns the newest version of each of the user's texts.
 * @type {(labels: Label[]) => Label[]} */
export const listed = (labels) =>
  newestFirst(labels).filter((label, i, all) =>
    label.isOwn && i === all.findIndex(({ digest }) => digest === label.digest));

/** Returns the versions that there is no room for: first those that are not listed, then the oldest.
 * @type {(labels: Label[]) => Label[]} */
export function surplus(labels) {
  const [newest, ...older] = newestFirst(labels);
  const byWorth = [...new Set([...listed(labels), ...older])].filter((label) => label !== newest);
  let room = most.characters - newest.length;
  return byWorth.filter(({ length }, i) => {
    const fits = i + 1 < most.versions && length <= room;
    if (fits) room -= length;
    return !fits;
  });
}
