// The page's row in the auto table, with where each cell came from and why the others are null.

import { button, html, note, span } from "./dom.js";
import { fold } from "./folds.js";
import { onlyPart } from "./notes.js";
import { reveal } from "./places.js";
import { say } from "./status.js";

/** @typedef {import("./dom.js").Child} Child */
/** @typedef {import("./model.js").Cell} Cell */
/** @typedef {import("./model.js").Row} Row */

const maxJoined = 60; // characters of a list that is not folded

/** @type {(cell: Cell) => void} */
function revealSource({ column, source }) {
  if (!source) return;
  const { path, syntax, position, place } = source;
  if (place === undefined) say(`${column}: from Page address.`);
  else reveal(place, `${column}: from ${path} in ${syntax} at ${position}.`);
}

/** @type {(cell: Cell, label: Child[]) => HTMLElement} */
function foldedList(cell, label) {
  const { column, texts, members = 0 } = cell;
  const list = () => [
    html("ol", {}, ...texts.map((text) => html("li", { dir: "auto" }, text))),
    ...(members > texts.length ? [onlyPart()] : []),
  ];
  const details = fold(`cell ${column}`, [span("count", String(members)), ...label], list);
  details.firstChild?.addEventListener("click", () => revealSource(cell));
  return details;
}

/** @type {(cell: Cell) => Child} */
function value(cell) {
  const { column, texts, source } = cell;
  const joined = texts.join(" · ");
  const label = [span("text", joined), " ", span("origin aside", source?.path)];
  if (!source) return joined;
  if (texts.length > 1 && joined.length > maxJoined) return foldedList(cell, label);
  const node = button({ class: "cell", "data-key": `cell ${column}` }, () => revealSource(cell), ...label);
  node.addEventListener("click", () => node.classList.add("whole"));
  return node;
}

/** @type {(cells: Cell[], describe: (cell: Cell) => Child) => HTMLElement} */
const cellList = (cells, describe) =>
  html("dl", { class: "cells" },
    ...cells.flatMap((cell) => [html("dt", {}, cell.column), html("dd", {}, describe(cell))]));

/** @type {(cells: Cell[]) => HTMLElement} */
function nulls(cells) {
  const label = `No value: ${cells.map(({ column }) => column).join(", ")}`;
  const details = fold("nulls", [label], () => [cellList(cells, ({ whyNull }) => span("null", whyNull))]);
  details.classList.add("nulls");
  return details;
}

/** The row's kind and its own name, and why it is this thing's row.
 * @type {(row: Row) => Child[]} */
export function rowHeading({ kind, subject, place, cells }) {
  const name = cells[0].texts[0]; // each kind starts with its name, headline or title
  const why = place === undefined
    ? note(subject)
    : button({ class: "subject", "data-key": "subject" }, () => reveal(place), subject);
  return [html("h2", {}, span("type", kind), " ", span("caption", name)), why];
}

/** @type {(row: Row) => Child[]} */
export function rowCells({ cells }) {
  const filled = cells.filter(({ texts }) => texts.length > 0);
  const explained = cells.filter(({ whyNull }) => whyNull);
  return [filled.length > 0 && cellList(filled, value), explained.length > 0 && nulls(explained)];
}
