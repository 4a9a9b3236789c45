// The Graph view: one item's neighbourhood, which the user opens further.

import { button, byKey, html, note, redraw, span, svg } from "./dom.js";
import { folds } from "./folds.js";
import { extent, hasMore, layOut, lineHeight, route } from "./layout.js";
import { captionOf, grouped, propertyName, typeName } from "./model.js";
import { neighbourhood } from "./neighbourhood.js";
import { onlyPart } from "./notes.js";
import { reveal } from "./places.js";
import { settings } from "./settings.js";

/** @typedef {import("./layout.js").Frame} Frame */
/** @typedef {import("./model.js").Listing} Listing */
/** @typedef {import("./neighbourhood.js").Box} Box */
/** @typedef {import("./neighbourhood.js").Port} Port */
/** Changes what is open, and draws again.
 * @typedef {(key: string, value: number) => void} Change */

const batch = 5; // boxes that a port opens at a time
const maxFacts = { centre: 5, other: 2 };
const maxJoined = 20; // values of one property
const maxStarts = 200;
const padding = 26; // pixels, around the drawing

/** The lines of text in a box: its caption, then plain values with their names.
 * @type {(listing: Listing, box: Box) => HTMLElement[]} */
function facts({ items }, { number, column }) {
  const { values, outside } = items[number];
  const caption = captionOf(items[number]);
  /** @type {(text: string, ...children: import("./dom.js").Child[]) => HTMLElement} */
  const line = (text, ...children) => html("div", { class: "fact", title: text }, ...children);
  const plain = values.filter(({ item, text }) => item === undefined && text !== "");
  /** @type {(value: import("./model.js").Value) => boolean} */
  const isCaption = ({ name, text }) => text === caption || `${name}: ${text}` === caption;
  const others = grouped(plain, propertyName).filter(([, members]) => members.length > 1 || !isCaption(members[0]));
  const room = (column === 0 ? maxFacts.centre : maxFacts.other) - 1;
  const shown = others.length === room + 1 ? others : others.slice(0, room); // a count of one saves no line
  const left = others.slice(shown.length).map(([name]) => name);
  const lines = shown.map(([name, members]) => {
    const texts = members.slice(0, maxJoined).map(({ text }) => text).join(" · ");
    const count = members.length > 1 ? [span("count", String(members.length)), " "] : [];
    return line(texts, ...count, span("aside", `${name}: `), texts);
  });
  return [
    ...(caption ? [line(caption, span("text", caption))] : []),
    ...lines,
    ...(left.length > 0 ? [line(left.join(", "), span("aside", `and ${left.length} more`))] : []),
    ...(outside ? [line("No top-level item leads here.", span("aside", "only in a loop"))] : []),
  ];
}

/** @type {(port: Port, change: Change) => import("./dom.js").Child[]} */
function drawPort(port, change) {
  const { key, name, links, shown } = port;
  const isLoop = links.some(({ loop }) => loop);
  const attributes = { class: isLoop ? "port loop" : "port", "data-key": key, "aria-expanded": shown > 0, title: name };
  const count = span("count", links.length > 1 ? String(links.length) : "");
  const more = () => change(key, shown + batch);
  return [
    button(attributes, () => change(key, shown > 0 ? 0 : batch), span("name", name), " ", count),
    hasMore(port) && button({ class: "more", "data-key": `more ${key}` }, more, `${links.length - shown} more…`),
  ];
}

/** @type {(listing: Listing, box: Box, frame: Frame, change: Change) => HTMLElement} */
function drawBox(listing, box, frame, change) {
  const item = listing.items[box.number];
  const type = typeName(item);
  const centre = { class: "centre", title: "Start from here", "aria-label": `Start from this ${type}` };
  const node = html("div", { class: "node", role: "group", "aria-label": `${type} ${item.caption}` },
    html("div", { class: "head" },
      button({ class: "type", "data-key": `node ${box.number}`, title: type }, () => reveal(item.place), type),
      box.column > 0 && button(centre, () => change("centre", item.key), "◎")),
    ...facts(listing, box),
    ...box.ports.flatMap((port) => drawPort(port, change)));
  Object.assign(node.style, { left: `${frame.x}px`, top: `${frame.y}px`, width: `${frame.width}px` });
  return node;
}

