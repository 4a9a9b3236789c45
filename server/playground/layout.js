// Where the graph's boxes and edges go. Every word is on a line of a box, so no two can overlap.

/** @typedef {import("./neighbourhood.js").Box} Box */
/** @typedef {import("./neighbourhood.js").Port} Port */
/** A frame is a box's place, with the height on the drawing of each of its ports.
 * @typedef {{x: number, y: number, width: number, height: number, ports: Map<Port, number>}} Frame */

// In pixels.
export const lineHeight = 24;
const gap = { narrow: 30, wide: 56, down: 10 };
const wideFrom = 500;
const boxWidth = { least: 120, most: 240 };

/** @type {(port: Port) => boolean} */
export const hasMore = ({ shown, links }) => shown > 0 && shown < links.length;

/** Stacks each column, with each box level with the one that leads to it if those above allow.
 * @type {(boxes: Box[], linesAbovePorts: (box: Box) => number, room: number) => Map<number, Frame>} */
export function layOut(boxes, linesAbovePorts, room) {
  const isWide = room > wideFrom;
  const across = isWide ? gap.wide : gap.narrow;
  const columns = isWide && boxes.some(({ column }) => column > 1) ? 3 : 2;
  const fitting = Math.floor((room - (columns - 1) * across) / columns);
  const width = Math.max(boxWidth.least, Math.min(fitting, boxWidth.most));
  /** @type {Map<number, Frame>} */
  const frames = new Map();
  /** @type {number[]} */
  const bottoms = [];
  for (const box of boxes) {
    const wanted = box.from && box.column > 1 ? frames.get(box.from.box.number)?.y : 0;
    const y = Math.max(bottoms[box.column] ?? 0, wanted ?? 0);
    const ports = new Map();
    let height = linesAbovePorts(box) * lineHeight;
    for (const port of box.ports) {
      ports.set(port, y + height + lineHeight / 2);
      height += (hasMore(port) ? 2 : 1) * lineHeight;
    }
    frames.set(box.number, { x: box.column * (width + across), y, width, height, ports });
    bottoms[box.column] = y + height + gap.down;
  }
  return frames;
}

/** @type {(frames: Frame[]) => {width: number, height: number}} */
export const extent = (frames) => ({
  width: Math.max(...frames.map(({ x, width }) => x + width)),
  height: Math.max(...frames.map(({ y, height }) => y + height)),
});

/** Returns the path from a port to the head of a box, through the gaps between columns.
 * @type {(from: Frame, port: Port, to: Frame) => string} */
export function route(from, port, to) {
  const startSide = to.x < from.x ? -1 : 1;
  const endSide = to.x > from.x ? -1 : 1;
  const start = { x: from.x + (startSide > 0 ? from.width : 0), y: from.ports.get(port) };
  const end = { x: to.x + (endSide > 0 ? to.width : 0), y: to.y + lineHeight * (endSide > 0 ? 0.7 : 0.5) };
  // An edge down its own column keeps closer than one up it, so that both ways of a loop show.
  const isDownColumn = to.x === from.x && to.y > from.y;
  const between = Math.abs(end.x - start.x);
  const reach = to.x === from.x ? gap.narrow * (isDownColumn ? 0.7 : 1.2) : Math.min(between * 0.6, 50);
  const tip = end.x + endSide * 7;
  const controls = `${start.x + startSide * reach} ${start.y} ${end.x + endSide * reach} ${end.y}`;
  return `M${start.x} ${start.y}C${controls} ${tip} ${end.y}H${end.x}`;
}
