// The Graph view: items as boxes, in columns by their distance from the top level.

import { note, svg } from "./dom.js";
import { typeName } from "./items.js";

/** @typedef {import("./items.js").Listing} Listing */
/** @typedef {import("./items.js").Edge & {loop: boolean}} Edge */
/** @typedef {{x: number, y: number}} Point */

const box = { width: 128, height: 46 };
const gap = { x: 100, y: 56 };
const margin = 12;
const maxBoxes = 150;
const maxEdges = 600;

/** @type {(text: string, length: number) => string} */
const clip = (text, length) => ([...text].length > length ? `${[...text].slice(0, length - 1).join("")}…` : text);

/** @type {(listing: Listing) => Edge[]} */
function edgesOf(listing) {
  /** @type {Map<string, Edge>} */
  const edges = new Map(listing.loops.map((edge) => [`${edge.from} ${edge.to}`, { ...edge, loop: true }]));
  listing.items.forEach((item, from) => {
    for (const { item: to, name, reverse } of item.values) {
      const known = edges.get(`${from} ${to}`);
      const text = reverse ? `← ${name}` : name;
      if (to === undefined || to === from || known?.loop) continue;
      edges.set(`${from} ${to}`, { from, to, name: known ? `${known.name}, ${text}` : text, loop: false });
    }
  });
  return [...edges.values()].slice(0, maxEdges);
}

/** Gives each leaf a row of its own, and each other item the row of its first child.
 * @type {(listing: Listing, edges: Edge[]) => Map<number, Point>} */
function layOut(listing, edges) {
  /** @type {Map<number, Point>} */
  const places = new Map();
  const claimed = new Set(listing.top.slice(0, maxBoxes));
  let row = 0;
  /** @type {(number: number, column: number) => void} */
  function place(number, column) {
    if (places.size >= maxBoxes) return;
    places.set(number, { x: margin + column * (box.width + gap.x), y: margin + gap.y / 2 + row * (box.height + gap.y) });
    const children = edges.filter(({ from, to }) => from === number && !claimed.has(to) && claimed.add(to));
    children.forEach(({ to }) => place(to, column + 1));
    if (children.length === 0) row++;
  }
  listing.top.forEach((number) => places.has(number) || place(number, 0));
  listing.items.forEach((_, number) => claimed.has(number) || (claimed.add(number), place(number, 0)));
  return places;
}

/** @type {(a: Point, b: Point) => boolean} */
const areNeighbours = (a, b) => a.x === b.x && Math.abs(a.y - b.y) === box.height + gap.y;

/** Returns the four points of a curve. One that does not lead to the right goes around, so that both ways of a loop show.
 * @type {(from: Point, to: Point) => Point[]} */
function route(from, to) {
  const { width, height } = box;
  if (to.x > from.x) {
    const [start, end] = [{ x: from.x + width, y: from.y + height / 2 }, { x: to.x, y: to.y + height / 2 }];
    return [start, { x: start.x + gap.x / 3, y: start.y }, { x: end.x - gap.x, y: end.y }, end];
  }
  const down = to.y > from.y;
  if (areNeighbours(from, to)) {
    const x = from.x + width / 2 + (down ? -10 : 10);
    const [start, end] = [{ x, y: from.y + (down ? height : 0) }, { x, y: to.y + (down ? 0 : height) }];
    return [start, start, start, end];
  }
  if (to.x === from.x) {
    const bulge = Math.min(gap.x, (down ? 36 : 96) + Math.abs(to.y - from.y) / 10);
    const [start, end] = [{ x: from.x + width, y: from.y + height * (down ? 0.8 : 0.5) }, { x: to.x + width, y: to.y + height * (down ? 0.2 : 0.5) }];
    return [start, { x: start.x + bulge, y: start.y + (down ? 0 : 20) }, { x: end.x + bulge, y: end.y + (down ? 0 : -50) }, end];
  }
  const [start, end] = [{ x: from.x + width / 3, y: from.y }, { x: to.x + (2 * width) / 3, y: to.y }];
  return [start, { x: start.x, y: start.y - gap.y / 2 }, { x: end.x, y: end.y - gap.y / 2 }, end];
}