/** @type {(boxes: Box[], frames: Map<number, Frame>) => SVGElement} */
function drawEdges(boxes, frames) {
  const paths = boxes.flatMap((box) => box.ports.flatMap((port) => port.links.slice(0, port.shown).map((link) => {
    const from = /** @type {Frame} */ (frames.get(box.number));
    const to = /** @type {Frame} */ (frames.get(link.to));
    const head = link.inward ? "marker-start" : "marker-end";
    return svg("path", { class: link.loop ? "edge loop" : "edge", d: route(from, port, to), [head]: "url(#arrow)" });
  })));
  const size = { markerWidth: 8, markerHeight: 8, markerUnits: "userSpaceOnUse", refX: 8, refY: 4 };
  const triangle = svg("path", { d: "M0 0L8 4L0 8z" });
  const arrow = svg("marker", { id: "arrow", orient: "auto-start-reverse", ...size }, triangle);
  return svg("svg", { "aria-hidden": true }, arrow, ...paths);
}

/** @type {(listing: Listing, centre: number, change: Change) => HTMLElement} */
function startChooser({ items, main, top, loops }, centre, change) {
  const offered = [...main, ...top, ...loops.map(({ from }) => from)].slice(0, maxStarts);
  const options = [...new Set([...offered, centre])].map((number) => {
    const text = `${typeName(items[number])} · ${items[number].caption || items[number].syntax}`.slice(0, 80);
    return new Option(text, String(items[number].key), false, number === centre);
  });
  const select = /** @type {HTMLSelectElement} */ (html("select", { "data-key": "start" }, ...options));
  select.addEventListener("input", () => change("centre", Number(select.value)));
  return html("label", { class: "start" }, "Start from", select);
}

/** Returns the number of the item that the user chose to start from, or else the first, as the main thing's is.
 * @type {(listing: Listing) => number} */
const centreOf = ({ items }) => Math.max(0, items.findIndex(({ key }) => key === folds.get("centre")));

/** @type {(listing: Listing, room: number) => import("./dom.js").Child[]} */
export function graph(listing, room) {
  const view = html("div");

  function draw() {
    const centre = centreOf(listing);
    const boxes = neighbourhood(listing, centre);
    const frames = layOut(boxes, (box) => 1 + facts(listing, box).length, room - padding);
    const nodes = boxes.map((box) => drawBox(listing, box, /** @type {Frame} */ (frames.get(box.number)), change));
    const drawing = html("div", { class: "graph" }, drawEdges(boxes, frames), ...nodes);
    const { width, height } = extent([...frames.values()]);
    Object.assign(drawing.style, { width: `${width}px`, height: `${height}px`, lineHeight: `${lineHeight}px` });
    const hasLoop = boxes.some(({ ports }) => ports.some(({ links }) => links.some(({ loop }) => loop)));
    const fate = settings().loops === "prune" ? "pruned" : "kept";
    const legend = hasLoop && note(`Dashed edges form a loop, and are ${fate}.`);
    redraw(view, [startChooser(listing, centre, change), legend, drawing]);
    return boxes;
  }

  /** @type {Change} */
  function change(key, value) {
    folds.set("centre", listing.items[centreOf(listing)].key); // to open a port is to choose its graph
    folds.set(key, value);
    const opened = draw().filter(({ from }) => from?.port.key === key)[value - batch]; // the first that is new
    if (!view.contains(document.activeElement)) (byKey(view, key) ?? byKey(view, "start"))?.focus();
    const head = opened && byKey(view, `node ${opened.number}`);
    head?.closest(".node")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  draw();
  return [listing.cut && onlyPart(), view];
}