/** @type {(edge: Edge, from: Point, to: Point) => SVGElement} */
function drawEdge(edge, from, to) {
  const [a, b, c, d] = route(from, to);
  const middle = { x: (a.x + 3 * b.x + 3 * c.x + d.x) / 8, y: (a.y + 3 * b.y + 3 * c.y + d.y) / 8 };
  const side = to.y > from.y ? { class: "before", x: a.x - 6 } : { class: "after", x: a.x + 6 };
  const beside = areNeighbours(from, to) ? { ...side, y: (a.y + d.y) / 2 + 4 } : middle;
  const caption = to.x > from.x ? { x: d.x - gap.x / 2, y: d.y + (to.y > from.y ? 15 : -6) } : beside;
  const angle = (Math.atan2(d.y - c.y, d.x - c.x) * 180) / Math.PI;
  return svg("g", { class: edge.loop ? "edge loop" : "edge" },
    svg("title", {}, edge.name),
    svg("path", { d: `M${a.x} ${a.y}C${b.x} ${b.y} ${c.x} ${c.y} ${d.x} ${d.y}` }),
    svg("polygon", { points: "0,0 -8,-4 -8,4", transform: `translate(${d.x} ${d.y}) rotate(${angle})` }),
    svg("text", caption, clip(edge.name, 15)));
}

/** @type {(item: import("./items.js").Item, at: Point, cutOff: boolean, reveal: import("./dom.js").Reveal) => SVGElement} */
function drawItem(item, at, cutOff, reveal) {
  const texts = item.values.filter((value) => !value.nested);
  const label = cutOff ? "cut off by pruning" : (texts.find(({ name }) => name === "name") ?? texts[0])?.text ?? item.id;
  const node = svg("g", { class: cutOff ? "node cut-off" : "node", transform: `translate(${at.x} ${at.y})`, tabindex: 0, role: "button" },
    svg("title", {}, `${typeName(item)} ${label}`),
    svg("rect", { ...box, rx: 8 }),
    svg("text", { x: 10, y: 19, class: "type" }, clip(typeName(item), 15)),
    svg("text", { x: 10, y: 36, class: "label" }, clip(label, 17)));
  node.addEventListener("click", () => reveal(item.span));
  node.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    reveal(item.span);
  });
  return node;
}

/** @type {(listing: Listing, pruning: boolean, reveal: import("./dom.js").Reveal) => Node[]} */
export function itemGraph(listing, pruning, reveal) {
  const edges = edgesOf(listing);
  const places = layOut(listing, edges);
  const reached = new Set([...listing.top, ...listing.items.flatMap((item) => item.values.map((value) => value.item))]);
  const points = [...places.values()];
  const right = Math.max(...points.map(({ x }) => x));
  const bulges = edges.some(({ from, to }) => places.get(from)?.x === right && places.get(to)?.x === right);
  const width = right + box.width + (bulges ? gap.x + 40 : margin);
  const height = Math.max(...points.map(({ y }) => y)) + box.height + margin;
  const drawing = svg("svg", { viewBox: `0 0 ${width} ${height}`, role: "group", "aria-label": "Item graph" });
  // It shrinks a little to fit the pane, and scrolls beyond that.
  drawing.style.width = `clamp(${0.8 * width}px, 100%, ${width}px)`;
  for (const edge of edges) {
    const [from, to] = [places.get(edge.from), places.get(edge.to)];
    if (from && to) drawing.append(drawEdge(edge, from, to));
  }
  places.forEach((at, number) => drawing.append(drawItem(listing.items[number], at, !reached.has(number), reveal)));

  const notes = [];
  if (listing.loops.length > 0) notes.push(note(`Dashed red edges form a loop, and are ${pruning ? "pruned" : "kept"}.`));
  if (listing.cut || places.size < listing.items.length) notes.push(note("This is only a part. Download has it all."));
  return [...notes, drawing];
}
